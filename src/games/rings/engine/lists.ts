export const listUntapped = <Item extends { tapped: boolean }>(items: readonly Item[]): Item[] =>
  items.filter((item) => !item.tapped);

export const findById = <Item extends { id: string }>(items: readonly Item[], id: string): Item | undefined =>
  items.find((item) => item.id === id);

export function remove<Item>(items: Item[], item: Item): void {
  items.splice(items.indexOf(item), 1);
}

/** Adds an item to a list in rising order of `keyOf`, after its equals. */
export function insert<Item>(sorted: Item[], item: Item, keyOf: (item: Item) => number): void {
  const key = keyOf(item);
  let at = sorted.length;
  for (; at > 0 && keyOf(sorted[at - 1]!) > key; at--) sorted[at] = sorted[at - 1]!;
  sorted[at] = item;
}

/** An insertion sort. This game's lists are so short that it finishes before the built-in sort has started. */
export function sortBy<Item>(items: readonly Item[], keyOf: (item: Item) => number): Item[] {
  const sorted: Item[] = [];
  for (const item of items) insert(sorted, item, keyOf);
  return sorted;
}

/** The earliest of the items that score highest. */
export function findBest<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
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
