/**
 * Where a hero's figures stop. They grow by a fifth a level, and would otherwise outgrow exact whole numbers
 * before level 200. With the standard rules, none comes near it below level 100.
 */
export const CEILING = 1e12;

export const capped = (figure: number): number => Math.min(figure, CEILING);

export const percentOf = (figure: number, percent: number): number => Math.floor((figure * percent) / 100);

/** Stops at the maximum, and leaves a value above it alone. */
export const regenerated = (value: number, maximum: number, percent: number): number =>
  value >= maximum ? value : Math.min(maximum, value + percentOf(maximum, percent));

export function meanLevel(group: readonly { readonly level: number }[]): number {
  let sum = 0;
  for (const { level } of group) sum += level;
  return Math.floor(sum / group.length);
}
