/** How many items of each list are aligned, from their first difference on. The cost is quadratic. */
export const ALIGNED_ITEMS = 40;

/** What became of the first item in which two lists differ. */
export type Edit = 'wrong' | 'missing' | 'extra';

/**
 * Tells the first step of the cheapest way to turn one list into the other. A missing or an extra item costs 1, and
 * `measure` gives the cost of pairing two: 0 for equal items, and up to 2 for unrelated ones. A diff would pair only
 * equal items, and so go astray where one mistake changes all that follows.
 *
 * Both lists start at their first difference. Only the first `ALIGNED_ITEMS` are read, and one more shows that a list
 * goes on.
 */
export function findFirstEdit<Item>(
  expected: readonly Item[],
  actual: readonly Item[],
  measure: (expected: Item, actual: Item) => number,
): Edit {
  if (actual.length === 0) return 'missing';
  if (expected.length === 0) return 'extra';
  const [rows, columns] = [Math.min(expected.length, ALIGNED_ITEMS), Math.min(actual.length, ALIGNED_ITEMS)];
  // If one list is cut short, the rest of the other may match items beyond the cut, and so costs only half.
  const rowCost = actual.length > columns ? 1 / 2 : 1;
  const columnCost = expected.length > rows ? 1 / 2 : 1;

  let below = Array.from({ length: columns + 1 }, (_, column) => (columns - column) * columnCost);
  let first: Edit = 'wrong';
  for (let row = rows - 1; row >= 0; row--) {
    const costs = below.with(columns, (rows - row) * rowCost);
    for (let column = columns - 1; column >= 0; column--) {
      const distance = measure(expected[row]!, actual[column]!);
      const paired = distance < 2 ? distance + below[column + 1]! : Infinity;
      const [missing, extra] = [1 + below[column]!, 1 + costs[column + 1]!];
      costs[column] = Math.min(paired, missing, extra);
      first = paired <= costs[column]! + 1e-9 ? 'wrong' : missing <= extra + 1e-9 ? 'missing' : 'extra';
    }
    below = costs;
  }
  return first;
}
