import { expect, it } from 'vitest';
import {
  clusteredInterval,
  forecastMargin,
  studentInterval,
  studentQuantile,
  wilsonInterval,
} from './intervals.ts';

it.each([
  [1, 12.706],
  [2, 4.303],
  [3, 3.182],
  [10, 2.228],
  [1000, 1.962],
])("agrees with the printed tables of Student's t at %i degrees of freedom", (freedom, quantile) => {
  expect(studentQuantile(0.975, freedom)).toBeCloseTo(quantile, 2);
});

// Newcombe (1998), table I.
it.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("gives Wilson's interval for %i of %i", (hits, trials, low, high) => {
  const interval = wilsonInterval(hits / trials, trials);
  expect(interval.low).toBeCloseTo(low, 4);
  expect(interval.high).toBeCloseTo(high, 4);
});

it('counts trials that go together as fewer', () => {
  const { low, high } = clusteredInterval(0.1, (0.1 * 0.9) / 1000, 500);
  expect(low).toBeCloseTo(0.0829, 3);
  expect(high).toBeCloseTo(0.1202, 3);
});

it('gives one game no interval of a mean, and a wide one of a share', () => {
  expect(studentInterval(3, 0, 1)).toEqual({ mean: 3, low: null, high: null });
  expect(clusteredInterval(1, 0, 1).low).toBeCloseTo(1 / (1 + 1.96 ** 2), 4);
});

it.each([0, 0.01, 0.5, 0.99, 1])(
  'forecasts from a share of %d in 400 trials that a half has a margin of 4.9 points',
  (share) => {
    expect(forecastMargin(wilsonInterval(share, 400), 0.5)).toBeCloseTo((1.96 * 0.5) / 20, 4);
  },
);
