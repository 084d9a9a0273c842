import { groupBy } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { formatJson } from '../../reports/json.ts';
import { formatJUnit, type TestResult } from '../../reports/junit.ts';
import { printable } from '../../reports/printable.ts';
import { VERDICTS } from '../gradebook/results.ts';
import { outOf, wrappedList } from './account.ts';
import { block, type CaseFeedback, type Feedback } from './feedback.ts';

/** A student reads a few failures and mends them, so the text gives less of each later one. The other formats give all. */
const FAILURES_IN_FULL = 2;
const FAILURES_IN_BRIEF = 8;
const MOST_LINES = 24;

/** The end of what a program printed holds its crash, if it has one. */
function shortened(paragraph: string): string {
  const lines = paragraph.split('\n');
  if (lines.length <= MOST_LINES) return paragraph;
  return [...lines.slice(0, MOST_LINES / 2), '  ...', ...lines.slice(-MOST_LINES / 2)].join('\n');
}

const paragraphs = (texts: readonly string[]): string =>
  printable(texts.filter((text) => text !== '').join('\n\n'));

const summaryOf = ({ verdict, reference, headline }: CaseFeedback): string =>
  headline === '' ? verdict : `${verdict}${reference}. ${headline}`;

function failuresIn(cases: readonly CaseFeedback[]): string[] {
  const failures = cases
    .filter(({ headline, isAccountedFor }) => headline !== '' && !isAccountedFor)
    .sort((a, b) => b.maxPoints - a.maxPoints);
  const shown = failures.slice(0, FAILURES_IN_FULL + FAILURES_IN_BRIEF);
  const rest = failures.length - shown.length;
  return [
    ...shown.flatMap((one, at) => {
      const heading = `== ${one.name}: ${summaryOf(one)}`;
      if (at < FAILURES_IN_FULL) return [heading, ...one.details.map(shortened)];
      return one.verdict === 'wrong' ? [heading, ...one.details.slice(0, 1)].join('\n') : heading;
    }),
    rest > 0 ? `Not shown: ${counted(rest, 'more failure')}.` : '',
  ];
}

/** Every case, listed with those of the same verdict and worth. */
function verdictsOf(cases: readonly CaseFeedback[]): string {
  const byLoss = (a: CaseFeedback, b: CaseFeedback): number =>
    VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) || b.maxPoints - a.maxPoints;
  const groups = groupBy(cases.toSorted(byLoss), ({ verdict, points, maxPoints }) =>
    verdict === 'grader-error' ? verdict : `${verdict}, ${outOf(points, maxPoints)}`,
  );
  const nameOf = ({ name, reference }: CaseFeedback): string => name + reference;
  return [...groups].map(([label, alike]) => `${wrappedList(`${label}:`, alike.map(nameOf))}\n`).join('');
}

export function feedbackAsText({ name, score, maxScore, notes, cases, extras }: Feedback): string {
  const passed = cases.filter(({ verdict }) => verdict === 'passed').length;
  const total = score === undefined ? 'no score' : outOf(score, maxScore);
  return paragraphs([
    `${name}: ${total}, with ${passed} of ${counted(cases.length, 'case')} passed`,
    ...notes,
    ...failuresIn(cases),
    ...extras.flatMap((part) => block(`== ${part.name}`, part.note)),
    `== The cases, and the points of each\n${verdictsOf(cases)}`,
  ]);
}

/** The grader's own faults are errors, and the student's are failures. */
export function feedbackAsJUnit({ name, notes, isBlocked, cases }: Feedback): string {
  const results = cases.map((one, at): TestResult => {
    if (one.verdict === 'passed') return { name: one.name };
    const kind = one.verdict === 'grader-error' ? 'error' : 'failure';
    const detail = paragraphs(isBlocked && at === 0 ? notes : one.details);
    return { name: one.name, fault: { kind, message: summaryOf(one), detail } };
  });
  return formatJUnit(name, results);
}

export function feedbackAsGradescope({ score, notes, cases, extras, examples }: Feedback): string {
  // Without a score of its own, Gradescope would add up those of the tests.
  const pointsOf = (points: number, most: number): object =>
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
        ...pointsOf(one.points, one.maxPoints),
        // Without a status, a failed case that is worth nothing would show as passed.
        status: one.verdict === 'passed' ? 'passed' : 'failed',
        output: paragraphs([summaryOf(one), ...one.details]),
      })),
      ...extras.map(({ name, points, maxPoints, note }) => ({
        name: printable(name),
        ...pointsOf(points, maxPoints),
        output: printable(note),
      })),
    ],
  });
}
