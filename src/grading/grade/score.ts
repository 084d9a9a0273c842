import { sum } from 'simple-statistics';
import type { Course, Gradebook, SubmissionRecord } from './gradebook.ts';
import type { GradedSubmission, GradeResults } from './results.ts';

/** Rounded, so that points of 0.1 and 0.2 make 0.3. */
const total = (cases: readonly { points: number }[]): number =>
  Number(sum(cases.map(({ points }) => points)).toPrecision(14));

export const maxScoreOf = (course: Course): number => total(course.cases);

export function scored(course: Course, { name, marks, diagnosis }: SubmissionRecord): GradedSubmission {
  const cases = marks.map(({ verdict }, at) => {
    const { name, points } = course.cases[at]!;
    return { name, verdict, points: verdict === 'passed' ? points : 0 };
  });
  return { name, score: total(cases), maxScore: maxScoreOf(course), cases, diagnosis };
}

export const resultsOf = ({ course, records }: Gradebook): GradeResults => ({
  submissions: records.map((record) => scored(course, record)),
});
