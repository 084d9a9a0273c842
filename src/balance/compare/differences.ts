// Intervals for a figure of one run minus the same figure of another.
import { sumBy } from '../../core/lists.ts';
import { studentInterval, withoutInterval, type Estimate } from '../statistics/intervals.ts';
import type { Blocks } from '../statistics/ledger.ts';

/** A figure that fewer blocks count is better judged by its own interval, which allows for rare events. */
const FEWEST_BLOCKS = 30;

/** Gives an interval that is wide enough for so many of them to hold at once. */
export type Difference = (together: number) => Estimate;

/** A figure, and each block's part in its error, by the delta method. */
export interface BlockedFigure {
  readonly mean: number;
  readonly errors: readonly number[];
  /** How many blocks count towards it. */
  readonly blocks: number;
}

export function blockedFigure({ amounts, bases }: Blocks): BlockedFigure | undefined {
  const blocks = bases.filter((base) => base !== 0).length;
  if (blocks < FEWEST_BLOCKS) return undefined;
  const base = sumBy(bases, Number);
  const mean = sumBy(amounts, Number) / base;
  return { mean, errors: amounts.map((amount, at) => (amount - mean * bases[at]!) / base), blocks };
}

const minus = (one: BlockedFigure, other: BlockedFigure): BlockedFigure => ({
  mean: one.mean - other.mean,
  errors: one.errors.map((error, at) => error - other.errors[at]!),
  blocks: Math.min(one.blocks, other.blocks),
});

/** A game falls in the same block in both runs, so the luck that they share cancels, however many games they share. */
export function pairedDifference(before: BlockedFigure, after: BlockedFigure): Difference {
  const { mean, errors, blocks } = minus(after, before);
  const variance = sumBy(errors, (error) => error ** 2);
  return (together) => studentInterval(mean, variance, blocks, together);
}

/**
 * The spread is the largest gap between two rivals, and which gap that is may be in doubt in both runs. Its change
 * is at least that of any later gap from the largest earlier one, and at most that of the largest from any.
 */
export function pairedSpreadDifference(
  before: readonly BlockedFigure[],
  after: readonly BlockedFigure[],
): Difference {
  const gapsOf = (rates: readonly BlockedFigure[]): BlockedFigure[] =>
    rates.flatMap((upper) => rates.filter((lower) => lower !== upper).map((lower) => minus(upper, lower)));
  const [earlier, later] = [gapsOf(before), gapsOf(after)];
  const changes = later.map((gap) => earlier.map((old) => pairedDifference(old, gap)));
  return (together) => {
    const table = changes.map((row) =>
      row.map((change) => change(together * Math.max(earlier.length, later.length))),
    );
    const bound = (end: keyof Estimate): number =>
      Math.max(...table.map((row) => Math.min(...row.map((cell) => cell[end]!))));
    return { mean: bound('mean'), low: bound('low'), high: bound('high') };
  };
}

/** For independent runs, from the two intervals alone: Newcombe's method, which keeps their lopsidedness. */
export function unpairedDifference(before: Estimate, after: Estimate, games: number): Difference {
  if (before.mean === null || after.mean === null) return () => withoutInterval(null);
  const mean = after.mean - before.mean;
  if (before.low === null || before.high === null || after.low === null || after.high === null || games < 2)
    return () => withoutInterval(mean);
  const below = Math.hypot(after.mean - after.low, before.high - before.mean);
  const above = Math.hypot(after.high - after.mean, before.mean - before.low);
  const reach = (together: number): number => studentInterval(0, 1, games, together).high!;
  return (together) => {
    const widening = reach(together) / reach(1);
    return { mean, low: mean - widening * below, high: mean + widening * above };
  };
}
