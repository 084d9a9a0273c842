import { describe, expect, it } from 'vitest';
import { marginOf } from '../balance/statistics/intervals.ts';
import { InputError } from '../core/input-error.ts';
import { balance } from './balance.ts';

const SMALL = { rows: 5, cols: 5, heroes: 8, rounds: 10, workers: 1 };

describe('a precision', () => {
  it('is reached by every rate and difference, with the figures of a run of as many games', async () => {
    const variants = { frail: { rules: { 'knight.hp': 300 } } };
    const precise = await balance({ ...SMALL, variants, precision: 0.02, workers: 2 });
    const margins = precise.variants
      .flatMap(({ rates, differences }) => [...Object.values(rates), ...Object.values(differences)])
      .map((estimate) => marginOf(estimate)!);
    expect(precise.precision).toEqual({ asked: 0.02, reached: Math.max(...margins), met: true });
    expect(Math.max(...margins)).toSatisfy((widest: number) => widest > 0.015 && widest <= 0.02);
    const plain = await balance({ ...SMALL, variants, games: precise.variants[0]!.games });
    expect(precise.variants).toEqual(plain.variants);
  });

  it('gives way to the cap', async () => {
    const { precision, variants } = await balance({ ...SMALL, precision: 0.001, games: 250 });
    expect([precision!.met, variants[0]!.games]).toEqual([false, 250]);
  });
});

it('ranks first the rule that matters, and last the one that cannot', async () => {
  const sensitivity = ['angel.xp_angel.knight.xp', 'knight.hp'];
  const results = await balance({ ...SMALL, angels: 0, games: 1000, sensitivity });
  expect(results.sensitivity).toMatchObject([
    { key: 'knight.hp', rate: 'knight' },
    { key: 'angel.xp_angel.knight.xp', mean: 0 },
  ]);
  expect(results.finding).toMatch(
    /^Of these rules, knight.hp matters most: going from 900 to 990 raises knight/,
  );
});

it(
  'tunes a rate to its aim, and confirms it on games that the search never saw',
  { tags: ['slow'] },
  async () => {
    const options = { ...SMALL, games: 1000 };
    const { variants } = await balance({
      ...options,
      tune: { 'wizard.hp': [100, 2000] },
      aim: { wizard: 0.75 },
    });
    expect(Math.abs(variants[1]!.rates.wizard!.mean! - 0.75)).toBeLessThan(0.04);
    const knights = async (games: number) =>
      (await balance({ ...options, games })).variants[0]!.rates.knight!.mean!;
    expect(variants[0]!.rates.knight!.mean).toBeCloseTo(2 * (await knights(2000)) - (await knights(1000)), 9);
  },
);

it('counts the games of all variants as they are played', async () => {
  const calls: number[][] = [];
  await balance({
    ...SMALL,
    games: 30,
    sweep: { rounds: [1, 2] },
    onProgress: (...call) => calls.push(call),
  });
  expect([calls[0], calls.at(-1)]).toEqual([
    [0, 90],
    [90, 90],
  ]);
});

it('passes on, as an input error, a limit that a game runs into in a worker', async () => {
  const rules = { 'xp.per_level': 1, 'xp.first_level': 1, 'xp.kill': 1_000_000 };
  const failure: unknown = await balance({ ...SMALL, rules }).catch((error: unknown) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(String(failure)).toMatch(/in game \d+, hero \d+ would rise past the limit/);
});

it('searches the whole range for a goal where nothing is random', async () => {
  // No HP near today's 400 wins the Wizard a single duel of level 0.
  const goals = [{ rate: 'wizard', min: 0.5 }];
  const results = await balance({
    setup: 'matchups',
    levels: [0],
    goals,
    tune: { 'wizard.hp': [400, 4000] },
  });
  expect(results.goals![0]!.met).toBe(true);
});
