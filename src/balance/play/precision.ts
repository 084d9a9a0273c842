import type { Estimates } from '../statistics/estimates.ts';
import { marginOf } from '../statistics/intervals.ts';

/** Enough games for the first intervals to tell how many more are needed. */
export const FIRST_BATCH = 200;
const MOST_GROWTH = 10;
/** Aiming a little past the forecast saves a tail of tiny batches. */
const OVERSHOOT = 1.05;
const BATCH_STEP = 100;

/** The widest margin of any rate or difference of rates. One that is still unknown counts as 1. */
export function widestMargin(estimates: Estimates): number {
  return estimates.ledger.samplers
    .flatMap(({ exhaustive }, variant) => (exhaustive ? [] : estimates.ratesOf(variant)))
    .flatMap((rate) => (rate.difference ? [rate, rate.difference] : [rate]))
    .reduce(
      (widest, estimate) => Math.max(widest, estimate.mean === null ? 0 : (marginOf(estimate) ?? 1)),
      0,
    );
}

/** How many games should bring a margin down to the one wanted. It falls with the square root of their number. */
export const gamesNeeded = (played: number, margin: number, wanted: number): number =>
  Math.ceil((played * (margin / wanted) ** 2 * OVERSHOOT) / BATCH_STEP) * BATCH_STEP;

/** Where to look next. It depends on the sums alone, so any number of workers stops at the same game. */
export const nextStop = (played: number, needed: number): number => Math.min(needed, played * MOST_GROWTH);
