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
  /** The points earned. */
  readonly points: number;
}

/** A summary of the findings under which `sim` prints exactly what the submission did. */
export interface GradedDiagnosis {
  readonly set: RuleValues;
  /** How many of the `failed` cases are reproduced. `cases` names them. */
  readonly explained: number;
  readonly failed: number;
  readonly cases: readonly string[];
  readonly message: string;
}

/** One mistake of a program, with a tiny input that shows it. */
export interface GradedFinding {
  /**
   * `open` is another choice on a rule that the statement leaves open, and so no mistake. `difference` is a failed case
   * made small, whose cause is not known.
   */
  readonly kind: 'rule' | 'text' | 'crash' | 'open' | 'difference';
  readonly title: string;
  readonly example: { readonly input: string; readonly expected: string; readonly actual: string };
  /** The failed cases in whose output this mistake was seen, or which are similar to a `difference`. */
  readonly cases: readonly string[];
  /** Only where a change of the rule table is confirmed. */
  readonly set?: RuleValues;
}

/** One line of the sum that makes a score: the cases, a check, a manual mark or a late penalty. */
export interface ScorePart {
  readonly kind: 'cases' | 'check' | 'manual' | 'late';
  readonly name: string;
  /** Below 0 for a penalty. */
  readonly points: number;
  readonly maxPoints: number;
  /** False after a `grader-error`, for a missing mark or time, and for a penalty that depends on such a part. */
  readonly isFinal: boolean;
  /** For the student: a marker's comment, how late it was, or a check's report. It may be empty, or many lines. */
  readonly note: string;
  /** Of a late penalty: a sentence on the student's extension, if the submission would have been late without it. */
  readonly extension?: string;
}

export interface GradedSubmission {
  readonly name: string;
  /** The sum of the parts, and never below 0. */
  readonly score: number;
  readonly maxScore: number;
  /** False if any part is not final. Such a score is no grade. */
  readonly isFinal: boolean;
  /** Only where the course has more than cases. */
  readonly parts?: readonly ScorePart[];
  /** What was unpacked, built and run, as sentences. */
  readonly found: readonly string[];
  readonly cases: readonly GradedCase[];
  readonly diagnosis: GradedDiagnosis | null;
  /** Sorted by their number of cases, most first. Mistakes that have no example are told only in `diagnosis`. */
  readonly findings: readonly GradedFinding[];
}

/** The content of `results.json`. */
export interface GradeResults {
  readonly submissions: readonly GradedSubmission[];
}
