import { expect, it, vi } from 'vitest';
import type { TournamentResults } from '../balance/tournament/standings.ts';
import type { GameModule } from '../loader/game-module.ts';
import { pigFolder } from '../loader/testing.ts';
import { sim, workspace } from '../testing/command.ts';
import { tournament, type TournamentOptions } from './tournament.ts';

const DIES = `import { createInterface } from 'node:readline';
for await (const line of createInterface(process.stdin)) {
  const { view, seed } = JSON.parse(line);
  console.error(seed);
  if (view.total === 13) {
    console.error(process.argv[1]);
    process.exit(1);
  }
  console.log(view.total < 14 ? 'roll' : 'hold');
}`;

it(
  "writes the same bytes on any workers and shards, each bot's first fault among them",
  { tags: ['slow'] },
  () => {
    const { pig, sim, read } = pigFolder({ 'dies.mjs': DIES, 'broken.mjs': 'export default (' });
    const play = (...flags: string[]) =>
      pig(
        'tournament',
        ...['--bots', 'greedy,dies,broken', '--games', '12', '--set', 'target=20', ...flags],
        ...['--bot', 'broken=broken.mjs', '--bot-program', `dies="${process.execPath}" dies.mjs`],
      );
    const readFiles = (out: string) =>
      ['results.json', 'results.csv', 'report.html'].map((name) => read(`${out}/${name}`));

    const { status, stdout } = play('--workers', '1', '--out', 'whole');
    for (const shard of [1, 2]) play('--workers', '2', '--shard', `${shard}/2`, '--out', `part${shard}`);
    sim('merge', 'part2', 'part1', '--out', 'merged');

    expect(status).toBe(0);
    expect(readFiles('merged')).toEqual(readFiles('whole'));
    const { ratings } = JSON.parse(read('whole/results.json')) as TournamentResults;
    expect(ratings.find(({ bot }) => bot === 'dies')!.fault).toMatch(
      /status 1.*stderr:\n +\d+\n.* dies.mjs\n.*seed: \d+/s,
    );
    expect(stdout).toMatch(/broken forfeited \d+ of its 24 games. The first: broken.mjs:.*SyntaxError/);
    expect(read('whole/results.csv')).toMatch(/^bot,elo,.*\nbroken,-\d.*,24,0,0,24,\d+\n$/s);
  },
);

it(
  'waits only in the trial games for a bot that always stalls, whichever module it meets',
  { tags: ['slow'] },
  () => {
    const { pig, read } = pigFolder({ 'loop.mjs': 'export default () => { for (;;); }' });
    const bots = ['--bot', 'loop=loop.mjs', '--bot', 'timid=timid.mjs', '--bot-program', 'mute=sleep 60'];
    pig('tournament', ...bots, '--bot-timeout', '0.5', '--games', '200', '--workers', '1', '--out', 'out');
    const { ratings } = JSON.parse(read('out/results.json')) as TournamentResults;
    expect(ratings.map(({ bot, forfeits }) => [bot, forfeits])).toEqual([
      ['timid', 0],
      ['loop', 300],
      ['mute', 300],
    ]);
    expect(ratings[2]!.fault).toContain('stalled in all 6 trial games');
  },
);

it.each([
  ['--game league --bots first,random', 'has no seats for bots'],
  ['--game quest --bots first,random', 'Quest has only one seat'],
  ['--game duel --bots first', 'a tournament needs two bots or more'],
  ['--game duel --bots first,First', '--bots: "first" is given twice'],
  ['--game duel --bots first,gredy', 'did you mean "greedy"?'],
  ['--game duel --bots first,mine --bot mine=missing.mjs', 'missing.mjs: cannot read'],
])('refuses %s', (flags, message) => {
  const { status, stderr } = sim(['tournament', ...flags.split(' '), '--out', workspace().folder]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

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

/** Each seat owes its debt once a seat has settled. It may pass instead. */
const debts: GameModule<{ passes: number; isSettled: boolean }> = {
  name: 'debts',
  seats: 2,
  objective: 'score',
  start: () => ({ passes: 0, isSettled: false }),
  turn: ({ passes, isSettled }) => (isSettled ? undefined : 1 + (passes % 2)),
  moves: () => ['pass', 'settle'],
  apply(state, move) {
    if (move === 'pass') state.passes++;
    else state.isSettled = true;
  },
  winners: () => [1],
  scores: () => [-3, -5],
};

it('finishes at random a game for the score that never ends, so that stalling cancels no debt', async () => {
  const botModules = { staller: () => 'pass' };
  const { unfinished, ratings, finding } = await tournament({
    game: debts,
    botModules,
    bots: ['first', 'staller'],
    games: 2,
  });
  expect([unfinished, ...ratings.map(({ score }) => score.mean)]).toEqual([2, -4, -4]);
  expect(finding).toContain(
    '2 games reached the limit of 100,000 moves, and scored as random moves finished them.',
  );
});

it('finishes a game that is forfeited with too few moves left to end it', { tags: ['slow'] }, async () => {
  type Ledger = Record<'passes' | 'settled', number>;
  const game: GameModule<Ledger> = {
    name: 'ledger',
    seats: 2,
    objective: 'score',
    moves: () => ['pass', 'settle'],
    start: () => ({ passes: 0, settled: 0 }),
    turn: ({ passes, settled }) => (settled === 20 ? undefined : 1 + (passes % 2)),
    apply(state, move) {
      if (move === 'pass') state.passes++;
      else state.settled++;
    },
    winners: () => [1],
    scores: () => [-3, -5],
  };
  const botModules = { quitter: ({ view }: { view: Ledger }) => (view.passes < 99_990 ? 'pass' : 'quit') };
  const { ratings } = await tournament({ game, botModules, bots: ['first', 'quitter'], games: 2 });
  expect(ratings.map(({ bot, score }) => [bot, score.mean])).toEqual([
    ['first', -3],
    ['quitter', -5],
  ]);
});

it('gives a program time to start, but no more time to think', { tags: ['slow'] }, async () => {
  const botPrograms = {
    starter: 'sleep 0.8; while read turn; do echo 3; done',
    thinker: 'while read turn; do sleep 0.8; echo 3; done',
  };
  expect(await tallies({ game: auction(), botPrograms, botTimeout: 0.4, games: 2 })).toEqual([
    ['starter', 2, 0, 0, 0],
    ['thinker', 0, 0, 2, 2],
  ]);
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
  const findHeadline = async (...bots: string[]) =>
    (await tournament({ game: auction(), botModules: BIDDERS, bots })).finding;
  expect(await findHeadline('low', 'high')).toMatch(/^high is clearly the strongest/);
  expect(await findHeadline('low', 'high', 'same')).toMatch(/^No bot is clearly.*high and same may each be/);
});
