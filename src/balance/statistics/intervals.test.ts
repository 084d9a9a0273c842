import { expect, it } from 'vitest';
import { shareInterval, studentInterval, studentQuantile } from './intervals.ts';

it.each([
  [1, 12.706],
  [2, 4.303],
  [3, 3.182],
  [10, 2.228],
  [1000, 1.962],
])("agrees with the printed tables of Student's t at %i degrees of freedom", (freedom, quantile) => {
  expect(studentQuantile(0.975, freedom)).toBeCloseTo(quantile, 2);
});

it("is Wilson's interval for independent trials", () => {
  const { low, high } = shareInterval(0.1, (0.1 * 0.9) / 1000, 1000);
  expect(low).toBeCloseTo(0.0829, 4);
  expect(high).toBeCloseTo(0.1202, 4);
});

it('does not rule out what no game has shown', () => {
  expect(shareInterval(0, 0, 1000)).toEqual({ mean: 0, low: 0, high: expect.closeTo(0.0038, 4) as number });
});

it('gives no interval for a single game', () => {
  expect(studentInterval(3, 0, 1)).toEqual({ mean: 3, low: null, high: null });
  expect(shareInterval(1, 0, 1)).toEqual({ mean: 1, low: null, high: null });
});
