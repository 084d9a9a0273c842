import { visible } from '../../reports/printable.ts';
import { offsetsOfDifference, type Comparison, type Difference, type Line } from './compare.ts';

const LONGEST_LINE = 200;
/** How much of a long line is shown before its difference, and at least after it. */
const MARGIN = 60;

/** A short text whole, and of a long one the part around an offset. */
export function excerpt(text: string, offset: number): string {
  const start = offset > LONGEST_LINE - MARGIN && text.length > LONGEST_LINE ? offset - MARGIN : 0;
  const end = start + LONGEST_LINE;
  // A cut may split a character in two.
  const part = text.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '...' : ''}${visible(part)}${end < text.length ? '...' : ''}`;
}

function showLine({ text }: Line, offset: number, comparison: Comparison): string {
  if (comparison !== 'exact') return excerpt(text, offset);
  const spelled = excerpt(text.replace(/\n$/, ''), offset).replaceAll('\t', '<tab>');
  if (!text.endsWith('\n')) return `${spelled}<no line end>`;
  return spelled.endsWith(' ') ? `${spelled}<line end>` : spelled;
}

/** Two lines as a reader is shown them: short, but with the place where they differ in sight. */
export function showDifference(
  { expected, actual }: Difference,
  comparison: Comparison,
  tolerance?: number,
): Record<keyof Difference, string | undefined> {
  const offsets = expected && actual && offsetsOfDifference(expected, actual, comparison, tolerance);
  return {
    expected: expected && showLine(expected, offsets?.[0] ?? 0, comparison),
    actual: actual && showLine(actual, offsets?.[1] ?? 0, comparison),
  };
}
