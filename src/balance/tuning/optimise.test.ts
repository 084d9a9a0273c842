import { describe, expect, it } from 'vitest';
import { sumBy } from '../../core/lists.ts';
import type { Vector } from '../../core/numbers.ts';
import type { TunedRule } from '../experiment/experiment.ts';
import { optimise, type CostFunction } from './optimise.ts';

const rule = (today: number, low = 0, high = 1000, grain = 1): TunedRule => ({
  key: 'k',
  today,
  low,
  high,
  grain,
});

/** Wants each error to be 0. Undefined stands for a setting that the game refuses. */
async function solve(rules: TunedRule[], listErrors: (...values: number[]) => Vector | undefined) {
  const best = await optimise(rules, {
    play: (settings) => Promise.resolve(settings.map((values) => listErrors(...values)!)),
    figureCost: (errors) => sumBy(errors, (error) => (error / 0.01) ** 2),
    exactCost: (values) => (listErrors(...values) ? 0 : Infinity),
    roughBudget: 0,
  });
  return best.values;
}

it("takes, of all the solutions, the one nearest to today's values", async () => {
  const [a, b] = await solve([rule(900), rule(300)], (one, other) => [(one - other) / 1000]);
  expect(a).toBe(b);
  expect(Math.abs(a! - 600)).toBeLessThanOrEqual(10);
});

it('leaves alone a rule that has no effect', async () => {
  expect(await solve([rule(900), rule(123)], (a) => [(a - 500) / 1000])).toEqual([500, 123]);
});

it('stops at the end of a range, and makes up for it with another rule', async () => {
  expect(await solve([rule(900, 800, 1800), rule(300)], (a, b) => [(a - b) / 1000])).toEqual([800, 800]);
});

it('goes to the very end of a range when the aim lies beyond it', async () => {
  expect(await solve([rule(900, 850, 900)], (a) => [(a - 300) / 3000])).toEqual([850]);
});

it('climbs stairs, on which small steps see no slope', async () => {
  const [value] = await solve([rule(950)], (a) => [(Math.floor(a / 100) - 3) / 20]);
  expect(Math.floor(value! / 100)).toBe(3);
});

it('tunes a rule with few values, and a fraction to its grain', async () => {
  const rules = [rule(4, 1, 6), rule(1, 0.5, 2, 0.01)];
  expect(await solve(rules, (a, b) => [(a - 2) / 10, b - 1.37])).toEqual([2, 1.37]);
});

it('keeps clear of settings that the game refuses', async () => {
  const [value] = await solve([rule(900)], (a) => (a < 600 ? undefined : [a / 1000]));
  expect(value).toSatisfy((found: number) => found >= 600 && found < 630);
});

describe('with goals', () => {
  const goals = (sampled: (values: Vector) => number, exact: (values: Vector) => number): CostFunction => ({
    play: (settings) => Promise.resolve(settings.map((values) => [sampled(values)])),
    figureCost: ([miss]) => 100 * Math.max(0, miss!),
    exactCost: (values) => 100 * Math.max(0, exact(values)),
    isMet: (values, [miss]) => miss! <= 0 && exact(values) <= 0,
    roughBudget: 2000,
  });

  it('changes nothing that meets them already', async () => {
    const met = goals(
      ([a]) => (400 - a!) / 1000,
      ([, b]) => (b! - 400) / 1000,
    );
    expect((await optimise([rule(500), rule(300)], met)).values).toEqual([500, 300]);
  });

  it('stops on the first step of some stairs that meets an exact goal', async () => {
    const stairs = goals(
      () => 0,
      ([a]) => (7 - Math.floor(a! / 100)) / 10,
    );
    expect((await optimise([rule(450)], stairs)).values).toEqual([700]);
  });

  it('meets a goal that no straight line leads to', async () => {
    // The slopes are 0 at the start, since either rule alone does nothing.
    const product = ([a, b]: Vector) => 0.02 - ((a! - 500) / 1000) * ((b! - 500) / 1000);
    const { values } = await optimise(
      [rule(500), rule(500)],
      goals(product, () => 0),
    );
    expect(product(values)).toBeLessThanOrEqual(0);
    // The nearest solutions lie 200 away.
    expect(Math.hypot(values[0]! - 500, values[1]! - 500)).toBeLessThan(220);
  });
});
