import { describe, expect, it } from 'vitest';
import type { Sampler } from '../../core/sampler.ts';
import { estimate, toy } from '../testing.ts';
import type { Estimates } from './estimates.ts';
import { measureMargin, type Estimate } from './intervals.ts';

/** From 4 to 20 heroes share their game's luck, so they are far from independent. Their rate is 0.4 plus `bonus`. */
const crowd = (bonus = 0) =>
  toy(['a'], (random) => {
    const chance = 0.8 * random.fraction() + bonus;
    const heroes = Array.from({ length: random.between(4, 20) }, () => random.fraction() < chance);
    return [[heroes.filter(Boolean).length, heroes.length]];
  });

/** One winner a game, among equals. */
const lottery = toy(['a', 'b', 'c', 'd'], (random) => {
  const winner = random.below(4);
  return [0, 1, 2, 3].map((side) => [Number(side === winner), 1]);
});

function coverage(samplers: Sampler[], games: number, truth: number, pick: (all: Estimates) => Estimate) {
  const runs = Array.from({ length: 1000 }, (_, seed) => pick(estimate(samplers, games, seed)));
  return runs.filter(({ low, high }) => low! <= truth && truth <= high!).length / runs.length;
}

describe('a 95% interval, over 1,000 seeds,', () => {
  const aboutRight = (share: number) => share > 0.93 && share < 0.97;

  it.each([20, 200])('covers a rate of dependent heroes in %i games', (games) => {
    expect(coverage([crowd()], games, 0.4, (all) => all.listRates(0)[0]!)).toSatisfy(aboutRight);
  });

  it('covers a paired difference', () => {
    const difference = (all: Estimates) => all.listRates(1)[0]!.difference!;
    expect(coverage([crowd(), crowd(0.05)], 100, 0.05, difference)).toSatisfy(aboutRight);
  });

  it('covers a spread of 0, though the highest rate is always above the lowest', () => {
    expect(coverage([lottery], 200, 0, (all) => all.estimateSpread(0)!)).toBeGreaterThan(0.94);
  });
});

it('knows a difference on the same games far better than either rate', () => {
  const [rate] = estimate([crowd(), crowd(0.01)], 1000).listRates(1);
  expect(measureMargin(rate!.difference!)).toBeLessThan(measureMargin(rate!)! / 5);
});

it('finds no difference between equal variants, but leaves room for one too rare to have shown', () => {
  const { mean, low, high } = estimate([crowd(), crowd()], 50).listRates(1)[0]!.difference!;
  expect([mean, low]).toEqual([0, -high!]);
  expect(high).toBeCloseTo(3.84 / (50 + 3.84), 3);
});

it('divides the sum of amounts by the sum of bases', () => {
  const uneven = toy(['a'], (_, number) => [number === 1 ? [1, 1] : [0, 3]]);
  expect(estimate([uneven], 2).listRates(0)[0]!.mean).toBe(1 / 4);
});

it('has no figure where no game gave a base, and leaves that rate out of the spread', () => {
  const absent = toy(['a', 'b'], () => [
    [1, 1],
    [0, 0],
  ]);
  const estimates = estimate([absent], 10);
  expect(estimates.listRates(0)[1]).toMatchObject({ mean: null, low: null, high: null });
  expect(estimates.estimateSpread(0)).toBeNull();
});

it("matches a variant's measures to the baseline's by name, not by position", () => {
  const [b, a] = estimate(
    [
      toy(['a'], () => [[1, 4]]),
      toy(['b', 'a'], () => [
        [0, 4],
        [3, 4],
      ]),
    ],
    5,
  ).listRates(1);
  expect(b!.difference).toBeUndefined();
  expect(a!.difference!.mean).toBe(0.5);
});

it('does not take two games that differ alike for an exact difference, nor reach past what a share can do', () => {
  const [rate] = estimate([toy(['a'], () => [[0, 1]]), toy(['a'], () => [[1, 1]])], 2).listRates(1);
  expect(rate!.difference).toEqual({ mean: 1, low: -1, high: 1 });
});
