import { isUtf8 } from 'node:buffer';
import { printable } from '../../reports/printable.ts';
import { firstDifference, type Comparison, type Line } from './compare.ts';
import type { Course } from '../course/course.ts';
import type { Case } from './cases.ts';
import { formatDiff } from './diff.ts';
import type { Run } from '../programs/program.ts';
import type { Mark } from '../gradebook/gradebook.ts';

const LONGEST_LINE = 200;

/** Decoding would make all invalid bytes alike, and so pass one for another. */
function textsOf(expected: Buffer, output: Buffer): [string, string] {
  if (isUtf8(expected) && isUtf8(output)) return [expected.toString(), output.toString()];
  const spelled = (bytes: Buffer): string =>
    bytes.toString('latin1').replace(/[\\\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return [spelled(expected), spelled(output)];
}

/** A slice would keep the whole output in memory for as long as the mark, so this copies. */
const detached = (text: string): string => Buffer.from(text).toString();

function shown(line: Line | undefined): string | undefined {
  if (!line) return undefined;
  const cut = line.text.length > LONGEST_LINE ? '...' : '';
  return detached(printable(line.text.slice(0, LONGEST_LINE).trimEnd()) + cut);
}

/** Only an output that is there and matches passes. */
export function compareOutput(run: Run, expected: Buffer, comparison: Comparison): Mark {
  const log = printable(run.log).trimEnd() || undefined;
  if ('fault' in run) return { verdict: run.fault, reason: run.reason, log };
  if (run.output.equals(expected)) return { verdict: 'passed' };

  const [wanted, got] = textsOf(expected, run.output);
  const difference = firstDifference(wanted, got, comparison);
  if (!difference) return { verdict: 'passed' };
  if (got === '') return { verdict: 'no-output', reason: 'The output is empty.', log };
  const mismatch = {
    line: (difference.expected ?? difference.actual)!.number,
    expected: shown(difference.expected),
    actual: shown(difference.actual),
    diff: detached(formatDiff(wanted, got, comparison)),
  };
  return { verdict: 'wrong', log, mismatch };
}

/** It throws for a fault of the grader's, such as a checker that breaks. */
export const judge = (run: Run, one: Case, course: Course): Promise<Mark> =>
  Promise.resolve(compareOutput(run, one.expected, course.compare));

/** All that decides how an output is judged, other than its case. It refuses a checker that cannot start. */
export const criterionOf = ({ compare }: Course): Promise<unknown> => Promise.resolve(compare);
