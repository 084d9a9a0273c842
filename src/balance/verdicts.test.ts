// Small games whose answers are known, held to the verdicts that a designer reads.
import { describe, expect, it } from 'vitest';
import { balance, type BalanceOptions } from '../commands/balance.ts';
import { tournament } from '../commands/tournament.ts';
import type { AnyGameModule, GameModule } from '../loader/game-module.ts';
import { workspace } from '../testing/command.ts';
import { kuhnPoker } from '../testing/small-games.ts';
import type { Turn } from '../turns/bots.ts';
import type { Estimate } from './statistics/intervals.ts';

const run = (game: AnyGameModule | string, options: BalanceOptions = {}) =>
  balance({ game, games: 2000, workers: 1, ...options });

const covers = (truth: number) => (estimate: Estimate) => estimate.low! <= truth && truth <= estimate.high!;

type Rules = Record<string, number>;

/** A game of one move, which a draw from 0 up to 1 decides. */
const lottery = (
  winners: (draw: number, rules: Rules) => number[],
  rules: Rules = {},
): GameModule<{ draw?: number }> => ({
  name: 'lottery',
  seats: 2,
  rules,
  start: () => ({}),
  turn: ({ draw }) => (draw === undefined ? 1 : undefined),
  moves: () => ['draw'],
  apply: (state, _move, { random }) => void (state.draw = random()),
  winners: ({ draw }, context) => winners(draw!, context.rules),
});

/** The first seat wins with the chance that the rule `cost` gives. */
const priced = (chance: (cost: number) => number, cost = 5) =>
  lottery((draw, rules) => [draw < chance(rules.cost!) ? 1 : 2], { cost });

describe('a shared win', () => {
  /** Each seat tosses a coin, and all with the best toss win. */
  const coins: GameModule<number[]> = {
    name: 'coins',
    seats: { min: 2, max: 3 },
    start: () => [],
    turn: (tosses, { seats }) => (tosses.length < seats ? tosses.length + 1 : undefined),
    moves: () => ['toss'],
    apply: (tosses, _move, { random }) => void tosses.push(Math.round(random())),
    winners: (tosses) => tosses.flatMap((toss, at) => (toss === Math.max(...tosses) ? [at + 1] : [])),
  };

  it('is a draw if all seats share it', async () => {
    const { rates, drawn } = (await run(coins)).variants[0]!;
    expect(rates.draw).toSatisfy(covers(1 / 2));
    expect(rates.seat1!.mean! + rates.seat2!.mean! + drawn).toBeCloseTo(1);
  });

  it('is counted and named if only some do', async () => {
    const { variants, finding } = await run(coins, { bots: ['random', 'random', 'random'] });
    expect(variants[0]!.rates.draw).toSatisfy(covers(2 / 8));
    expect(variants[0]!.figures.find(({ table }) => table === 'shared_wins')).toSatisfy(covers(3 / 8));
    expect(finding).toMatch(/3\d(\.\d)?% of the games end in a shared win/);
  });

  it('is not what partners have', async () => {
    const { finding } = await run('koltsina', { games: 20, rules: { teams: 1 } });
    expect(finding).not.toContain('shared');
  });
});

describe('Kuhn poker, whose first seat wins more hands and loses 1/18 a hand,', () => {
  const forScore = { ...kuhnPoker, objective: 'score' } as const;
  const withBonus: typeof kuhnPoker = {
    ...forScore,
    rules: { bonus: { value: -0.5, min: -1, max: 1 } },
    scores: (hand, context) =>
      kuhnPoker.scores!(hand, context).map((score, at) => score + (at ? -1 : 1) * context.rules.bonus!),
  };

  it('has its scores reported, with a warning that they tell otherwise', async () => {
    const { variants, finding } = await run(kuhnPoker, { games: 10_000 });
    expect(variants[0]!.figures.find(({ table }) => table === 'scores')).toSatisfy(covers(-1 / 18));
    expect(finding).toMatch(/strongest is seat 1.* By score the order differs: seat 2 .* objective: 'score'/);
  });

  it('is ranked and spread by its scores if they are the objective', async () => {
    const { variants, finding, goals } = await run(forScore, { games: 10_000, goals: [{ spread: 0.02 }] });
    expect(variants[0]!.rates.seat2).toSatisfy(covers(1 / 18));
    expect(variants[0]!.spread).toSatisfy(covers(2 / 18));
    expect(goals).toMatchObject([{ met: false, unit: 'mean' }]);
    expect(finding).toMatch(/at most 0.02 points.* The strongest is seat 2, with a mean score of 0.0\d ±/);
  });

  it('is tuned by them', async () => {
    const tune = async (aim = {}) =>
      (await run(withBonus, { tune: { bonus: '-1:1' }, aim })).tuning!.rules[0]!.to;
    expect(await tune()).toBeCloseTo(1 / 18, 0.7);
    expect(await tune({ seat1: 0.5 })).toBeCloseTo(0.5 + 1 / 18, 0.7);
  });

  it('rates a bot that wins more hands and less money below its opponent', async () => {
    const botModules = { reckless: () => 'bet' };
    const { ratings, pairs } = await tournament({
      game: forScore,
      botModules,
      bots: ['reckless', 'greedy'],
      games: 6000,
    });
    expect(ratings.map(({ bot, place }) => [bot, place.best])).toEqual([
      ['greedy', 1],
      ['reckless', 2],
    ]);
    expect(pairs[0]!.wins).toBeLessThan(pairs[0]!.losses);
  });

  it('gives a bot that forfeits the lower score of each game', async () => {
    const botModules = { broken: () => 'fold' };
    const { ratings } = await tournament({
      game: forScore,
      botModules,
      bots: ['broken', 'greedy'],
      games: 20,
    });
    expect(ratings[1]).toMatchObject({ bot: 'broken', forfeits: 20 });
    expect(ratings[1]!.score.mean).toBeLessThanOrEqual(-1);
  });
});

describe('a game that is played for the score', () => {
  /** One seat takes the gem for 7 points or the pebble for 2. */
  const pick: GameModule<{ score: number }> = {
    name: 'pick',
    seats: 1,
    objective: 'score',
    rules: { gem: 7 },
    start: () => ({ score: 0 }),
    turn: ({ score }) => (score ? undefined : 1),
    moves: () => ['gem', 'pebble'],
    apply: (state, move, { rules }) => void (state.score = move === 'gem' ? rules.gem! : 2),
    winners: () => [1],
    scores: ({ score }) => [score],
    components: { gem: (_state, move) => move === 'gem' },
  };

  it.each([{ bots: ['first'] }, { bots: ['own'], botModules: { own: ({ moves }: Turn) => moves[0]! } }])(
    'measures a component in points, with $bots',
    async (options) => {
      expect((await run(pick, { games: 50, strength: true, ...options })).strengths![0]!.effect.mean).toBe(5);
    },
  );

  it('needs scores, and an aim to tune a lone seat to', async () => {
    await expect(run({ ...pick, scores: undefined })).rejects.toThrow('needs `scores`');
    await expect(run(pick, { tune: { gem: '1:9' } })).rejects.toThrow('--aim seat1=');
  });
});

describe('a ladder', () => {
  /** Each seat names a move unseen. `beats` lists who beats whom, and any other pair draws. */
  const playAll = (beats: Record<string, string[]>) => {
    const names = Object.keys(beats);
    const game: GameModule<string[], Rules, object> = {
      name: 'showdown',
      seats: 2,
      start: () => [],
      turn: (named) => (named.length < 2 ? named.length + 1 : undefined),
      moves: () => names,
      apply: (named, move) => void named.push(move),
      winners: (named) => [1, 2].filter((seat) => beats[named[seat - 1]!]!.includes(named[2 - seat]!)),
      view: () => ({}),
    };
    return tournament({ game, botModules: Object.fromEntries(names.map((name) => [name, () => name])) });
  };

  it('names the cycle of rock, paper and scissors', async () => {
    const { finding } = await playAll({ rock: ['scissors'], paper: ['rock'], scissors: ['paper'] });
    expect(finding).toBe(
      'No bot is the strongest, since each loses to another. There is a cycle, which no rating can show: ' +
        'rock beats scissors, scissors beats paper and paper beats rock. ' +
        'One of the most lopsided pairs is paper against rock, where paper scores 100.0% ±10.3.',
    );
  });

  it('names a cycle of four, below a bot that beats all', async () => {
    const { finding } = await playAll({ top: ['a', 'b', 'c', 'd'], a: ['b'], b: ['c'], c: ['d'], d: ['a'] });
    expect(finding).toMatch(
      /^top is clearly the strongest.* a beats b, b beats c, c beats d and d beats a\. One of the most lopsided pairs is top against a, where top scores 100\.0% ±[\d.]+\.$/,
    );
  });

  it('says that the leader loses to the runner-up, though there is no cycle', async () => {
    const { finding } = await playAll({ bully: ['a', 'b', 'c'], counter: ['bully'], a: [], b: [], c: [] });
    expect(finding).toMatch(/^bully does best against this field.* mislead where bully meets counter/);
    expect(finding).not.toMatch(/strongest|cycle/);
  });

  it('finds no upset among equal bots', async () => {
    const botModules = Object.fromEntries(Array.from('abcdefghijkl', (name) => [name, () => 'draw']));
    const { finding, pairs } = await tournament({ game: priced(() => 0.5), botModules });
    expect(pairs.filter(({ winner }) => winner !== null)).toEqual([]);
    expect(finding).not.toMatch(/mislead|cycle/);
  });

  it('has no interval at all after one deal', async () => {
    const results = await tournament({ game: 'koltsina', bots: ['first', 'random'], games: 2, workers: 1 });
    expect(JSON.stringify(results)).not.toMatch(/"(low|high)":[^n]/);
  });
});

describe('rivals that are level because nobody wins', () => {
  /** A tenth of the games is decided for each point of `damage`, and the first seat wins 52% of those. */
  const stall = lottery((draw, { damage }) => (draw < damage! / 10 ? [draw < 0.052 * damage! ? 1 : 2] : []), {
    damage: 0,
  });

  it('miss a goal on the spread, with the reason and the rule that ends the stall', async () => {
    const { finding, goals } = await run('duel', { games: 30, goals: [{ spread: '20%' }] });
    expect(goals).toMatchObject([{ met: false, sure: true, drawn: expect.closeTo(1, 0.5) as number }]);
    expect(finding).toMatch(/^The goal is missed: .* most games are drawn.* min_damage ends the stall/);
  });

  it("miss it in League's duels too", async () => {
    const { goals } = await balance({
      setup: 'matchups',
      rounds: 1,
      levels: [10],
      goals: [{ spread: '90%' }],
    });
    expect(goals![0]!.met).toBe(false);
  });

  it('miss it in an arena where nobody dies', async () => {
    const { goals } = await run('league', { games: 50, rounds: 1, angels: 0, goals: [{ spread: '5%' }] });
    expect(goals![0]!.met).toBe(false);
  });

  it('are not the most even point of a sweep', async () => {
    const { finding } = await run(stall, { sweep: { damage: [1, 9] } });
    expect(finding).toContain('The most even variant is damage=9');
  });

  it.each([{}, { goals: [{ spread: '10%' }] }])(
    'are not what tuning settles for, given %j',
    async (options) => {
      const { tuning, goals = [] } = await run(stall, { tune: { damage: '0:10' }, ...options });
      expect(tuning!.rules[0]!.to).toBeGreaterThan(5);
      expect(goals.filter(({ met }) => !met)).toEqual([]);
    },
  );
});

it('offers no change for a percentile of the length that only chance moves', async () => {
  // The rule only stirs the draws, so every value gives lengths from 1 to 100 equally often.
  const stirred: GameModule<{ left: number }> = {
    name: 'stirred',
    seats: 1,
    rules: { stir: { value: 0, max: 50 } },
    start: ({ rules, random }) => ({
      left: 1 + Math.floor(100 * Array.from({ length: 1 + rules.stir! }, random).at(-1)!),
    }),
    turn: ({ left }) => (left > 0 ? 1 : undefined),
    moves: () => ['go'],
    apply: (state) => void (state.left -= 1),
    winners: () => [1],
  };
  for (const seed of [1, 2, 3, 4]) {
    const goals = [{ figure: 'moves.median', max: 30 }];
    const { tuning } = await run(stirred, { seed, games: 50, goals, tune: { stir: '0:50' } });
    expect(tuning!.rules[0]!.to).toBe(0);
  }
});

describe('tuning a cost', () => {
  const step = (cost: number) => (cost <= 5 ? 0.78 : 0.225);
  const tune = { cost: '1:30' };

  it.each([2, 5, 20])('says where the lead flips, and offers no change, from %i', async (today) => {
    const { folder, read } = workspace();
    const { finding, tuning } = await run(priced(step, today), { tune, out: folder });
    expect(finding).toMatch(
      /no value of cost that evens the sides. The lead flips between 5 and 6: seat 1 is/,
    );
    expect(tuning!.rules[0]!.to).toBe(today);
    expect(read('tuned.csv')).toContain(`cost,${today},`);
  });

  it.each([{ aim: { seat1: 0.5 } }, { goals: [{ rate: 'seat1', min: 0.45, max: 0.55 }] }])(
    'says where a rate jumps over %j',
    async (options) => {
      const { finding } = await run(priced(step), { tune, ...options });
      expect(finding).toMatch(/the rate of seat 1 right: it jumps from 7\d.* at 5 to 2\d.* at 6\./);
    },
  );

  it('shows what the change that it rejects would do', async () => {
    const { variants, tuning } = await run(priced(step), { tune });
    expect(tuning!.rejected).toEqual({ cost: 6 });
    expect(variants.at(-1)!.rates.seat1).toSatisfy(covers(step(6)));
  });

  it('offers the value past a flip if that is clearly better', async () => {
    const { tuning } = await run(
      priced((cost) => (cost <= 5 ? 0.9 : 0.4)),
      { tune },
    );
    expect(tuning).toMatchObject({ rules: [{ to: 6 }], flip: { key: 'cost' } });
  });

  it('finds the one even value between two plateaus', async () => {
    const game = priced((cost) => (cost === 17 ? 0.5 : cost < 17 ? 0.8 : 0.2));
    const { tuning } = await run(game, { tune });
    expect([tuning!.rules[0]!.to, tuning!.flip]).toEqual([17, undefined]);
  });

  it(
    'seldom offers a change to a rule without effect, though each candidate has its own luck',
    { tags: ['slow'] },
    async () => {
      const options = { tune, games: 100, bots: ['own'], botModules: { own: () => 'draw' } };
      const offers = [];
      for (let seed = 1; seed <= 8; seed++)
        offers.push(
          (
            await run(
              priced(() => 0.75),
              { ...options, seed },
            )
          ).tuning!.rules[0]!.to,
        );
      expect(offers.filter((cost) => cost !== 5).length).toBeLessThanOrEqual(1);
    },
  );
});

it('gives every figure of a small random experiment an interval with a width', async () => {
  const results = await run('rings', { games: 4, strength: true, variants: { same: {} } });
  const intervals = [...JSON.stringify(results).matchAll(/"low":([-\d][^,]*),"high":([^,}]*)/g)];
  expect(intervals.length).toBeGreaterThan(100);
  expect(intervals.filter(([, low, high]) => low === high).map(([text]) => text)).toEqual([]);
});

it('names the bot that a verdict on seats holds for, and others to try', async () => {
  expect((await run('rings', { games: 4 })).finding).toMatch(
    /This holds for the bot greedy, and other play may differ: try --bots naive or --bots search\.$/,
  );
  expect((await run('rings', { games: 4, bots: ['greedy', 'naive'] })).finding).not.toContain('holds for');
});

describe("a game's own figures", () => {
  /** Each toss ends the game with a chance of 40%. */
  const tossing: GameModule<{ tosses: number; isOver: boolean }> = {
    name: 'tossing',
    seats: 1,
    start: () => ({ tosses: 0, isOver: false }),
    turn: ({ isOver }) => (isOver ? undefined : 1),
    moves: () => ['toss'],
    apply(state, _move, { random }) {
      state.tosses++;
      state.isOver = random() < 0.4;
    },
    winners: () => [1],
    measures: {
      quick: ({ tosses }) => tosses === 1,
      rare: ({ tosses }) => (tosses > 11 ? tosses > 12 : undefined),
      one_or_none: ({ tosses }) => Number(tosses === 1),
      mixed: ({ tosses }) => tosses > 1 && tosses,
    },
  };

  it('include the percentiles and the histogram of its length, which goals can bound', async () => {
    const { variants, goals } = await run(tossing, { games: 5000, goals: [{ figure: 'p95', max: 5 }] });
    const { figures, lengths } = variants[0]!;
    // 1 - 0.6^n of the games take at most n moves: 40%, 64%, 78%, 87%, 92% and 95.3%.
    const [, p5, median, p95] = figures.filter(({ table }) => table === 'game_length');
    expect([p5!.mean, median!.mean]).toEqual([1, 2]);
    expect(p95).toSatisfy(covers(6));
    expect(lengths.moves!.reduce((sum, { games }) => sum + games, 0)).toBe(5000);
    expect(goals).toMatchObject([{ met: false, label: 'the 95th percentile length in moves' }]);
  });

  it('are shares where they are always true or false, however seldom they count', async () => {
    const { variants, goals } = await run(tossing, { goals: [{ figure: 'quick', max: '30%' }] });
    const measures = variants[0]!.figures.filter(({ table }) => table === 'measures');
    expect(measures.map(({ unit }) => unit)).toEqual(['share', 'share', 'mean', 'mean']);
    expect(measures[0]).toSatisfy(covers(0.4));
    expect(goals).toMatchObject([{ met: false, max: 0.3, label: 'the share of games with quick' }]);
  });
});
