import { expect, it } from 'vitest';
import type { TunedRule } from '../experiment/experiment.ts';
import type { Vector } from '../statistics/vector.ts';
import { optimise, searchSize } from './optimise.ts';

const rule = (today: number, low = 0, high = 1000, grain = 1): TunedRule => ({
  key: 'k',
  today,
  low,
  high,
  grain,
});

async function solve(rules: TunedRule[], errorsOf: (...values: number[]) => Vector | undefined) {
  const tried: Vector[] = [];
  const best = await optimise(rules, 0.01, (settings) => {
    tried.push(...settings);
    return Promise.resolve(settings.map((values) => errorsOf(...values)));
  });
  expect(new Set(tried.map(String)).size).toBe(tried.length);
  expect(tried.length).toBeLessThanOrEqual(searchSize(rules));
  return best;
}

it("takes, of all the solutions, the one nearest to today's values", async () => {
  expect(await solve([rule(900), rule(300)], (a, b) => [(a - b) / 1000])).toEqual([600, 600]);
});

it('leaves alone a rule that has no effect', async () => {
  expect(await solve([rule(900), rule(123)], (a) => [(a - 500) / 1000])).toEqual([500, 123]);
});

it('stops at the end of a range, and makes up for it with another rule', async () => {
  expect(await solve([rule(900, 800, 1800), rule(300)], (a, b) => [(a - b) / 1000])).toEqual([800, 800]);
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
