import { given } from '../../core/lists.ts';
import { formatTable } from '../../reports/table.ts';
import {
  hasGraderError,
  type Mark,
  type Rubric,
  type RubricCase,
  type SubmissionRecord,
} from '../gradebook/gradebook.ts';
import type { GradedCase, ScorePart } from '../gradebook/results.ts';
import { describeShare, listScoreParts, scored } from '../gradebook/score.ts';
import { commandsFor, headlineOf } from './account.ts';
import { formatFindings, nameExampleFile, referenceTo } from './findings.ts';

export interface CaseFeedback extends GradedCase {
  readonly maxPoints: number;
  /** One sentence, or empty. */
  readonly headline: string;
  /** Paragraphs. */
  readonly details: readonly string[];
  /** The numbers of the findings that bear on it, or empty. */
  readonly reference: string;
  /** Whether the notes already tell why it failed. */
  readonly isAccountedFor: boolean;
}

/** All that a student is told. Every format is written from this alone, so none can give away more. */
export interface Feedback {
  readonly name: string;
  /** None until every part of it is final. */
  readonly score: number | undefined;
  readonly maxScore: number;
  /** Paragraphs on the whole submission. */
  readonly notes: readonly string[];
  /** Whether the notes tell why no case was run. */
  readonly isBlocked: boolean;
  readonly cases: readonly CaseFeedback[];
  /** The parts of the score other than the cases. */
  readonly extras: readonly ScorePart[];
  /** The inputs of the findings, by file name. */
  readonly examples: ReadonlyMap<string, string>;
}

/** A heading and an indented text, or nothing if there is no text. */
export const block = (heading: string, text = ''): string[] =>
  text === '' ? [] : [`${heading}\n${text.trimEnd().replace(/^(?=.)/gm, '  ')}`];

function detailsOf(rubric: Rubric, one: RubricCase, { mismatch, log }: Mark): string[] {
  const printed = block('The program also printed:', log);
  if (!mismatch) return printed;
  const { expected = '(nothing more)', actual = '(nothing more)', diff } = mismatch;
  return [
    `  expected: ${expected}\n  yours:    ${actual}`,
    ...block('Around it (- expected, + yours):', diff),
    ...printed,
    ...block(
      'To see where each number comes from, or to watch the game:',
      commandsFor(rubric, one, mismatch).join('\n'),
    ),
  ];
}

const PENDING = 'not yet';

function formatSum(parts: readonly ScorePart[], score: number | string, maxScore: number): string {
  const rows = parts.map(({ kind, name, points, maxPoints, isFinal }) => [
    name,
    isFinal ? points : PENDING,
    kind === 'late' ? null : maxPoints,
  ]);
  return formatTable({ header: ['', 'points', 'of'], rows: [...rows, ['Score', score, maxScore]] }).trimEnd();
}

function formatMistakes({ ruleArguments }: Rubric, record: SubmissionRecord): string[] {
  const { findings } = record;
  // Without an example, what speaks for the findings is how many failures they reproduce.
  const share = findings.some(({ example }) => example) ? undefined : describeShare(record);
  return [...formatFindings(findings, ruleArguments), ...given(share)];
}

export function feedbackFor(rubric: Rubric, record: SubmissionRecord): Feedback {
  const { name, score, maxScore, isFinal, cases } = scored(rubric, record);
  const { marks, obstacle, found } = record;
  const isOpen = rubric.feedback === 'full';
  const hasFault = hasGraderError(record);
  const findings = isOpen ? record.findings : [];
  const parts = listScoreParts(rubric, record);
  const notes = [
    ...(hasFault ? ['There is no score yet: the grader failed, and must be run again.'] : []),
    ...(parts.length > 1 ? [formatSum(parts, isFinal ? score : PENDING, maxScore)] : []),
    ...(isOpen ? formatMistakes(rubric, record) : []),
    // A build never sees the suite, so its messages give nothing away.
    ...(obstacle && (isOpen || !hasFault) ? [obstacle.reason, ...block('It printed:', obstacle.log)] : []),
    ...block('What was graded:', found.join('\n')),
  ];
  // A finding without an example leaves its first case to be shown in full, in place of one.
  const shownAnyway = findings.flatMap((one) => (one.example ? [] : one.cases.slice(0, 1)));
  const accountedFor = new Set(
    findings.flatMap((one) => one.cases).filter((name) => !shownAnyway.includes(name)),
  );
  return {
    name,
    score: isFinal ? score : undefined,
    maxScore,
    notes,
    isBlocked: obstacle !== undefined,
    cases: rubric.cases.map((one, at) => ({
      ...cases[at]!,
      maxPoints: one.points,
      headline: isOpen ? headlineOf(marks[at]!) : '',
      details: isOpen ? detailsOf(rubric, one, marks[at]!) : [],
      reference: referenceTo(
        findings.flatMap((finding, place) => (finding.cases.includes(one.name) ? place : [])),
      ),
      isAccountedFor: isOpen && accountedFor.has(one.name),
    })),
    extras: parts.slice(1),
    examples: new Map(
      findings.flatMap(({ example }, at) => (example ? [[nameExampleFile(at), example.input]] : [])),
    ),
  };
}
