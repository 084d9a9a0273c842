import type { Rubric, RubricCase, Mark, SubmissionRecord } from '../gradebook/gradebook.ts';
import type { GradedCase } from '../gradebook/results.ts';
import { scored } from '../gradebook/score.ts';
import { commandsFor, headlineOf } from './account.ts';

export interface CaseFeedback extends GradedCase {
  readonly maxPoints: number;
  /** One sentence, or empty. */
  readonly headline: string;
  /** Paragraphs. */
  readonly details: readonly string[];
}

/** All that a student is told. Every format is written from this alone, so none can give away more. */
export interface Feedback {
  readonly name: string;
  readonly score: number;
  readonly maxScore: number;
  /** Paragraphs on the whole submission. */
  readonly notes: readonly string[];
  /** Whether the notes tell why no case was run. */
  readonly isBlocked: boolean;
  readonly cases: readonly CaseFeedback[];
}

/** A heading and an indented text, or nothing if there is no text. */
const block = (heading: string, text = ''): string[] =>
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

export function feedbackFor(rubric: Rubric, record: SubmissionRecord): Feedback {
  const { name, score, maxScore, cases } = scored(rubric, record);
  const { marks, obstacle, diagnosis } = record;
  const isOpen = rubric.feedback === 'full';
  const isUnfinished = marks.some(({ verdict }) => verdict === 'grader-error');
  const notes = [
    ...(isUnfinished ? ['This score is not final: the grader failed, and must be run again.'] : []),
    // A build never sees the suite, so its messages give nothing away.
    ...(obstacle && (isOpen || !isUnfinished)
      ? [obstacle.reason, ...block('It printed:', obstacle.log)]
      : []),
    ...(isOpen && diagnosis ? [diagnosis.message, `It explains: ${diagnosis.cases.join(', ')}.`] : []),
  ];
  return {
    name,
    score,
    maxScore,
    notes,
    isBlocked: obstacle !== undefined,
    cases: rubric.cases.map((one, at) => ({
      ...cases[at]!,
      maxPoints: one.points,
      headline: isOpen ? headlineOf(marks[at]!) : '',
      details: isOpen ? detailsOf(rubric, one, marks[at]!) : [],
    })),
  };
}
