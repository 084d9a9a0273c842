import { expect, it, vi } from 'vitest';
import type { GameModule } from '../loader/game-module.ts';
import { tournament, type TournamentOptions } from './tournament.ts';

interface Auction {
  deal: number;
  bids: string[];
}

/** Each seat bids once, and all who bid the most win. */
const auction = (more: Partial<GameModule<Auction>> = {}): GameModule<Auction> => ({
  name: 'auction',
  seats: 2,
  start: ({ random }) => ({ deal: random(), bids: [] }),
  turn: ({ bids }, { seats }) => (bids.length < seats ? bids.length + 1 : undefined),
  moves: () => ['1', '2', '3'],
  apply: ({ bids }, move) => void bids.push(move),
  winners: ({ bids }) => bids.flatMap((bid, at) => (bids.every((other) => other <= bid) ? [at + 1] : [])),
  ...more,
});

const BIDDERS = { low: () => '1', high: () => '3', same: () => '3' };

const tallies = async (options: TournamentOptions) =>
  (await tournament(options)).ratings.map((one) => [one.bot, one.wins, one.draws, one.losses, one.forfeits]);

it.each([2, 3, 4])('takes a game that both bots win for a draw, with %i seats', async (seats) => {
  expect(await tallies({ game: auction({ seats }), botModules: BIDDERS, games: 10 })).toEqual([
    ['high', 10, 10, 0, 0],
    ['same', 10, 10, 0, 0],
    ['low', 0, 0, 20, 0],
  ]);
});

it('takes a game that never ends for a draw, and says so', async () => {
  // A bid of 1 is not taken, so `first` bids for ever when it has the first seat.
  const game = auction({
    turn: ({ bids }) => (bids.length > 0 ? undefined : 1),
    apply: ({ bids }, move) => void bids.push(...[move].filter((bid) => bid !== '1')),
  });
  const { unfinished, finding, pairs } = await tournament({ game, bots: ['first', 'random'], games: 4 });
  expect([unfinished, pairs]).toMatchObject([
    2,
    [{ bots: ['random', 'first'], wins: 2, draws: 2, forfeits: [0, 0] }],
  ]);
  expect(finding).toContain('2 games ended in a draw at the limit of 100,000 moves.');
});

it("ends at an illegal move of the game's own greedy, and blames no bot", async () => {
  const game = auction({ bots: { greedy: () => '4' } });
  await expect(tournament({ game, bots: ['search:16', 'first'] })).rejects.toThrow('greedy cannot play "4"');
});

it('plays every pair of standard bots on the same deals, from both seats', async () => {
  const deals: number[] = [];
  const game = auction({ winners: ({ deal }) => (deals.push(deal), [1]), bots: { greedy: () => '3' } });
  const onProgress = (played: number) => played === 1 && deals.splice(0);
  const { pairs } = await tournament({ game, bots: ['first', 'random', 'greedy'], games: 8, onProgress });
  const different = [...new Set(deals)];
  expect(different).toHaveLength(3);
  expect(deals).toEqual(different.flatMap((deal) => Array<number>(6).fill(deal)));
  expect(pairs.map(({ wins, losses }) => [wins, losses])).toEqual(Array(3).fill([4, 4]));
});

it('has a bot forfeit only the games of its faults', async () => {
  const shy = ({ seat }: { seat: number }) => (seat === 2 ? 'pass' : '3');
  const { ratings, pairs } = await tournament({
    game: auction(),
    botModules: { low: BIDDERS.low, shy },
    games: 10,
  });
  expect(ratings.map(({ forfeits }) => forfeits)).toEqual([0, 5]);
  expect(pairs).toMatchObject([{ bots: ['low', 'shy'], wins: 5, losses: 5, forfeits: [0, 5] }]);
  expect(ratings[1]!.fault).toMatch(
    /^With low in seat 1 and shy in seat 2:\n.*cannot play "pass".*Its moves: 1$/s,
  );
});

it("stops at a fault of the game's own", async () => {
  let isTried = false;
  const game = auction({ winners: () => (isTried ? [7] : []) });
  const onProgress = () => (isTried = true);
  await expect(tournament({ game, botModules: BIDDERS, onProgress })).rejects.toThrow(
    '`winners` must return',
  );
});

it('raises an odd number of games, and says so', async () => {
  const onWarning = vi.fn();
  expect((await tournament({ game: auction(), botModules: BIDDERS, games: 5, onWarning })).games).toBe(6);
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('each pair plays 6 games')]]);
});

it('names a strongest bot only where no other can be first', async () => {
  const findingOf = async (...bots: string[]) =>
    (await tournament({ game: auction(), botModules: BIDDERS, bots })).finding;
  expect(await findingOf('low', 'high')).toMatch(/^high is clearly the strongest/);
  expect(await findingOf('low', 'high', 'same')).toMatch(/^No bot is clearly.*high and same may each be/);
});
