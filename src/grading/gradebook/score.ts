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
