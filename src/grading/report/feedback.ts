import { given, groupBy, sumBy } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { formatJson } from '../../reports/json.ts';
import { formatJUnit, type TestResult } from '../../reports/junit.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import {
  hasGraderError,
  isOpenToStudents,
  type Mark,
  type Mismatch,
  type Rubric,
  type RubricCase,
  type SubmissionRecord,
} from '../gradebook/gradebook.ts';
import { VERDICTS, type GradedCase, type ScorePart } from '../gradebook/results.ts';
import { describeShare, isStoppedAtZero, listScoreParts, scoreSubmission } from '../gradebook/score.ts';
import {
  formatFindings,
  formatReference,
  formatRunCommand,
  formatSides,
  isShort,
  listExampleFiles,
  locateFindings,
  nameExampleFiles,
} from './findings.ts';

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
  readonly isHidden: boolean;
  /** What went wrong, in one sentence. Empty if there is nothing to tell. */
  readonly sentence: string;
  /** The wrong line or element, below the right one. Empty if the output has no such place. */
  readonly sides: string;
  /** Further paragraphs that show the failure. */
  readonly details: readonly string[];
  /** The numbers of the findings that were seen in it, or empty. */
  readonly reference: string;
  /** Whether the notes already tell why it failed. */
  readonly isAccountedFor: boolean;
  /** The same for similar failures. */
  readonly symptom?: string | undefined;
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
  /** The files of the findings' examples, by name. */
  readonly examples: ReadonlyMap<string, string>;
}

/** A heading and an indented text, or nothing if there is no text. */
export const block = (heading: string, text = ''): string[] =>
  text === '' ? [] : [`${heading}\n${text.trimEnd().replace(/^(?=.)/gm, '  ')}`];

export const NO_ELEMENT = '(no such element)';

export function formatMarkSides({ mismatch, element }: Mark): string {
  const sides = mismatch ?? element;
  const missing = mismatch ? '(nothing more)' : NO_ELEMENT;
  return sides ? formatSides(sides.expected ?? missing, sides.actual ?? missing) : '';
}

const formatDetails = (rubric: Rubric, one: RubricCase, { mismatch, log }: Mark): string[] => [
  ...block('Around it (- expected, + yours):', mismatch?.diff),
  ...block('The program also printed:', log),
  ...block(
    'To see where each number comes from, or to watch the game:',
    mismatch && listViewCommands(rubric, one, mismatch).join('\n'),
  ),
];

/** All that is told of a part of the score, other than its points. */
export const describePart = ({ note, extension }: ScorePart): string => given(note, extension).join(' ');

export const PENDING = 'not yet';
export const STOPS_AT_ZERO = 'A score stops at 0, however much is deducted.';

function formatSum(parts: readonly ScorePart[], score: number | string, maxScore: number): string {
  const rows = parts.map(({ kind, name, points, maxPoints, isFinal }) => [
    name,
    isFinal ? points : PENDING,
    kind === 'late' ? null : maxPoints,
  ]);
  return formatTable({ header: ['', 'points', 'of'], rows: [...rows, ['Score', score, maxScore]] }).trimEnd();
}

function formatMistakes(rubric: Rubric, record: SubmissionRecord): string[] {
  const { findings } = record;
  // Without an example, what speaks for the findings is how many failures they reproduce.
  const share = findings.some(({ example }) => example) ? undefined : describeShare(record);
  return [...formatFindings(rubric, findings), ...given(share)];
}

function buildCases(rubric: Rubric, record: SubmissionRecord, graded: readonly GradedCase[]): CaseFeedback[] {
  // A finding without an example leaves its first case to be shown in full, in place of one.
  const shownAnyway = record.findings.flatMap((one) => (one.example ? [] : one.cases.slice(0, 1)));
  return rubric.cases.map((one, at) => {
    const isOpen = isOpenToStudents(rubric, one);
    const mark = isOpen ? record.marks[at]! : { verdict: graded[at]!.verdict };
    const places = isOpen ? locateFindings(record.findings, one) : [];
    return {
      ...graded[at]!,
      maxPoints: one.points,
      isHidden: one.isHidden ?? false,
      sentence: describeFailure(mark),
      sides: formatMarkSides(mark),
      details: formatDetails(rubric, one, mark),
      reference: formatReference(places),
      isAccountedFor: places.length > 0 && !shownAnyway.includes(one.name),
      symptom: mark.symptom,
    };
  });
}

export function buildFeedback(rubric: Rubric, record: SubmissionRecord): Feedback {
  const { name, score, maxScore, isFinal, cases } = scoreSubmission(rubric, record);
  const { obstacle, found } = record;
  const isOpen = rubric.feedback === 'full';
  const hasFault = hasGraderError(record);
  const findings = isOpen ? record.findings : [];
  const files = nameExampleFiles(rubric, findings);
  const parts = listScoreParts(rubric, record);
  // A build never sees the suite, so its messages give nothing away. A fault of the grader's may quote any case.
  const tellsObstacle = !hasFault || rubric.cases.every((one) => isOpenToStudents(rubric, one));
  const notes = [
    ...(hasFault ? ['There is no score yet: the grader failed, and must be run again.'] : []),
    ...(parts.length > 1 ? [formatSum(parts, isFinal ? score : PENDING, maxScore)] : []),
    ...(isStoppedAtZero(rubric, record) ? [STOPS_AT_ZERO] : []),
    ...(isOpen ? formatMistakes(rubric, record) : []),
    ...(obstacle && tellsObstacle ? [obstacle.reason, ...block('It printed:', obstacle.log)] : []),
    ...block('What was graded:', found.join('\n')),
  ];
  return {
    name,
    score: isFinal ? score : undefined,
    maxScore,
    notes,
    isBlocked: obstacle !== undefined,
    cases: buildCases(rubric, record, cases),
    extras: parts.slice(1).map((part) => ({ ...part, note: describePart(part) })),
    examples: new Map(findings.flatMap((finding, at) => listExampleFiles(finding, files[at]!))),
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

/** Shows the first of some similar failures, and names the others. */
function formatSimilar([first, ...others]: readonly CaseFeedback[], isInFull: boolean): string[] {
  const { name, sides, details } = first!;
  const heading = `== ${name}: ${summarise(first!)}`;
  const similar =
    others.length === 0
      ? ''
      : wrapList(
          'Similar failures:',
          others.map((one) => one.name),
        );
  if (isInFull) return [heading, sides, ...details.map(shortened), similar];
  return [[heading, isShort(sides) ? sides : '', similar].filter((text) => text !== '').join('\n')];
}

function formatFailedCases(cases: readonly CaseFeedback[]): string[] {
  const failures = cases
    .filter(({ sentence, isAccountedFor }) => sentence !== '' && !isAccountedFor)
    .sort((a, b) => b.maxPoints - a.maxPoints);
  const sumPoints = (group: readonly CaseFeedback[]): number => sumBy(group, ({ maxPoints }) => maxPoints);
  const shown = [...groupBy(failures, (one) => one.symptom ?? one).values()]
    .sort((a, b) => sumPoints(b) - sumPoints(a))
    .slice(0, FAILURES_IN_FULL + FAILURES_IN_BRIEF);
  const rest = failures.length - shown.flat().length;
  const hidden = cases.filter(({ isHidden, verdict }) => isHidden && verdict !== 'passed').length;
  return [
    ...shown.flatMap((group, at) => formatSimilar(group, at < FAILURES_IN_FULL)),
    rest > 0 ? `Not shown: ${counted(rest, 'more failure')}.` : '',
    hidden > 0
      ? `Only the verdict and the points are shown for ${counted(hidden, 'hidden case')} that did not pass.`
      : '',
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
    const detail = paragraphs(isBlocked && at === 0 ? notes : [one.sides, ...one.details]);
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
    output: paragraphs([...notes, ...[...examples].flatMap(([file, text]) => block(`${file}:`, text))]),
    // Unless told otherwise, Gradescope renders this output as HTML.
    output_format: 'text',
    tests: [
      ...cases.map((one) => ({
        name: printable(one.name),
        ...toScoreFields(one.points, one.maxPoints),
        // Without a status, a failed case that is worth nothing would show as passed.
        status: one.verdict === 'passed' ? 'passed' : 'failed',
        output: paragraphs([summarise(one), one.sides, ...one.details]),
        // Gradescope shows results on every upload, and `hidden` would keep back the verdict and the total for ever.
        ...(one.isHidden && { visibility: 'after_published' }),
      })),
      ...extras.map(({ name, points, maxPoints, note }) => ({
        name: printable(name),
        ...toScoreFields(points, maxPoints),
        output: printable(note),
      })),
    ],
  });
}
