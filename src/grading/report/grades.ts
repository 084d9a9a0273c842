import { counted } from '../../core/wording.ts';
import { formatCsv } from '../../reports/csv.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import { countOf, hasGraderError, type Gradebook, type SubmissionRecord } from '../gradebook/gradebook.ts';
import { VERDICTS } from '../gradebook/results.ts';
import { scored } from '../gradebook/score.ts';
import { outOf } from './account.ts';

/** `3 wrong, 1 timeout`. */
export const failuresOf = (record: SubmissionRecord): string =>
  VERDICTS.filter((verdict) => verdict !== 'passed' && countOf(record, verdict) > 0)
    .map((verdict) => (record.obstacle ? verdict : `${countOf(record, verdict)} ${verdict}`))
    .join(', ');

/** A score that the grader's own fault has lowered is left empty, so that no gradebook takes it in. */
export const formatGrades = ({ rubric, records }: Gradebook): string =>
  formatCsv({
    header: ['name', 'score', 'max_score', 'passed', 'failures', 'diagnosis'],
    rows: records.map((record) => {
      const { name, score, maxScore, diagnosis } = scored(rubric, record);
      const final = hasGraderError(record) ? null : score;
      return [
        name,
        final,
        maxScore,
        countOf(record, 'passed'),
        failuresOf(record),
        diagnosis?.message ?? null,
      ];
    }),
  });

/** The class at a glance, for the terminal. */
export function formatOverview({ rubric, records }: Gradebook, reused: number): string {
  const rows = records.map((record) => {
    const { name, score, maxScore, diagnosis } = scored(rubric, record);
    const set = Object.entries(diagnosis?.set ?? {}).map(([key, value]) => `${key}=${value}`);
    const explained = diagnosis && `${set.join(' ')} (${diagnosis.explained} of ${diagnosis.failed})`;
    return [name, outOf(score, maxScore), failuresOf(record), explained];
  });
  const table = formatTable({ header: ['submission', 'score', 'failures', 'diagnosis'], rows });
  const size = `${counted(records.length, 'submission')} on ${counted(rubric.cases.length, 'case')}`;
  const again =
    reused > 0 ? ` Reused ${counted(reused, 'result')} of an earlier run; --fresh grades all again.` : '';
  return `${table}\nGraded ${size}.${again}\n`;
}

/** One line for each submission that the grader failed on. */
export const graderFaultsOf = ({ records }: Gradebook): string[] =>
  records.filter(hasGraderError).map(({ name, obstacle, marks }) => {
    const { reason = '' } = obstacle ?? marks.find(({ verdict }) => verdict === 'grader-error')!;
    return `${printable(name)}: ${reason}`;
  });

/** If a whole class leaves nothing to judge, the likelier cause is a slip in the teacher's command. */
export function warningAbout({ records }: Gradebook): string | undefined {
  const isSilent = (record: SubmissionRecord): boolean =>
    countOf(record, 'passed') + countOf(record, 'wrong') === 0 && !hasGraderError(record);
  const [first] = records;
  if (!first || !records.every(isSilent)) return undefined;
  const { reason = '', log = '' } = first.obstacle ?? first.marks[0]!;
  const example = `${printable(first.name)}: ${reason} ${log.split('\n', 1)[0]!}`.trimEnd();
  return `no submission left an output to judge; are the options right? For ${example}`;
}
