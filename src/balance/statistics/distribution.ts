// The percentiles and the histogram of a whole number that each game has, such as its length.
import { sumBy } from '../../core/lists.ts';
import { GAME_LENGTH, type MeasureName } from '../../core/sampler.ts';
import { widenIfAlike, withoutInterval, Z, type Estimate } from './intervals.ts';

/** How many games had each value. */
export type Tally = ReadonlyMap<number, number>;

/** The percentiles that are reported, by their columns. */
export const PERCENTILES: Readonly<Record<string, number>> = { p5: 5, median: 50, p95: 95 };

export const isTallied = ({ table }: MeasureName): boolean => table === GAME_LENGTH;

/** The figures that a measure has beside its mean. */
export const listPercentileNames = (measure: MeasureName): MeasureName[] =>
  isTallied(measure)
    ? Object.keys(PERCENTILES).map((column) => ({
        table: measure.table,
        row: measure.row,
        column,
        unit: 'mean',
      }))
    : [];

const sortTally = (tally: Tally): [value: number, games: number][] => [...tally].sort(([a], [b]) => a - b);

/**
 * The least value that `percent` of the games do not exceed. How many games lie below the true percentile is binomial,
 * so its interval runs between two ranks, whatever the distribution.
 */
export function estimatePercentile(tally: Tally, percent: number): Estimate {
  const sorted = sortTally(tally);
  const games = sumBy(sorted, ([, count]) => count);
  const findValue = (rank: number): number => sorted.find(([, count]) => (rank -= count) <= 0)![0];
  if (games === 0) return withoutInterval(null);
  const rank = (games * percent) / 100;
  const reach = Z * Math.sqrt(rank * (1 - percent / 100));
  const [first, last] = [Math.floor(rank - reach), Math.ceil(rank + reach) + 1];
  const mean = findValue(Math.ceil(rank));
  if (first < 1 || last > games) return withoutInterval(mean);
  return widenIfAlike({ mean, low: findValue(first), high: findValue(last) }, games);
}

/** The games whose value lies from `from` to `to`, both included. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly games: number;
}

const MOST_BINS = 20;

/** Bins of one round width. The first starts at the least value, and the last ends at the greatest. */
export function buildHistogram(tally: Tally): Bin[] {
  const sorted = sortTally(tally);
  if (sorted.length === 0) return [];
  const [least, most] = [sorted[0]![0], sorted.at(-1)![0]];
  const countBins = (width: number): number => Math.floor(most / width) - Math.floor(least / width) + 1;
  let width = 1;
  // An odd width would put more even than odd lengths in every other bin, and in many games the last mover wins.
  while (countBins(width) > MOST_BINS) width *= String(width).startsWith('4') ? 2.5 : 2;
  return Array.from({ length: countBins(width) }, (_, at) => {
    const start = (Math.floor(least / width) + at) * width;
    const [from, to] = [Math.max(start, least), Math.min(start + width - 1, most)];
    return { from, to, games: sumBy(sorted, ([value, count]) => (value >= from && value <= to ? count : 0)) };
  });
}
