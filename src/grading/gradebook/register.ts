import { digestData } from '../../core/digest.ts';
import type { Warn } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import type { Submission } from '../class/submission.ts';
import { getCourseSystem } from '../course-systems/registry.ts';
import type { Course } from '../course/course.ts';
import type { Gradebook, Marked, Rubric, SubmissionRecord } from './gradebook.ts';
import { chooseLateUnit, readLateness } from './late.ts';
import { readManualMarks } from './manual.ts';
import { identifySubmissions } from './matching.ts';
import { readRoster } from './roster.ts';

/** What the teacher's sheets say of the class: the roster, the manual marks and who was late. */
export interface Register {
  /** What the gradebook keeps of the sheets, so that shards can be merged without them. */
  readonly rubric: Omit<Rubric, 'cases' | 'feedback' | 'ruleArguments'>;
  readonly roster: Gradebook['roster'];
  /** The name on the roster of the student, or of a team's members, for a dry run. */
  findStudentName(submission: Submission): string | undefined;
  makeRecord(submission: Submission, marked: Marked): SubmissionRecord;
}

const toRubricItem = ({ name, points }: Rubric['checks'][number]): Rubric['checks'][number] => ({
  name,
  points,
});

function warnOfMissingSheet(submissions: readonly Submission[], warn: Warn): void {
  for (const system of distinct(given(...submissions.map(({ account }) => account?.system)))) {
    const { withoutSheet } = getCourseSystem(system);
    if (withoutSheet !== undefined) warn(withoutSheet);
  }
}

/** Refuses a faulty sheet, and warns of whoever is unmatched on either side. `submissions` are the whole class. */
export function readRegister(
  {
    checks,
    roster: path,
    column,
    manual,
    late,
  }: Pick<Course, 'checks' | 'roster' | 'column' | 'manual' | 'late'>,
  submissions: readonly Submission[],
  warn: Warn = () => undefined,
): Register {
  const identities = identifySubmissions(submissions);
  const read = path === undefined ? undefined : readRoster(path, column, identities, warn);
  if (read?.sheet.rows[0]!.feedbackFolder === undefined) warnOfMissingSheet(submissions, warn);
  const students = identities.map((identity, at) => ({
    ...identity,
    submission: submissions[at]!,
    rows: read?.rows.get(identity) ?? [],
  }));
  const list = { students, roster: read?.sheet };
  const marks = manual && readManualMarks(manual, list, warn);
  const lateness = late && readLateness(late, list, warn);

  const positions = new Map(submissions.map(({ name }, at) => [name, at]));
  return {
    rubric: {
      checks: checks.map(toRubricItem),
      manual: manual?.marks.map(toRubricItem),
      lateUnit: late && chooseLateUnit(late),
      sheetsDigest: digestData([marks, lateness]),
    },
    roster: read?.roster,
    findStudentName: ({ name }) =>
      students[positions.get(name)!]!.rows.map(({ label }) => label).join('; ') || undefined,
    makeRecord: ({ name }, marked) => {
      const at = positions.get(name)!;
      return { name, ...marked, manual: marks?.[at], late: lateness?.[at] };
    },
  };
}
