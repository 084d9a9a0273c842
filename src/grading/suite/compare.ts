import { sharedLength } from '../../core/lists.ts';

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

/** A line that counts in a comparison. */
export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
  /** What must be equal. */
  readonly key: string;
}

/** Yields lines one at a time, since a student's program may print a million. */
export function* readLines(text: string, comparison: Comparison): Generator<Line, undefined> {
  const gap = comparison === 'legacy' ? '' : ' ';
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end);
    start = end;
    if (comparison === 'exact') yield { number, text: line, key: line };
    else if (/\S/.test(line)) yield { number, text: line.trimEnd(), key: line.trim().replace(/\s+/g, gap) };
  }
}

const PIECES: Record<Comparison, RegExp> = { tokens: /\S+/g, json: /\S+/g, legacy: /\S/g, exact: /.+/gs };

/** Where each of two lines first differs from the other, as an offset into its text. Undefined if they match. */
export function offsetsOfDifference(
  expected: Line,
  actual: Line,
  comparison: Comparison,
  tolerance?: number,
): [expected: number, actual: number] | undefined {
  const pieces = actual.text.matchAll(PIECES[comparison]);
  for (const { 0: wanted, index } of expected.text.matchAll(PIECES[comparison])) {
    const piece = pieces.next().value;
    if (!piece) return [index, actual.text.length];
    const [got] = piece;
    if (wanted === got || (tolerance !== undefined && numbersAgree(wanted, got, tolerance))) continue;
    const shared = sharedLength(wanted, got);
    return [index + shared, piece.index + shared];
  }
  const extra = pieces.next().value;
  return extra && [expected.text.length, extra.index];
}

export function linesMatch(
  expected: Line | undefined,
  actual: Line | undefined,
  comparison: Comparison,
  tolerance?: number,
): boolean {
  if (expected?.key === actual?.key) return true;
  if (!expected || !actual || tolerance === undefined) return false;
  return !offsetsOfDifference(expected, actual, comparison, tolerance);
}

/** The first lines that differ. One is missing where its text has ended. */
export interface Difference {
  readonly expected: Line | undefined;
  readonly actual: Line | undefined;
}

export function firstDifference(
  expected: string,
  actual: string,
  comparison: Comparison,
  tolerance?: number,
): Difference | undefined {
  if (expected === actual) return undefined;
  const got = readLines(actual, comparison);
  for (const wanted of readLines(expected, comparison)) {
    const { value } = got.next();
    if (!linesMatch(wanted, value, comparison, tolerance)) return { expected: wanted, actual: value };
  }
  const extra = got.next().value;
  return extra && { expected: undefined, actual: extra };
}
