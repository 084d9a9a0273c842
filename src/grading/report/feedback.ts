import { given, groupBy } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { formatJson } from '../../reports/json.ts';
import { formatJUnit, type TestResult } from '../../reports/junit.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import {
  hasGraderError,
  type Mark,
  type Mismatch,
  type Rubric,
  type RubricCase,
  type SubmissionRecord,
} from '../gradebook/gradebook.ts';
import { VERDICTS, type GradedCase, type ScorePart } from '../gradebook/results.ts';
import { describeShare, listScoreParts, scoreSubmission } from '../gradebook/score.ts';
import { formatFindings, nameExampleFile, formatReference, formatRunCommand } from './findings.ts';

/** What went wrong in a case, in one sentence. */
export function describeFailure({ mismatch, reason = '' }: Mark): string {
  if (!mismatch) return reason;
  const { line, section, expected, actual } = mismatch;
  const where = `line ${line}${section === undefined ? '' : `, in ${section.name}`}`;
  if (actual === undefined) return `The output ends too early: it lacks ${where}.`;
  if (expected === undefined) return `The output goes on past the expected end, at its line ${line}.`;
  return `The first difference is on ${where}.`;
}

/** The shell commands that show how the right output comes about, for a case that `sim` plays. */
export function listViewCommands(
  { ruleArguments }: Rubric,
  { input }: RubricCase,
  { section }: Mismatch,
): string[] {
  return section?.views.map((view) => formatRunCommand(input, ruleArguments, view)) ?? [];
}

/** Points as `95 / 100`. */
export const formatPoints = (points: number, most: number): string => `${points} / ${most}`;

const WIDTH = 110;

/** Names after a heading, on as many lines as they need. */
function wrapList(heading: string, names: readonly string[]): string {
  const lines = [heading];
  for (const [at, name] of names.entries()) {
    const entry = ` ${name}${at < names.length - 1 ? ',' : ''}`;
    lines.push(lines.at(-1)!.length + entry.length > WIDTH ? ` ${entry}` : lines.pop()! + entry);
  }
  return lines.join('\n');
}

export interface CaseFeedback extends GradedCase {
  readonly maxPoints: number;
  /** What went wrong, in one sentence. Empty if there is nothing to tell. */
  readonly sentence: string;
  /** Paragraphs that show the failure. */
  readonly details: readonly string[];
  /** The numbers of the findings that bear on it, or empty. */
  readonly reference: string;
  /** Whether the notes already tell why it failed. */
  readonly isAccountedFor: boolean;
}

/** All that a student is told. Every format is written from this alone, so none can give away more. */
export interface Feedback {
  readonly name: string;
  /** Undefined until every part of the score is final. */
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

function formatDetails(rubric: Rubric, one: RubricCase, { mismatch, log }: Mark): string[] {
  const printed = block('The program also printed:', log);
  if (!mismatch) return printed;
  const { expected = '(nothing more)', actual = '(nothing more)', diff } = mismatch;
  return [
    `  expected: ${expected}\n  yours:    ${actual}`,
    ...block('Around it (- expected, + yours):', diff),
    ...printed,
    ...block(
      'To see where each number comes from, or to watch the game:',
      listViewCommands(rubric, one, mismatch).join('\n'),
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

export function buildFeedback(rubric: Rubric, record: SubmissionRecord): Feedback {
  const { name, score, maxScore, isFinal, cases } = scoreSubmission(rubric, record);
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
      sentence: isOpen ? describeFailure(marks[at]!) : '',
      details: isOpen ? formatDetails(rubric, one, marks[at]!) : [],
      reference: formatReference(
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

/** A student reads a few failures and mends them, so the text gives less of each later one. The other formats give all. */
const FAILURES_IN_FULL = 2;
const FAILURES_IN_BRIEF = 8;
const MOST_LINES = 24;

/** Keeps the two ends of a long paragraph, since a program's log ends with its crash. */
function shortened(paragraph: string): string {
  const lines = paragraph.split('\n');
  if (lines.length <= MOST_LINES) return paragraph;
  return [...lines.slice(0, MOST_LINES / 2), '  ...', ...lines.slice(-MOST_LINES / 2)].join('\n');
}

const paragraphs = (texts: readonly string[]): string =>
  printable(texts.filter((text) => text !== '').join('\n\n'));

const summarise = ({ verdict, reference, sentence }: CaseFeedback): string =>
  sentence === '' ? verdict : `${verdict}${reference}. ${sentence}`;

function formatFailedCases(cases: readonly CaseFeedback[]): string[] {
  const failures = cases
    .filter(({ sentence, isAccountedFor }) => sentence !== '' && !isAccountedFor)
    .sort((a, b) => b.maxPoints - a.maxPoints);
  const shown = failures.slice(0, FAILURES_IN_FULL + FAILURES_IN_BRIEF);
  const rest = failures.length - shown.length;
  return [
    ...shown.flatMap((one, at) => {
      const heading = `== ${one.name}: ${summarise(one)}`;
      if (at < FAILURES_IN_FULL) return [heading, ...one.details.map(shortened)];
      return one.verdict === 'wrong' ? [heading, ...one.details.slice(0, 1)].join('\n') : heading;
    }),
    rest > 0 ? `Not shown: ${counted(rest, 'more failure')}.` : '',
  ];
}

/** Every case, listed with those of the same verdict and worth. */
function formatVerdicts(cases: readonly CaseFeedback[]): string {
  const byLoss = (a: CaseFeedback, b: CaseFeedback): number =>
    VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) || b.maxPoints - a.maxPoints;
  const groups = groupBy(cases.toSorted(byLoss), ({ verdict, points, maxPoints }) =>
    verdict === 'grader-error' ? verdict : `${verdict}, ${formatPoints(points, maxPoints)}`,
  );
  const formatName = ({ name, reference }: CaseFeedback): string => name + reference;
  return [...groups].map(([label, alike]) => `${wrapList(`${label}:`, alike.map(formatName))}\n`).join('');
}

export function formatFeedbackText({ name, score, maxScore, notes, cases, extras }: Feedback): string {
  const passed = cases.filter(({ verdict }) => verdict === 'passed').length;
  const total = score === undefined ? 'no score' : formatPoints(score, maxScore);
  return paragraphs([
    `${name}: ${total}, with ${passed} of ${counted(cases.length, 'case')} passed`,
    ...notes,
    ...formatFailedCases(cases),
    ...extras.flatMap((part) => block(`== ${part.name}`, part.note)),
    `== The cases, and the points of each\n${formatVerdicts(cases)}`,
  ]);
}

/** The grader's own faults are errors, and the student's are failures. */
export function formatFeedbackJUnit({ name, notes, isBlocked, cases }: Feedback): string {
  const results = cases.map((one, at): TestResult => {
    if (one.verdict === 'passed') return { name: one.name };
    const kind = one.verdict === 'grader-error' ? 'error' : 'failure';
    const detail = paragraphs(isBlocked && at === 0 ? notes : one.details);
    return { name: one.name, fault: { kind, message: summarise(one), detail } };
  });
  return formatJUnit(name, results);
}

export function formatFeedbackGradescope({ score, notes, cases, extras, examples }: Feedback): string {
  // Without a score of its own, Gradescope would add up those of the tests.
  const toScoreFields = (points: number, most: number): object =>
    score === undefined ? {} : { score: points, max_score: most };
  return formatJson({
    score,
    // Gradescope hands on no files.
    output: paragraphs([...notes, ...[...examples].flatMap(([file, input]) => block(`${file}:`, input))]),
    // Unless told otherwise, Gradescope renders this output as HTML.
    output_format: 'text',
    tests: [
      ...cases.map((one) => ({
        name: printable(one.name),
        ...toScoreFields(one.points, one.maxPoints),
        // Without a status, a failed case that is worth nothing would show as passed.
        status: one.verdict === 'passed' ? 'passed' : 'failed',
        output: paragraphs([summarise(one), ...one.details]),
      })),
      ...extras.map(({ name, points, maxPoints, note }) => ({
        name: printable(name),
        ...toScoreFields(points, maxPoints),
        output: printable(note),
      })),
    ],
  });
}
