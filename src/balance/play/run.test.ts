import { expect, it } from 'vitest';
import { balance } from '../../commands/balance.ts';
import { measureMargin } from '../statistics/intervals.ts';

const ARENA = { rows: 4, cols: 4, heroes: 8, rounds: 10, workers: 1 };
const KNIGHT_HP = { 'knight.hp': [100, 1000] } as const;

it('reports, after tuning, the games that follow those of the search', async () => {
  const measureKnight = async (options: Parameters<typeof balance>[0]) =>
    (await balance({ ...ARENA, ...options })).variants[0]!.rates.knight!.mean!;
  const first = await measureKnight({ games: 30 });
  // Every game has two knights, so the mean of 60 games lies midway between the means of its halves.
  const second = 2 * (await measureKnight({ games: 60 })) - first;
  expect(second).not.toBeCloseTo(first, 9);
  expect(await measureKnight({ games: 30, tune: KNIGHT_HP })).toBeCloseTo(second, 9);
});

it('leaves a named variant the value that it sets for a tuned rule', async () => {
  const { variants } = await balance({
    ...{ setup: 'matchups', levels: [0], workers: 1, tune: KNIGHT_HP, aim: { knight: 0.1 } },
    variants: { own: { rules: { 'knight.hp': 977 } } },
  });
  const hp = Object.fromEntries(variants.map(({ name, set }) => [name, set['knight.hp']]));
  expect(hp.tuned).toBeLessThan(900);
  expect(hp['own, tuned']).toBe(977);
});

it("meets a goal with room to spare in the search's own games", async () => {
  const games = 300;
  const { tuning, goals } = await balance({
    ...{ ...ARENA, games, tune: KNIGHT_HP },
    goals: [{ rate: 'knight', max: 0.33 }],
  });
  expect(goals![0]!.before!.mean).toBeGreaterThan(0.33);
  const { variants } = await balance({ ...ARENA, games, rules: { 'knight.hp': tuning!.rules[0]!.to } });
  const knight = variants[0]!.rates.knight!;
  expect(knight.mean).toBeLessThan(0.33 - measureMargin(knight)!);
});
