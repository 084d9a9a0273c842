import type { RuleValues } from '../../core/rule-table.ts';

export const VERDICTS = [
  'passed',
  'wrong',
  'timeout',
  'crashed',
  'no-output',
  'output-limit',
  'build-failed',
  'grader-error',
] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface GradedCase {
  readonly name: string;
  readonly verdict: Verdict;
  /** Those earned. */
  readonly points: number;
}

/** A change of rules under which `sim` prints what the submission did. */
export interface GradedDiagnosis {
  readonly set: RuleValues;
  /** How many of the `failed` cases it reproduces; `cases` names them. */
  readonly explained: number;
  readonly failed: number;
  readonly cases: readonly string[];
  readonly message: string;
}

export interface GradedSubmission {
  readonly name: string;
  readonly score: number;
  readonly maxScore: number;
  readonly cases: readonly GradedCase[];
  readonly diagnosis: GradedDiagnosis | null;
}

/** The content of `results.json`. */
export interface GradeResults {
  readonly submissions: readonly GradedSubmission[];
}
