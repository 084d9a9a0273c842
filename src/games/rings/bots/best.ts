/** The earliest of the items that score highest. */
export function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  let leader: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score <= highest) continue;
    leader = item;
    highest = score;
  }
  return leader;
}
