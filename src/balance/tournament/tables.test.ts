import { expect, it } from 'vitest';
import { tournament } from '../../commands/tournament.ts';
import { koltsina } from '../../games/koltsina/game.ts';
import { withoutInterval } from '../statistics/intervals.ts';
import { formatSummary } from './report.ts';
import { buildMatchupGrid } from './tables.ts';

const play = () =>
  tournament({ game: 'koltsina', bots: ['first', 'random', 'greedy'], games: 8, workers: 1 });

it('rounds opposite cells so that they add up to 100', async () => {
  const results = await play();
  const pair = { ...results.pairs[0]!, score: withoutInterval(5 / 8), opponentScore: withoutInterval(3 / 8) };
  const [upper, lower] = buildMatchupGrid({ ...results, pairs: [pair] }).cells;
  expect([upper![1]!.score, lower![0]!.score]).toEqual(['63%', '37%']);
});

it('prints the matchups of a few bots, and no column of zeros', async () => {
  const summary = formatSummary(koltsina, await play(), 'out');
  expect(summary).toMatch(/Matchups\n.*\n(\w+( +\d+% ±\d+){2}\n){3}/);
  expect(summary).not.toContain('forfeits');
});
