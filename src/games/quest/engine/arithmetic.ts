/**
 * Where a hero's stats stop. They grow by a fifth a level, and would otherwise outgrow exact whole numbers
 * before level 200. With the standard rules, none comes near it below level 100.
 */
export const CEILING = 1e12;

export const cap = (value: number): number => Math.min(value, CEILING);

export const takePercent = (value: number, percent: number): number => Math.floor((value * percent) / 100);

/** Stops at the maximum, and leaves a value above it alone. */
export const regain = (value: number, maximum: number, percent: number): number =>
  value >= maximum ? value : Math.min(maximum, value + takePercent(maximum, percent));

export function meanLevel(group: readonly { readonly level: number }[]): number {
  let sum = 0;
  for (const { level } of group) sum += level;
  return Math.floor(sum / group.length);
}
