import { InputError } from '../../core/input-error.ts';
import { isUtf16, toPlainUtf8 } from '../../core/text-file.ts';
import { printable } from '../../reports/printable.ts';
import type { Course } from '../course/course.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import type { Run } from '../programs/program.ts';
import { REJECTED, runChecker, toChecker, type Judged } from './checker.ts';
import { firstDifference } from './compare.ts';
import { formatDiff, showDifference } from './diff.ts';
import { describeJsonDifference, findJsonDifference } from './json-difference.ts';
import { isSameJson, readJson } from './json.ts';
import {
  SYMPTOMS,
  tellCrashSymptom,
  tellLineSymptom,
  tellRejectionSymptom,
  type OutputPatterns,
} from './symptoms.ts';

/** How outputs are judged. */
export type Judging = Pick<Course, 'compare' | 'tolerance' | 'checker' | 'checkerFolder' | 'timeout'>;

/** How outputs are compared where there is no checker, and what right ones look like. */
interface Comparing extends Pick<Judging, 'compare' | 'tolerance'> {
  readonly patterns: OutputPatterns;
}

const PASSED: Mark = { verdict: 'passed' };
const EMPTY: Mark = { verdict: 'no-output', reason: 'The output is empty.', symptom: 'The output is empty.' };

/** Copies the evidence, since V8 keeps a whole string in memory for as long as a slice of it lives. */
const markWrong = (evidence: Omit<Mark, 'verdict'>): Mark =>
  structuredClone({ verdict: 'wrong', ...evidence });

/** For a reason that is the same whatever the case. */
const markWrongFor = (reason: string): Mark => markWrong({ reason, symptom: reason });

function compareLines(expected: Buffer, actual: Buffer, { compare, tolerance, patterns }: Comparing): Mark {
  const difference = firstDifference(expected, actual, compare, tolerance);
  if (!difference) return PASSED;
  return markWrong({
    mismatch: {
      line: (difference.expected ?? difference.actual)!.number,
      ...showDifference(difference, compare, tolerance),
      diff: formatDiff(expected, actual, compare, tolerance),
    },
    symptom: tellLineSymptom(difference, patterns, compare, tolerance),
  });
}

function compareJson(right: Buffer, output: Buffer, { tolerance, patterns }: Comparing): Mark {
  const expected = readJson('expected', right);
  try {
    const actual = readJson('output.json', output);
    if (isSameJson(expected, actual, tolerance)) return PASSED;
    return markWrong(describeJsonDifference(findJsonDifference(expected, actual, patterns.shape, tolerance)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { line, column } = error.place!;
    const where = line === undefined ? '' : ` at line ${line}, column ${column!}`;
    return markWrong({
      reason: `The output cannot be read${where}: ${error.reason}.`,
      symptom: 'The output is not valid JSON.',
    });
  }
}

function compareBytes(expected: Buffer, output: Buffer, comparing: Comparing): Mark {
  if (output.equals(expected)) return PASSED;
  if (isUtf16(output) && !isUtf16(expected))
    return markWrongFor('The output is in UTF-16; write it in UTF-8.');
  if (comparing.compare === 'json') return compareJson(expected, output, comparing);
  if (comparing.compare !== 'exact')
    return compareLines(toPlainUtf8(expected), toPlainUtf8(output), comparing);
  if (isUtf16(expected) && !isUtf16(output))
    return markWrongFor('The expected file is in UTF-16, and the output is not.');
  return compareLines(expected, output, comparing);
}

function withLog(mark: Mark, { log }: Run): Mark {
  return mark.verdict === 'passed' ? mark : { ...mark, log: printable(log).trimEnd() || undefined };
}

/** Only an output that is there and matches passes. */
export function compareOutput(run: Run, expected: Buffer, comparing: Comparing): Mark {
  if ('fault' in run) {
    const { fault, reason, log } = run;
    const symptom = fault === 'crashed' ? tellCrashSymptom(reason, log) : SYMPTOMS[fault];
    return withLog({ verdict: fault, reason, symptom }, run);
  }
  const mark = compareBytes(expected, run.output, comparing);
  return withLog(mark.verdict === 'wrong' && run.output.length === 0 ? EMPTY : mark, run);
}

/** Gives a run its verdict. Throws for a fault of the grader's, such as a checker that breaks. */
export async function judge(
  run: Run,
  one: Judged,
  judging: Judging,
  patterns: OutputPatterns,
): Promise<Mark> {
  const { checker, checkerFolder, compare, tolerance } = judging;
  if (checker === undefined || 'fault' in run)
    return compareOutput(run, one.expected, { compare, tolerance, patterns });
  if (run.output.length === 0 && one.expected.length > 0) return withLog(EMPTY, run);
  // A checker would take a byte-order mark that only the expected file has for a part of the answer.
  const startsAlike = run.output.subarray(0, 2).equals(one.expected.subarray(0, 2));
  const expected = startsAlike ? one.expected : toPlainUtf8(one.expected);
  const rejection = await runChecker(
    toChecker(checker, checkerFolder, judging),
    { ...one, expected },
    run.output,
  );
  if (!rejection) return PASSED;
  const { reason, judgeMessage } = rejection;
  const isForeign = isUtf16(run.output) && !isUtf16(one.expected);
  return withLog(
    markWrong({
      reason: isForeign ? `The output is in UTF-16. ${reason}` : reason,
      symptom: reason === REJECTED ? reason : tellRejectionSymptom(reason),
      judgeMessage,
    }),
    run,
  );
}
