import { expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { buildHistogram, estimatePercentile } from './distribution.ts';

function tally(values: number[]) {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

it('takes the least value that so many games do not exceed', () => {
  const hundred = tally(range(1, 100).reverse());
  expect([5, 50, 95].map((percent) => estimatePercentile(hundred, percent).mean)).toEqual([5, 50, 95]);
});

it('gives no interval to a percentile that few games cannot bound', () => {
  expect(estimatePercentile(tally(range(1, 20)), 95)).toEqual({ mean: 19, low: null, high: null });
});

it.each([5, 50, 95])('covers the true percentile %i in at least 95 of 100 samples', (percent) => {
  const random = new Random(1);
  const covered = range(1, 500).filter(() => {
    const { low, high } = estimatePercentile(
      tally(range(1, 200).map(() => random.between(1, 10_000))),
      percent,
    );
    return low! <= 100 * percent && 100 * percent <= high!;
  });
  expect(covered.length).toBeGreaterThanOrEqual(470);
});

it('gives each of a few values a bin, the empty ones too', () => {
  expect(buildHistogram(tally([5, 7, 7])).map(({ from, to, games }) => [from, to, games])).toEqual([
    [5, 5, 1],
    [6, 6, 0],
    [7, 7, 2],
  ]);
});

it('puts many values into at most twenty bins of a round width', () => {
  const bins = buildHistogram(tally(range(3, 154)));
  expect([bins[0], bins[1], bins.at(-1)]).toEqual([
    { from: 3, to: 9, games: 7 },
    { from: 10, to: 19, games: 10 },
    { from: 150, to: 154, games: 5 },
  ]);
});

it('leaves the few endless games to the last bin', () => {
  const bins = buildHistogram(tally([...range(1, 99).map((game) => 1 + (game % 9)), 5000]));
  expect([bins[0], bins.at(-1)]).toEqual([
    { from: 1, to: 1, games: 11 },
    { from: 20, to: 5000, games: 1 },
  ]);
});
