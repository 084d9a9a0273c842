import { expect, it } from 'vitest';
import { balance } from '../../commands/balance.ts';
import { buildDifferenceTable, buildRateTable } from './tables.ts';

it('keeps the seats together when a variant has more of them', async () => {
  const variants = { three: { bots: ['first', 'first', 'first'] } };
  const results = await balance({ game: 'koltsina', games: 2, workers: 1, variants });
  expect(buildRateTable(results, results.variants).header).toEqual([
    'variant',
    'seat 1',
    'seat 2',
    'seat 3',
    'draw',
    'spread',
  ]);
});

it('shows no draws for a game of one seat, whose results still have them', async () => {
  const results = await balance({ game: 'quest', games: 2, workers: 1, sweep: { goal_level: [2] } });
  expect(results.variants[0]!.rates.draw).toMatchObject({ mean: 0 });
  expect(buildRateTable(results, results.variants).header).toEqual([
    'variant',
    'warrior + sorcerer + paladin',
  ]);
  expect(buildDifferenceTable(results).header).toEqual(['variant', 'warrior + sorcerer + paladin']);
});
