import { sum } from 'simple-statistics';
import { tidy } from '../../core/numbers.ts';
import type { Finding } from '../diagnosis/finding.ts';
import { countVerdict, isFinal, type Gradebook, type Rubric, type SubmissionRecord } from './gradebook.ts';
import type { GradedCase, GradedFinding, GradedSubmission, GradeResults, ScorePart } from './results.ts';

/** Rounded, so that points of 0.1 and 0.2 make 0.3. */
const total = (items: readonly { points: number }[]): number =>
  Number(sum(items.map(({ points }) => points)).toPrecision(14));

/** A deduction leaves more noise than `total` drops, as in 95.1 - 95. */
function scoreOf(parts: readonly ScorePart[]): number {
  const score = Math.max(0, total(parts));
  return parts.some(({ points }) => points < 0) ? tidy(score) : score;
}

export const maxScoreOf = ({ cases, checks, manual = [] }: Rubric): number =>
  total([...cases, ...checks, ...manual]);

const casesOf = (rubric: Rubric, { marks }: SubmissionRecord): GradedCase[] =>
  marks.map(({ verdict }, at) => {
    const { name, points } = rubric.cases[at]!;
    return { name, verdict, points: verdict === 'passed' ? points : 0 };
  });

function earnedParts(rubric: Rubric, record: SubmissionRecord): ScorePart[] {
  const cases: ScorePart = {
    kind: 'cases',
    name: 'Cases',
    points: total(casesOf(rubric, record)),
    maxPoints: total(rubric.cases),
    isFinal: countVerdict(record, 'grader-error') === 0,
    note: '',
  };
  const checks = rubric.checks.map(({ name, points: maxPoints }, at): ScorePart => {
    const { verdict = 'failed', log = '' } = record.checks[at] ?? {};
    const points = verdict === 'passed' ? maxPoints : 0;
    return { kind: 'check', name, points, maxPoints, isFinal: verdict !== 'grader-error', note: log };
  });
  const manual = (record.manual ?? []).map(({ points, comment }, at): ScorePart => {
    const { name, points: maxPoints } = rubric.manual![at]!;
    return { kind: 'manual', name, points: points ?? 0, maxPoints, isFinal: points !== null, note: comment };
  });
  return [cases, ...checks, ...manual];
}

/** The cases come first. A late penalty comes last, if there is any to tell of, and takes at most what was earned. */
export function listScoreParts(rubric: Rubric, record: SubmissionRecord): ScorePart[] {
  const parts = earnedParts(rubric, record);
  if (!record.late) return parts;
  const { penalty, note } = record.late;
  const earned = scoreOf(parts);
  const unit = { points: 1, maximum: maxScoreOf(rubric) / 100, earned: earned / 100 }[rubric.lateUnit!];
  const points = 0 - Math.min(earned, tidy((penalty ?? 0) * unit));
  return [
    ...parts,
    { kind: 'late', name: 'Late penalty', points, maxPoints: 0, isFinal: penalty !== null, note },
  ];
}

const published = ({ kind, title, example, cases, set }: Finding): GradedFinding => ({
  kind,
  title,
  example: { input: example.input, expected: example.expected, actual: example.actual },
  cases,
  ...(set && { set }),
});

export function scored(rubric: Rubric, record: SubmissionRecord): GradedSubmission {
  const { name, found, diagnosis, findings } = record;
  const parts = listScoreParts(rubric, record);
  return {
    name,
    score: scoreOf(parts),
    maxScore: maxScoreOf(rubric),
    isFinal: isFinal(record),
    ...((parts.length > 1 || rubric.lateUnit) && { parts }),
    found,
    cases: casesOf(rubric, record),
    diagnosis,
    findings: findings.map(published),
  };
}

export const buildResults = ({ rubric, records }: Gradebook): GradeResults => ({
  submissions: records.map((record) => scored(rubric, record)),
});
