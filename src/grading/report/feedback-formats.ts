import { counted } from '../../core/wording.ts';
import { formatJson } from '../../reports/json.ts';
import { formatJUnit, type TestResult } from '../../reports/junit.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import { outOf } from './account.ts';
import type { CaseFeedback, Feedback } from './feedback.ts';

const paragraphs = (texts: readonly string[]): string =>
  printable(texts.filter((text) => text !== '').join('\n\n'));

const summaryOf = ({ verdict, headline }: CaseFeedback): string =>
  headline === '' ? verdict : `${verdict}. ${headline}`;

export function feedbackAsText({ name, score, maxScore, notes, cases }: Feedback): string {
  const passed = cases.filter(({ verdict }) => verdict === 'passed').length;
  const failures = cases
    .filter(({ headline }) => headline !== '')
    .flatMap((one) => [`== ${one.name}: ${summaryOf(one)}`, ...one.details]);
  const rows = cases.map((one) => [one.name, one.verdict, outOf(one.points, one.maxPoints)]);
  return paragraphs([
    `${name}: ${outOf(score, maxScore)}, with ${passed} of ${counted(cases.length, 'case')} passed`,
    ...notes,
    ...failures,
    formatTable({ header: ['case', 'verdict', 'points'], rows }),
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

export const feedbackAsGradescope = ({ score, notes, cases }: Feedback): string =>
  formatJson({
    score,
    output: paragraphs(notes),
    // Unless told otherwise, Gradescope renders this output as HTML.
    output_format: 'text',
    tests: cases.map((one) => ({
      name: printable(one.name),
      score: one.points,
      max_score: one.maxPoints,
      // Without a status, a failed case that is worth nothing would show as passed.
      status: one.verdict === 'passed' ? 'passed' : 'failed',
      output: paragraphs([summaryOf(one), ...one.details]),
    })),
  });
