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

export function linesOf(text: string, comparison: Comparison): Line[] {
  if (comparison === 'exact') {
    return (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line, at) => ({
      number: at + 1,
      text: line,
      key: line,
    }));
  }
  const gap = comparison === 'tokens' ? ' ' : '';
  return text
    .split('\n')
    .map((line, at) => ({ number: at + 1, text: line.trimEnd(), key: line.trim().replace(/\s+/g, gap) }))
    .filter(({ key }) => key !== '');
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
  const wanted = linesOf(expected, comparison);
  const got = linesOf(actual, comparison);
  for (let at = 0; at < Math.max(wanted.length, got.length); at++) {
    if (wanted[at]?.key !== got[at]?.key) return { expected: wanted[at], actual: got[at] };
  }
  return undefined;
}
