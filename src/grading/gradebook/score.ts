import { sum } from 'simple-statistics';
import type { Rubric, Gradebook, SubmissionRecord } from './gradebook.ts';
import type { GradedSubmission, GradeResults } from './results.ts';

/** Rounded, so that points of 0.1 and 0.2 make 0.3. */
const total = (cases: readonly { points: number }[]): number =>
  Number(sum(cases.map(({ points }) => points)).toPrecision(14));

export const maxScoreOf = (rubric: Rubric): number => total(rubric.cases);

export function scored(rubric: Rubric, { name, marks, diagnosis }: SubmissionRecord): GradedSubmission {
  const cases = marks.map(({ verdict }, at) => {
    const { name, points } = rubric.cases[at]!;
    return { name, verdict, points: verdict === 'passed' ? points : 0 };
  });
  return { name, score: total(cases), maxScore: maxScoreOf(rubric), cases, diagnosis };
}

export const resultsOf = ({ rubric, records }: Gradebook): GradeResults => ({
  submissions: records.map((record) => scored(rubric, record)),
});

/** One line of the sum that makes a score: the cases, a check, a manual mark or a late penalty. */
export interface ScorePart {
  readonly kind: 'cases' | 'check' | 'manual' | 'late';
  readonly name: string;
  /** Below 0 for a penalty. */
  readonly points: number;
  readonly maxPoints: number;
  /** For the student: a marker's comment, how late it was, or a check's report. It may be empty, or many lines. */
  readonly note: string;
}

/** They add up to the score, and the cases come first. */
export function partsOf(rubric: Rubric, record: SubmissionRecord): ScorePart[] {
  const { score, maxScore } = scored(rubric, record);
  return [{ kind: 'cases', name: 'Cases', points: score, maxPoints: maxScore, note: '' }];
}
