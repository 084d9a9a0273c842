import { digestOfData } from '../../core/digest.ts';
import type { Warn } from '../../core/warnings.ts';
import type { Submission } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import type { Gradebook, Marked, Rubric, SubmissionRecord } from './gradebook.ts';
import { lateUnitOf, readLateness, type Registered } from './late.ts';
import { readManualMarks } from './manual.ts';
import { identitiesOf } from './matching.ts';
import { readRoster } from './roster.ts';

/** What the teacher's sheets say of the class: the roster, the manual marks and who was late. */
export interface Register {
  /** What the gradebook keeps of the sheets, so that shards can be merged without them. */
  readonly rubric: Omit<Rubric, 'cases' | 'feedback' | 'ruleArguments'>;
  readonly roster: Gradebook['roster'];
  /** The student's name on the roster, for a dry run. */
  studentOf(submission: Submission): string | undefined;
  recordOf(submission: Submission, marked: Marked): SubmissionRecord;
}

const worthOf = ({ name, points }: Rubric['checks'][number]): Rubric['checks'][number] => ({ name, points });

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
  const identities = identitiesOf(submissions);
  const read = path === undefined ? undefined : readRoster(path, column, identities, warn);
  // The other sheets may call a student anything that the roster does.
  const students = identities.map((identity, at): Registered => {
    const row = read?.rowOf.get(identity);
    const names = [...identity.names, ...(row?.names ?? [])];
    return {
      ...identity,
      account: identity.account ?? row?.account,
      names,
      row,
      submission: submissions[at]!,
    };
  });
  // Half a name must not take a row from a student who has a submission.
  const absent = (read?.spare ?? []).map((row) => ({ ...row, parts: [] }));
  const marks = manual && readManualMarks(manual, students, absent, warn);
  const lateness = late && readLateness(late, students, absent, read?.table, warn);

  const positions = new Map(submissions.map(({ name }, at) => [name, at]));
  return {
    rubric: {
      checks: checks.map(worthOf),
      manual: manual?.marks.map(worthOf),
      lateUnit: late && lateUnitOf(late),
      sheetsDigest: digestOfData([marks, lateness]),
    },
    roster: read?.roster,
    studentOf: ({ name }) => students[positions.get(name)!]!.row?.label,
    recordOf: ({ name, account }, marked) => {
      const at = positions.get(name)!;
      return { name, account, ...marked, manual: marks?.[at], late: lateness?.[at] };
    },
  };
}
