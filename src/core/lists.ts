/** The values that were given. */
export const given = <Value>(...values: readonly (Value | undefined)[]): Value[] =>
  values.filter((value) => value !== undefined);

export const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

export const sumOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + valueOf(item), 0);
