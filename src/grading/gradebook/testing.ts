import { expect } from 'vitest';
import { workspace } from '../../testing/command.ts';
import type { Account, Submission } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import { gradebookOf, PASSED, recordOf, wrongMark } from '../testing.ts';
import { gradebookSchema } from './gradebook.ts';
import { handBackFiles } from './hand-back.ts';
import { readRegister } from './register.ts';
import { scoreSubmission } from './score.ts';

export type Handed = string | (Pick<Submission, 'name'> & Partial<Submission>);

const from =
  (system: Account['system']) =>
  (person: string, id: number, isLate = false): Handed => ({
    name: `${person}_${id}`,
    account: { system, id: String(id), person, ...(system === 'canvas' && { isLate }) },
  });
export const moodle = from('moodle');
export const canvas = from('canvas');

const FEEDBACK = new Map(['feedback.txt', 'finding-1.in'].map((file) => [file, `${file} ă`]));

/** Grades a class on eight cases, of which the first student passes seven, the second six, and so on. */
export function graded(
  handed: readonly Handed[],
  files: Record<string, string | Uint8Array>,
  options: (path: (name: string) => string) => Partial<Course> = () => ({}),
) {
  const { path, folder } = workspace(files);
  const warnings: string[] = [];
  const submissions = handed.map((one) => (typeof one === 'string' ? { name: one } : one) as Submission);
  const roster = 'roster.csv' in files ? path('roster.csv') : undefined;
  const register = readRegister({ checks: [], roster, ...options(path) }, submissions, (message) =>
    warnings.push(message.replaceAll(`${folder}/`, '')),
  );
  const records = submissions.map((submission, place) => {
    const marks = Array.from({ length: 8 }, (_, at) => (at < 7 - place ? PASSED : wrongMark('')));
    return register.makeRecord(submission, recordOf(submission.name, marks));
  });
  const whole = {
    rubric: { ...gradebookOf(...records).rubric, ...register.rubric },
    records,
    roster: register.roster,
  };
  // As a shard saves it.
  const gradebook = gradebookSchema.parse(JSON.parse(JSON.stringify(whole)));
  const handBack = (kept = gradebook.records) =>
    handBackFiles({ ...gradebook, records: kept }, () => FEEDBACK);
  return {
    gradebook,
    warnings,
    handBack,
    sheet: handBack().get('gradebook.csv'),
    results: gradebook.records.map((record) => scoreSubmission(gradebook.rubric, record)),
  };
}

export const WORKSHEET =
  'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"';

export const worksheetRow = (id: number, name: string, time = '-', grade = '') =>
  `"Participant ${id}","${name}",s${id}@example.edu,Submitted,${grade},100.00,Yes,"${time}",-,"Said ""hi"";\r\nthen, left"`;

/** `<87.5>` stands for a cell that is empty in the roster, and holds that grade afterwards. */
export function expectFilled(handed: readonly Handed[], sheet: string, column?: string) {
  const result = graded(handed, { 'roster.csv': sheet.replace(/<.*?>/g, '') }, () => ({ column }));
  expect(result.sheet).toBe(sheet.replace(/[<>]/g, ''));
  return result;
}
