import { sum } from 'simple-statistics';
import type { Finding } from '../../core/diagnosis.ts';
import { tidy } from '../../core/numbers.ts';
import { counted } from '../../core/wording.ts';
import { countVerdict, isFinal, type Gradebook, type Rubric, type SubmissionRecord } from './gradebook.ts';
import type {
  GradedCase,
  GradedDiagnosis,
  GradedFinding,
  GradedSubmission,
  GradeResults,
  ScorePart,
} from './results.ts';

/** Rounded, so that points of 0.1 and 0.2 make 0.3. */
const total = (items: readonly { points: number }[]): number =>
  Number(sum(items.map(({ points }) => points)).toPrecision(14));

/** A deduction leaves a larger floating-point error than `total` rounds away, as in 95.1 - 95. */
function sumScore(parts: readonly ScorePart[]): number {
  const score = Math.max(0, total(parts));
  return parts.some(({ points }) => points < 0) ? tidy(score) : score;
}

export const sumMaxScore = ({ cases, checks, manual = [] }: Rubric): number =>
  total([...cases, ...checks, ...manual]);

const gradeCases = (rubric: Rubric, { marks }: SubmissionRecord): GradedCase[] =>
  marks.map(({ verdict }, at) => {
    const { name, points } = rubric.cases[at]!;
    return { name, verdict, points: verdict === 'passed' ? points : 0 };
  });

function listEarnedParts(rubric: Rubric, record: SubmissionRecord): ScorePart[] {
  const cases: ScorePart = {
    kind: 'cases',
    name: 'Cases',
    points: total(gradeCases(rubric, record)),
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

/** The late penalty in points, before it is cut to what was earned. */
function computeLatePoints(rubric: Rubric, { late }: SubmissionRecord, earned: number): number {
  if (!late?.penalty) return 0;
  const unit = { points: 1, maximum: sumMaxScore(rubric) / 100, earned: earned / 100 }[rubric.lateUnit!];
  return tidy(late.penalty * unit);
}

/** The cases come first. A late penalty comes last, if there is any to tell of, and takes at most what was earned. */
export function listScoreParts(rubric: Rubric, record: SubmissionRecord): ScorePart[] {
  const parts = listEarnedParts(rubric, record);
  if (!record.late) return parts;
  const { penalty, note, extension } = record.late;
  const earned = sumScore(parts);
  const owed = computeLatePoints(rubric, record, earned);
  const dependsOnEarned = owed > earned || (rubric.lateUnit === 'earned' && penalty !== 0);
  const isFinal = penalty !== null && (!dependsOnEarned || parts.every((part) => part.isFinal));
  const points = 0 - Math.min(earned, owed);
  return [
    ...parts,
    {
      kind: 'late',
      name: 'Late penalty',
      points,
      maxPoints: 0,
      isFinal,
      note,
      ...(extension && { extension }),
    },
  ];
}

/** The score, or what there is of it so far: a penalty counts only once it is final. */
export const sumPointsSoFar = (rubric: Rubric, record: SubmissionRecord): number =>
  sumScore(listScoreParts(rubric, record).filter((part) => part.isFinal || part.kind !== 'late'));

/** True for a final score whose deductions come to more than was earned. */
export function isStoppedAtZero(rubric: Rubric, record: SubmissionRecord): boolean {
  const parts = listEarnedParts(rubric, record);
  return isFinal(record) && tidy(total(parts)) < computeLatePoints(rubric, record, sumScore(parts));
}

/** `results.json` promises an example with each finding. The others are told in its `diagnosis`. */
const publishFindings = (findings: readonly Finding[]): GradedFinding[] =>
  findings.flatMap(({ kind, title, example, cases, set }) =>
    example ? { kind, title, example, cases, ...(set && { set }) } : [],
  );

const isInDoubt = ({ kind, set }: Finding): boolean => kind === 'rule' && !set;

/** Slips of text are told first, then the wrong rules, and last what is in doubt. */
const rankInMessage = (finding: Finding): number =>
  isInDoubt(finding) ? 2 : Number(finding.kind !== 'text');

/** Tells how many failures the findings reproduce exactly, as in `This explains 5 of your 6 failures.` */
export function describeShare(record: SubmissionRecord): string | undefined {
  const causes = record.findings.filter(({ reproduces }) => reproduces);
  const explained = causes[0]?.reproduces?.cases.length;
  if (explained === undefined) return undefined;
  const failed = countFailed(record);
  const share = failed === 1 ? 'your one failure' : `${explained} of your ${counted(failed, 'failure')}`;
  return `This ${causes.some(isInDoubt) ? 'would explain' : 'explains'} ${share}.`;
}

const countFailed = (record: SubmissionRecord): number =>
  record.marks.length - countVerdict(record, 'passed');

/** Sums up the findings that reproduce some failed cases exactly. */
export function deriveDiagnosis(record: SubmissionRecord): GradedDiagnosis | null {
  const causes = record.findings
    .filter(({ reproduces }) => reproduces)
    .sort((a, b) => rankInMessage(a) - rankInMessage(b));
  const cases = causes[0]?.reproduces?.cases;
  if (!cases) return null;
  return {
    set: Object.fromEntries(causes.flatMap(({ set = {} }) => Object.entries(set))),
    explained: cases.length,
    failed: countFailed(record),
    cases,
    message: [...causes.map(({ reproduces }) => reproduces!.sentence), describeShare(record)].join(' '),
  };
}

export function scoreSubmission(rubric: Rubric, record: SubmissionRecord): GradedSubmission {
  const { name, found, findings } = record;
  const parts = listScoreParts(rubric, record);
  return {
    name,
    score: sumScore(parts),
    maxScore: sumMaxScore(rubric),
    isFinal: isFinal(record),
    ...((parts.length > 1 || rubric.lateUnit) && { parts }),
    found,
    cases: gradeCases(rubric, record),
    diagnosis: deriveDiagnosis(record),
    findings: publishFindings(findings),
  };
}

export const buildResults = ({ rubric, records }: Gradebook): GradeResults => ({
  submissions: records.map((record) => scoreSubmission(rubric, record)),
});
