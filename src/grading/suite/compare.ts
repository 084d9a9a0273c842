import { ByteText } from './byte-text.ts';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** The one spelling of a number's value, with every digit kept. NaN, Infinity and all other words have none. */
function canonical(word: string): string | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(word) ?? [];
  if (whole === undefined) return undefined;
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first === -1) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return `${sign === '-' ? '-' : ''}.${digits.slice(first, end)}e${Number(exponent) + whole.length - first}`;
}

/** Whether both words are numbers, whose absolute or relative difference is at most the tolerance. */
export function numbersAgree(expected: string, actual: string, tolerance: number): boolean {
  const [wanted, got] = [canonical(expected), canonical(actual)];
  if (wanted === undefined || got === undefined) return false;
  if (wanted === got) return true;
  const error = Math.abs(Number(got) - Number(wanted)) / Math.max(1, Math.abs(Number(wanted)));
  // In binary fractions, 1.1 is a little more than 0.1 from 1.
  return tolerance > 0 && error <= tolerance + Number.EPSILON;
}

/** It takes in all of `1.2.3` or of a date, so that no part of those passes for a decimal number. */
export const NUMBER_IN_TEXT = /(-?\d+(?:\.\d+)*(?:e[+-]?\d+)?)/gi;

/** Whether two strings differ only in the expected one's decimal numbers, within the tolerance. A whole one may be an id. */
export function stringsAgree(expected: string, actual: string, tolerance: number): boolean {
  const wanted = expected.split(NUMBER_IN_TEXT);
  const got = actual.split(NUMBER_IN_TEXT, wanted.length + 1);
  const agrees = (part: string, at: number): boolean =>
    part === got[at] || (part.includes('.') && numbersAgree(part, got[at]!, tolerance));
  return wanted.length === got.length && wanted.every(agrees);
}

/** The comparisons that go line by line, and so suit the reports of a game. */
export const LINE_COMPARISONS = ['tokens', 'exact', 'legacy'] as const;
export const COMPARISONS = [...LINE_COMPARISONS, 'json'] as const;

/**
 * `tokens`: the same words on each line, whatever the spacing, line ends and empty lines. `exact`: the same text.
 * `legacy`: as `diff -Bw`, which ignores all spacing and so takes `12 50` for `1 250`. `json`: the same data, which
 * only `grade` takes; the lines of such a text compare as under `tokens`.
 */
export type Comparison = (typeof COMPARISONS)[number];

/** A text without all that a comparison ignores, so that two texts match if these are equal. */
export function normalise(text: string, comparison: Comparison): string {
  if (comparison === 'exact') return text;
  const gap = comparison === 'legacy' ? '' : ' ';
  return text
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, gap))
    .filter((line) => line !== '')
    .join('\n');
}

export const LINE_FEED = 0x0a;

/** A line that counts in a comparison. Only under `exact` does it include its line end, and white space before that. */
export interface Line {
  /** From 1. */
  readonly number: number;
  readonly source: ByteText;
  readonly start: number;
  readonly end: number;
}

/** Yields lines one at a time, since a student's program may print a million. */
function* readLinesAt(
  { source, start, number }: Omit<Line, 'end'>,
  comparison: Comparison,
): Generator<Line, undefined> {
  const { bytes } = source;
  for (let next; start < bytes.length; start = next, number++) {
    next = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    const end = comparison === 'exact' ? next : source.skipSpaceBack(start, next);
    if (end > start) yield { number, source, start, end };
  }
}

export const readLines = (source: ByteText, comparison: Comparison): Generator<Line, undefined> =>
  readLinesAt({ source, start: 0, number: 1 }, comparison);

/** A line and those after it. */
export const readLinesFrom = (first: Line | undefined, comparison: Comparison): Iterable<Line> =>
  first ? readLinesAt(first, comparison) : [];

/** Only words that start so are decoded to be read as numbers, since a word may be huge. */
const NUMBER_START = [...Buffer.from('+-.0123456789')];

/** The end of the piece of a line that is compared as one: a word, a byte or the whole line. */
function findPieceEnd({ source, end }: Line, start: number, comparison: Comparison): number {
  if (comparison === 'exact') return end;
  return comparison === 'legacy' ? start + 1 : source.skipWord(start, end);
}

/** Where each of two lines first differs from the other, as an offset into its source. Undefined if they match. */
export function findDifferingOffsets(
  expected: Line,
  actual: Line,
  comparison: Comparison,
  tolerance?: number,
): [expected: number, actual: number] | undefined {
  const { source: wanted } = expected;
  const { source: got } = actual;
  for (let left = expected.start, right = actual.start; ;) {
    if (comparison !== 'exact') {
      left = wanted.skipSpace(left, expected.end);
      right = got.skipSpace(right, actual.end);
    }
    if (left === expected.end && right === actual.end) return undefined;
    if (left === expected.end || right === actual.end) return [left, right];

    const leftEnd = findPieceEnd(expected, left, comparison);
    const rightEnd = findPieceEnd(actual, right, comparison);
    const shorter = Math.min(leftEnd - left, rightEnd - right);
    let shared = 0;
    while (shared < shorter && wanted.bytes[left + shared] === got.bytes[right + shared]) shared++;
    const agree =
      (left + shared === leftEnd && right + shared === rightEnd) ||
      (tolerance !== undefined &&
        NUMBER_START.includes(wanted.bytes[left]!) &&
        numbersAgree(wanted.decode(left, leftEnd), got.decode(right, rightEnd), tolerance));
    if (!agree) return [left + shared, right + shared];
    left = leftEnd;
    right = rightEnd;
  }
}

export function linesMatch(
  expected: Line | undefined,
  actual: Line | undefined,
  comparison: Comparison,
  tolerance?: number,
): boolean {
  if (!expected || !actual) return expected === actual;
  return !findDifferingOffsets(expected, actual, comparison, tolerance);
}

/** The first lines that differ. One is missing where its text has ended. */
export interface Difference {
  readonly expected: Line | undefined;
  readonly actual: Line | undefined;
}

export function firstDifference(
  expected: string | Buffer,
  actual: string | Buffer,
  comparison: Comparison,
  tolerance?: number,
): Difference | undefined {
  if (expected === actual) return undefined;
  const [right, output] = ByteText.pair(expected, actual);
  const got = readLines(output, comparison);
  for (const wanted of readLines(right, comparison)) {
    const { value } = got.next();
    if (!linesMatch(wanted, value, comparison, tolerance)) return { expected: wanted, actual: value };
  }
  const extra = got.next().value;
  return extra && { expected: undefined, actual: extra };
}
