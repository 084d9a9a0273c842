export const COMPARISONS = ['tokens', 'exact', 'legacy'] as const;

/**
 * `tokens`: the same words on each line, whatever the spacing, line ends and empty lines. `exact`: the same text.
 * `legacy`: as `diff -Bw`, which ignores all spacing and so takes `12 50` for `1 250`.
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

/** One at a time, since a program that is being graded may print a million. */
export function* linesOf(text: string, comparison: Comparison): Generator<Line, undefined> {
  const gap = comparison === 'tokens' ? ' ' : '';
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end);
    start = end;
    if (comparison === 'exact') yield { number, text: line, key: line };
    else if (/\S/.test(line)) yield { number, text: line.trimEnd(), key: line.trim().replace(/\s+/g, gap) };
  }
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
): Difference | undefined {
  if (expected === actual) return undefined;
  const got = linesOf(actual, comparison);
  for (const wanted of linesOf(expected, comparison)) {
    const { value } = got.next();
    if (wanted.key !== value?.key) return { expected: wanted, actual: value };
  }
  const extra = got.next().value;
  return extra && { expected: undefined, actual: extra };
}
