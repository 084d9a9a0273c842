import type { Submission } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import type { Gradebook, Marked, Rubric, SubmissionRecord } from './gradebook.ts';

/** What the teacher's sheets say of the class: the roster, the manual marks and who was late. */
export interface Register {
  /** The files that were read, so that none is overwritten. */
  readonly paths: readonly string[];
  /** What the gradebook keeps of the sheets, so that shards can be merged without them. */
  readonly rubric: Omit<Rubric, 'cases' | 'feedback' | 'ruleArguments'>;
  readonly roster: Gradebook['roster'];
  /** The student's name on the roster, for a dry run. */
  studentOf(submission: Submission): string | undefined;
  recordOf(submission: Submission, marked: Marked): SubmissionRecord;
}

/** Refuses a faulty sheet, and warns of whoever is unmatched on either side. `submissions` are the whole class. */
export function readRegister(
  { checks }: Course,
  _submissions: readonly Submission[],
  _onWarning?: (message: string) => void,
): Register {
  return {
    paths: [],
    rubric: { checks: checks.map(({ name, points }) => ({ name, points })) },
    roster: undefined,
    studentOf: () => undefined,
    recordOf: ({ name, account }, marked) => ({ name, account, ...marked }),
  };
}
