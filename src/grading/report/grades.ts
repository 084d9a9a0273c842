import { distinct, given, groupBy } from '../../core/lists.ts';
import { counted, listed, quote } from '../../core/wording.ts';
import { formatCsv } from '../../reports/csv.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import type { Course } from '../course/course.ts';
import {
  countVerdict,
  hasGraderError,
  isFinal,
  type Gradebook,
  type Rubric,
  type SubmissionRecord,
} from '../gradebook/gradebook.ts';
import { VERDICTS } from '../gradebook/results.ts';
import { deriveDiagnosis, scoreSubmission, sumPointsSoFar } from '../gradebook/score.ts';
import { warnOfSilence } from '../marking/silence.ts';
import { formatPoints } from './feedback.ts';

/** `3 wrong, 1 timeout`. */
export const formatFailures = (record: SubmissionRecord): string =>
  VERDICTS.filter((verdict) => verdict !== 'passed' && countVerdict(record, verdict) > 0)
    .map((verdict) => (record.obstacle ? verdict : `${countVerdict(record, verdict)} ${verdict}`))
    .join(', ');

/** `95 / 100`, once every part of it is final. */
export function formatScore(rubric: Rubric, record: SubmissionRecord): string {
  const { score, maxScore, isFinal } = scoreSubmission(rubric, record);
  return isFinal ? formatPoints(score, maxScore) : 'no score';
}

/** `95`, or `80 so far` for a score that is not final. */
export const formatPointsSoFar = (rubric: Rubric, record: SubmissionRecord): string =>
  `${sumPointsSoFar(rubric, record)}${isFinal(record) ? '' : ' so far'}`;

/** A score that is not final is left empty, so that no gradebook takes it in. */
export const formatGrades = ({ rubric, records }: Gradebook): string =>
  formatCsv({
    header: ['name', 'score', 'max_score', 'passed', 'failures', 'diagnosis'],
    rows: records.map((record) => {
      const { name, score, maxScore, isFinal, diagnosis } = scoreSubmission(rubric, record);
      return [
        name,
        isFinal ? score : null,
        maxScore,
        countVerdict(record, 'passed'),
        formatFailures(record),
        diagnosis?.message ?? null,
      ];
    }),
  });

/** `8 submissions on 68 cases (5 hidden)`. */
export function describeSize({ rubric: { cases }, records }: Gradebook): string {
  const hidden = cases.filter(({ isHidden }) => isHidden).length;
  const size = `${counted(records.length, 'submission')} on ${counted(cases.length, 'case')}`;
  return hidden > 0 ? `${size} (${hidden} hidden)` : size;
}

/** The class at a glance, for the terminal. */
export function formatOverview(gradebook: Gradebook, reused: number): string {
  const { rubric, records } = gradebook;
  const rows = records.map((record) => {
    const diagnosis = deriveDiagnosis(record);
    const set = Object.entries(diagnosis?.set ?? {}).map(([key, value]) => `${key}=${value}`);
    const others = record.findings.filter((one) => one.reproduces && !one.set).length;
    const causes =
      set.length === 0
        ? 'see the feedback'
        : given(set.join(' '), others > 0 ? counted(others, 'other mistake') : undefined).join(' and ');
    const explained = diagnosis && `${causes} (${diagnosis.explained} of ${diagnosis.failed})`;
    const count = record.findings.filter(({ kind, example }) => kind !== 'open' && example).length;
    const mistakes = given(count > 0 ? counted(count, 'finding') : undefined, explained ?? undefined).join(
      '; ',
    );
    return [record.name, formatScore(rubric, record), formatFailures(record), mistakes];
  });
  const found = records
    .map(({ name, found, obstacle }) => ({ name, sentences: [...found, ...given(obstacle?.reason)] }))
    .flatMap(({ name, sentences }) => (sentences.length > 0 ? formatFound(name, sentences) : []));
  const table = formatTable({ header: ['submission', 'score', 'failures', 'diagnosis'], rows });
  const again =
    reused > 0 ? ` Reused ${counted(reused, 'result')} of an earlier run; --fresh grades all again.` : '';
  return `${found.join('')}${found.length > 0 ? '\n' : ''}${table}\nGraded ${describeSize(gradebook)}.${again}\n`;
}

function findGraderFault({ obstacle, marks, checks }: SubmissionRecord): string {
  const isFault = ({ verdict }: { verdict: string }): boolean => verdict === 'grader-error';
  return (obstacle ?? marks.find(isFault))?.reason ?? checks.find(isFault)?.log ?? '';
}

/** Lists each fault of the grader once, after the names of the submissions that it affected. */
export const listGraderFaults = ({ records }: Gradebook): string[] =>
  Array.from(groupBy(records.filter(hasGraderError), findGraderFault), ([fault, struck]) => {
    const names = struck.map(({ name }) => printable(name));
    return `${listed(names, 'and')}: ${fault}`;
  });

/** If several programs all fail a check in the same words, the likelier cause is a slip in the check's command. */
function warnOfFailingChecks({ rubric, records }: Gradebook): string[] {
  const built = records.filter(({ obstacle }) => !obstacle);
  return rubric.checks.flatMap(({ name }, at) => {
    const results = built.map(({ checks }) => checks[at]!);
    const [log = '', ...others] = distinct(results.map(({ log }) => log));
    if (results.length < 2 || others.length > 0 || results.some(({ verdict }) => verdict !== 'failed'))
      return [];
    const example = log === '' ? '' : ` It says: ${log.split('\n', 1)[0]!}`;
    return `every submission fails the check ${quote(name)} in the same way; is its command right?${example}`;
  });
}

/** A line such as `[WARN] Main.java:3: ...`, `main.py:3:1: E302 ...` or `3:1  warning ...`. */
const COMPLAINT = /^.*(\w\.\w+:\d+:|\[WARN(ING)?\]|\bwarning[: ] ).*/m;

/** Names each check that reported problems and yet failed nobody, as one does whose rules only warn. */
function warnOfLenientChecks({ rubric, records }: Gradebook): string[] {
  const built = records.filter(({ obstacle }) => !obstacle);
  return rubric.checks.flatMap(({ name }, at) => {
    const results = built.map(({ checks }) => checks[at]!);
    const complaints = results
      .filter(({ verdict }) => verdict === 'passed')
      .flatMap(({ log }) => COMPLAINT.exec(log)?.[0] ?? []);
    if (complaints.length === 0 || results.some(({ verdict }) => verdict === 'failed')) return [];
    return (
      `the check ${quote(name)} failed nobody, though it reported problems in ${counted(complaints.length, 'submission')}. ` +
      'It cannot fail unless its command exits with a status other than 0; for Checkstyle, set the severity of its ' +
      `rules to error. It says: ${complaints[0]!}`
    );
  });
}

/** Names the cases that someone failed by a choice that the game's statement leaves open. */
function warnOfUnfairCases({ records }: Gradebook): string | undefined {
  const open = records.flatMap(({ findings }) => findings.filter(({ kind }) => kind === 'open'));
  const names = distinct(open.flatMap(({ cases }) => cases)).map(quote);
  if (names.length === 0) return undefined;
  return `unfair, as a program failed by its choice on a rule that the statement leaves open: ${listed(names, 'and')}; the report tells who`;
}

export const listWarnings = (gradebook: Gradebook, course: Course): string[] =>
  given(
    warnOfSilence(gradebook.records, course),
    ...warnOfFailingChecks(gradebook),
    ...warnOfLenientChecks(gradebook),
    warnOfUnfairCases(gradebook),
  );

/** What a run would grade. */
export interface ClassPreview {
  readonly cases: number;
  readonly submissions: readonly {
    readonly name: string;
    /** Who that is on the roster. */
    readonly student: string | undefined;
    readonly found: readonly string[];
  }[];
}

/** What was found of one submission, for the terminal. */
const formatFound = (heading: string, found: readonly string[]): string =>
  printable([heading, ...found.map((sentence) => `  ${sentence}`), ''].join('\n'));

export function formatPreview({ cases, submissions }: ClassPreview): string {
  const entries = submissions.map(({ name, student = name, found }) =>
    formatFound(student === name ? name : `${name} (on the roster: ${student})`, found),
  );
  const size = `${counted(submissions.length, 'submission')} on ${counted(cases, 'case')}`;
  return `${entries.join('')}\nA run would grade ${size}. Nothing was built, run or written.\n`;
}
