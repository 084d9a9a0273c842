/** The values that were given. */
export const given = <Value>(...values: readonly (Value | undefined)[]): Value[] =>
  values.filter((value) => value !== undefined);

export const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

export const sumBy = <Item>(items: readonly Item[], getValue: (item: Item) => number): number =>
  items.reduce((total, item) => total + getValue(item), 0);

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  getKey: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = getKey(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** How far two lists or texts are the same from their start. */
export function sharedLength(one: ArrayLike<unknown>, other: ArrayLike<unknown>): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** At most so many of the items, evenly spaced from the first on. */
export const spread = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, at) => at % Math.ceil(items.length / most) === 0);

/** Gives the value that a map holds for a key, after making and storing it if there is none. */
export function remember<Key, Value>(values: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = values.get(key);
  if (value === undefined && !values.has(key)) values.set(key, (value = make()));
  return value as Value;
}
