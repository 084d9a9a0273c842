import { expect, it } from 'vitest';
import { balance } from '../../commands/balance.ts';
import { workspace } from '../../testing/command.ts';
import { buildDifferenceTable, buildRateTable } from './tables.ts';

it('keeps the seats together when a variant has more of them', async () => {
  const variants = { three: { bots: ['first', 'first', 'first'] } };
  const results = await balance({ game: 'koltsina', games: 2, workers: 1, variants });
  expect(buildRateTable(results, results.variants).header).toEqual([
    'variant',
    'seat 1',
    'seat 2',
    'seat 3',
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

it('leaves correlations and what says nothing out of the summary, and keeps them in the page', () => {
  const { sim, read } = workspace();
  const { stdout } = sim('balance', '--game', 'rings', '--games', '10', '--workers', '1', '--out', 'out');
  expect(stdout).toMatch(/^Cards\n +played\n/m);
  expect(stdout).not.toMatch(/"won"|End reasons| draw /);
  expect(stdout).toMatch(/^moves .* from \d+ [▁-█ ]+ to \d+\+?$/m);
  expect(read('out/report.html')).toMatch(/End reasons.*>won<.*only a correlation/);
});
