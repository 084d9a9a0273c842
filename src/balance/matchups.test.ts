// Games with factions whose matchups are known, held to what a designer reads.
import { describe, expect, it } from 'vitest';
import { balance, type BalanceOptions } from '../commands/balance.ts';
import { play } from '../commands/play.ts';
import { tournament } from '../commands/tournament.ts';
import type { AnyGameModule, GameModule } from '../loader/game-module.ts';
import { workspace } from '../testing/command.ts';
import { compareRuns } from './compare/compare.ts';
import { readRun, type SavedRun } from './compare/saved-run.ts';
import { buildEquilibriumTable } from './report/rival-tables.ts';
import type { VariantResult } from './results/results.ts';
import type { Estimate } from './statistics/intervals.ts';

const run = (game: AnyGameModule | string, options: BalanceOptions = {}) =>
  balance({ game, games: 1200, workers: 1, ...options });

const covers = (truth: number) => (estimate: Estimate) => estimate.low! <= truth && truth <= estimate.high!;
const findCell = ({ figures }: VariantResult, table: string, row: string, column?: string) =>
  figures.find((one) => one.table === table && one.row === row && (column ?? one.column) === one.column)!;

/** One draw decides. A faction's chance to win is its power over that of all at the table, unless the game is drawn. */
const herds: GameModule<{ winner?: number }> = {
  name: 'herds',
  seats: { min: 1, max: 4 },
  factions: ['ox', 'elk', 'ram'],
  rules: { ox: { value: 30, min: 1 }, elk: { value: 10, min: 1 }, ram: { value: 10, min: 1 }, draws: 0 },
  start: () => ({}),
  turn: ({ winner }) => (winner === undefined ? 1 : undefined),
  moves: () => ['fight'],
  apply(state, _move, { rules, factions, random }) {
    const powers = factions.map((name) => rules[name]!);
    let draw = random() * powers.reduce((sum, power) => sum + power);
    state.winner = 100 * random() < rules.draws! ? 0 : 1 + powers.findIndex((power) => (draw -= power) < 0);
  },
  winners: ({ winner }) => (winner ? [winner] : []),
};

/** Each faction beats the next, round the circle. */
const cycle: GameModule<{ winner?: number }> = {
  ...herds,
  seats: 2,
  apply(state, _move, { factions }) {
    const [first, second] = factions.map((name) => herds.factions!.indexOf(name));
    state.winner = (first! + 1) % 3 === second ? 1 : 2;
  },
};

const firstWins: typeof herds = { ...herds, apply: (state) => void (state.winner = 1) };

describe('an experiment with factions', () => {
  it('makes them the rivals, and reports the seats beside them', async () => {
    const [{ rates, spread, seats }] = (await run(herds)).variants as [VariantResult];
    expect([seats, Object.keys(rates)]).toEqual([2, ['ox', 'elk', 'ram', 'seat1', 'seat2', 'draw']]);
    expect(spread!.ranking[0]).toBe('ox');
    expect(rates.ox).toSatisfy(covers(3 / 4));
    expect(rates.seat1).toSatisfy(covers(1 / 2));
  });

  it('counts a draw as half, and names the faction that dominates', async () => {
    const { variants, finding } = await run(herds, { rules: { draws: 20, ram: 2 } });
    expect(findCell(variants[0]!, 'matchups', 'ox', 'elk')).toSatisfy(covers(0.8 * 0.75 + 0.1));
    expect(findCell(variants[0]!, 'matchups', 'elk', 'ox')).toSatisfy(covers(0.8 * 0.25 + 0.1));
    expect(variants[0]!.equilibrium).toMatchObject({ dominant: 'ox', neverPicked: ['elk', 'ram'] });
    expect(finding).toMatch(/lopsided pairs? is ox against ram, where ox scores 8\d\.\d% ±/);
    expect(finding).toContain(
      'Since ox beats every other side, players who choose well would pick nothing else.',
    );
  });

  it('shows a cycle that even rates hide', async () => {
    const { variants, finding, goals } = await run(cycle, { goals: [{ spread: '1%' }, { matchup: '60%' }] });
    expect(goals).toMatchObject([{ met: true }, { met: false, sure: true, estimate: { mean: 1 } }]);
    expect(Object.values(variants[0]!.equilibrium!.mix).map(({ mean }) => mean)).toEqual([
      0.3333, 0.3333, 0.3333,
    ]);
    expect(finding).toContain('No side dominates, and players who choose well would pick each of them.');
  });

  it('claims nothing of factions that are equal', async () => {
    const results = await run(herds, { rules: { ox: 10 } });
    const { variants, finding } = results;
    expect(variants[0]!.equilibrium).toMatchObject({ dominant: null, neverPicked: [] });
    expect(finding).toContain('No side clearly beats another');
    expect(finding).not.toContain('choose well');
    expect(buildEquilibriumTable(results, variants[0]!)).toBeUndefined();
  });

  it('tells of a seat that wins every game, although the factions are even', async () => {
    const { finding } = await run(firstWins, { games: 60 });
    expect(finding).toMatch(/^No faction is clearly ahead/);
    expect(finding).toMatch(/The other rates are 100\.0% ±\S+ for seat 1 and 0\.0% ±\S+ for seat 2\./);
  });

  it('names the cycle of a variant that has the most even rates', async () => {
    const game: typeof herds = {
      ...herds,
      apply: (state, move, context) => (context.rules.ox === 1 ? cycle : herds).apply(state, move, context),
    };
    const { finding } = await run(game, { games: 300, sweep: { ox: [1, 90] } });
    expect(finding).toMatch(
      /^The most even variant is ox=1, .* But with ox=1, one of the most lopsided .* 100\.0%/,
    );
  });

  it('takes any names that no rate has, and keeps their letter case', async () => {
    const { finding } = await run(
      { ...herds, factions: ['human', 'elk'], rules: { human: 9, elk: 1, draws: 0 } },
      { games: 200 },
    );
    expect(finding).toContain('Head to head, human scores');
    await expect(run({ ...cycle, factions: ['Seat 1', 'elk'] })).rejects.toThrow('has another meaning');
  });

  it('shows no figure for a name that a variant lacks, even one that every object has', async () => {
    const { path, read } = workspace();
    const game = { ...cycle, factions: ['constructor', 'elk'] };
    await run(game, { games: 20, variants: { other: { rules: { ox: 2 } } }, out: path('out') });
    expect(read('out/report.html')).not.toContain('NaN');
  });

  it('has no verdict on a pair that never met', async () => {
    const { variants, goals } = await run(herds, { games: 1, goals: [{ matchup: '100%' }] });
    expect(variants[0]!.equilibrium).toBeUndefined();
    expect(goals).toMatchObject([{ met: false, estimate: { mean: null } }]);
  });

  it('gives each bot each faction equally often', async () => {
    const { rates } = (await run(cycle, { bots: ['first', 'random'], games: 24 })).variants[0]!;
    expect([rates.first!.mean, rates.random!.mean, rates.seat1!.mean]).toEqual([0.5, 0.5, 0.5]);
  });

  it('compares leads in a game that is played for the score', async () => {
    const scores: GameModule['scores'] = (_, { factions, rules }) => factions.map((name) => rules[name]!);
    const { variants, goals } = await run(
      { ...herds, objective: 'score', scores },
      { goals: [{ matchup: 15 }] },
    );
    expect(findCell(variants[0]!, 'matchups', 'ram', 'ox').mean).toBe(-20);
    expect(goals).toMatchObject([{ met: false, unit: 'mean', estimate: { mean: 20 } }]);
  });

  it('compares pairs at a table of three, where two losers have drawn, and offers no equilibrium', async () => {
    const [variant] = (await run(herds, { seats: 3 })).variants as [VariantResult];
    expect(findCell(variant, 'matchups', 'ox', 'elk')).toSatisfy(covers(3 / 5 + 1 / 5 / 2));
    expect(findCell(variant, 'fair_share', 'ox')).toSatisfy(covers((3 / 5) * 3));
    expect(variant.equilibrium).toBeUndefined();
  });
});

describe('a goal on the matchups', () => {
  it('is tuned for, with a small change', async () => {
    const { goals, tuning } = await run(herds, {
      games: 3000,
      goals: [{ matchup: '65%' }],
      tune: { ox: '1:40' },
    });
    expect(goals).toMatchObject([{ met: true }]);
    // Ox scores 65% at a power of 18.6, and is even at 10.
    expect(tuning!.rules[0]!.to).toSatisfy((power: number) => power > 10 && power <= 18);
  });

  it('is not met by drawing most games', async () => {
    const { goals } = await run(herds, { rules: { draws: 90 }, goals: [{ matchup: '60%' }] });
    expect(goals![0]!.estimate.mean).toBeLessThan(0.6);
    expect(goals![0]!.met).toBe(false);
  });

  it("bounds League's duels, and leaves the names of its older figures as they were", async () => {
    const goals = [
      { matchup: '70%' },
      { figure: 'knight.rogue', max: 1 },
      { figure: 'matchups.knight.rogue', max: 1 },
    ];
    expect((await balance({ setup: 'matchups', goals })).goals).toMatchObject([
      { met: false, sure: true, figure: 'matchup' },
      { figure: 'wins_by_opponent.knight.rogue' },
      { figure: 'matchups.knight.rogue' },
    ]);
  });

  it.each([
    [{ game: 'koltsina', goals: [{ matchup: '60%' }] }, 'this variant has no matchups'],
    [{ game: herds, goals: [{ matchup: '40%' }] }, 'one of two rivals always scores at least 50%'],
    [{ game: herds, goals: [{ matchup: '60%', max: '70%' }] }, 'leave max out'],
  ])('is refused where it cannot hold: %#', (options, reason) =>
    expect(balance(options)).rejects.toThrow(reason),
  );
});

describe('the number of seats', () => {
  const plain = { ...herds, factions: undefined };
  /** The first seat has twice the chance of each other. */
  const tilted: AnyGameModule = {
    ...plain,
    apply: (state: { winner: number }, _move, { seats, random }) =>
      void (state.winner = Math.max(1, Math.floor(random() * (seats + 1)))),
  };

  it('can be swept, and each seat is then judged against its fair share', async () => {
    const { variants, finding } = await run(tilted, { sweep: { seats: [2, 4] } });
    expect(findCell(variants[1]!, 'fair_share', 'seat1')).toSatisfy(covers((2 / 3) * 2));
    expect(findCell(variants[2]!, 'fair_share', 'seat1')).toSatisfy(covers((2 / 5) * 4));
    expect(finding).toMatch(
      /^The side furthest from its fair share is seat 1 with seats=4: it wins 1\.\d\d ±/,
    );
    expect(finding).not.toMatch(/lowers|most even|No variant/);
  });

  it('leaves the variants with the same seats to be compared by their rates', async () => {
    const { finding } = await run(herds, { variants: { three: { seats: 3 }, weak: { rules: { ox: 5 } } } });
    expect(finding).toMatch(/With 2 seats: The largest change comes from weak, which lowers/);
  });

  it('draws the fair shares of a sweep, since every rate falls as seats are added', async () => {
    const { folder, read } = workspace();
    await run(tilted, { games: 60, sweep: { seats: [2, 4] }, out: folder });
    expect(read('report.html')).toContain('Fair shares by seats');
  });

  it('is judged for the seats too, where factions are the rivals', async () => {
    const { finding } = await run(firstWins, { games: 120, sweep: { seats: [2, 3] } });
    expect(finding).toMatch(/^The side furthest from its fair share is seat 1 with seats=3: it wins 3\.00 ±/);
  });

  it('finds nobody off a fair share in few games, and names the seats that it judged', async () => {
    const even = { ...herds, rules: { ...herds.rules, ox: 10 } };
    const { finding, variants } = await run(even, { games: 4, sweep: { seats: [3, 4] } });
    expect(finding).toMatch(/^With 3 or 4 seats, no side is clearly off its fair share\./);
    const winless = variants[2]!.figures.filter(({ table, mean }) => table === 'fair_share' && mean === 0);
    expect(winless.length).toBeGreaterThan(0);
    for (const share of winless) expect(share).toSatisfy(covers(1));
  });

  it("leaves a seat's bare name to its rate in a goal", async () => {
    const game = {
      ...tilted,
      scores: (_: unknown, { seats }: { seats: number }) => Array<number>(seats).fill(1),
    };
    const { goals } = await run(game, { games: 2, seats: 3, goals: [{ figure: 'seat1', max: 1 }] });
    expect(goals).toMatchObject([{ figure: 'rates.seat1.rate' }]);
  });

  it('is noted when two runs that differ in it are compared', async () => {
    const { path } = workspace();
    for (const seats of [2, 3]) await run(tilted, { games: 2, seats, out: path(String(seats)) });
    const compare = (...runs: [string, string]) =>
      compareRuns(...(runs.map((name) => readRun(path(name), () => undefined)) as [SavedRun, SavedRun]))
        .notes;
    expect(compare('2', '3')).toEqual([expect.stringContaining('The number of seats differs')]);
    expect(compare('3', '3')).toEqual([]);
  });

  it('is 1 only if that is asked for', async () => {
    expect((await run(tilted, { games: 2 })).variants[0]!.seats).toBe(2);
    expect((await run(tilted, { games: 2, seats: 1 })).variants[0]!.seats).toBe(1);
  });

  it.each([
    [{ seats: 5 }, 'herds takes 1 to 4 seats under these rules, not 5'],
    [{ seats: 2, bots: ['first', 'random', 'first'] }, '3 bots do not fit in 2 seats'],
  ])('is refused if it does not fit: %j', (options, reason) =>
    expect(run(tilted, options)).rejects.toThrow(reason),
  );
});

describe('a scenario with factions', () => {
  const seat = (...factions: (string | undefined)[]) =>
    factions.map((faction) => ({ faction, bot: 'first' }));

  it('plays each seat as the faction named, in any letter case, and replays from its report', () => {
    const report = play({ seats: seat('Elk', 'ox') }, { game: cycle });
    expect(report).toMatchObject({ winners: [2], seats: [{ faction: 'elk' }, { faction: 'ox' }] });
    expect(report.text).toContain('Seat 1 plays elk and Seat 2 plays ox.');
  });

  it.each([
    [seat('ox', undefined), 'Seat 2 needs a faction'],
    [seat('ox', 'elc'), 'unknown faction "elc"; did you mean "elk"?'],
  ])('refuses a missing or an unknown faction', (seats, reason) => {
    expect(() => play({ seats }, { game: cycle })).toThrow(reason);
  });

  it('refuses a faction in a game that has none', () => {
    expect(() => play({ game: 'koltsina', seats: seat('ox', 'ox') })).toThrow('this game has no factions');
  });
});

it('a tournament gives both bots of a pair the same factions', async () => {
  const { pairs } = await tournament({ game: cycle, bots: ['first', 'random'], games: 12, workers: 1 });
  expect(pairs).toMatchObject([{ wins: 6, losses: 6 }]);
});

it("Five Rings' decks give the same bytes on any workers and shards", { tags: ['slow'] }, () => {
  const place = workspace({
    'poor.csv': 'id,count\nplain,20\nfootsoldier,20\n',
    'e.yaml': 'game: rings\ngames: 60\nfactions: { Poor: poor.csv, full: standard, twin: standard }\n',
  });
  const sim = (line: string) => {
    const { status, stdout, stderr } = place.sim(...line.split(' '));
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const flags = 'balance e.yaml --export 3 --set twin.plain.count=1';
  expect(sim(`${flags} --workers 1 --out whole`)).toMatch(/^Poor +\d\.\d% ±[\d.]+ +\d\.\d% ±/m);
  for (const shard of [1, 2]) sim(`${flags} --workers 2 --shard ${shard}/2 --out part${shard}`);
  sim('merge part1 part2 --out merged');
  expect(place.read('merged/results.json')).toBe(place.read('whole/results.json'));
  expect(sim('whole/game-3.yaml')).toMatch(/^Seat 1 plays \w+ and Seat 2 plays \w+\.$/m);
});
