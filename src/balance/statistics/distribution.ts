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
/** The width of the bins suits this percentile, so that a few endless games cannot squeeze all others into one bin. */
const BULK = { percent: 95, bins: 16 };

/** Bins of one round width. The first starts at the least value, and the last takes all that is left. */
export function buildHistogram(tally: Tally): Bin[] {
  const sorted = sortTally(tally);
  if (sorted.length === 0) return [];
  const [least, most] = [sorted[0]![0], sorted.at(-1)![0]];
  const bulk = estimatePercentile(tally, BULK.percent).mean!;
  let width = 1;
  const countBins = (last: number): number => Math.floor(last / width) - Math.floor(least / width) + 1;
  // The widths are 2, 4, 10, 20 and so on. An odd one would zigzag where games end on the moves of one seat.
  while (countBins(bulk) > BULK.bins) width *= String(width).startsWith('4') ? 2.5 : 2;
  const length = Math.min(countBins(most), MOST_BINS);
  return Array.from({ length }, (_, at) => {
    const start = (Math.floor(least / width) + at) * width;
    const [from, to] = [Math.max(start, least), at === length - 1 ? most : start + width - 1];
    return { from, to, games: sumBy(sorted, ([value, count]) => (value >= from && value <= to ? count : 0)) };
  });
}
