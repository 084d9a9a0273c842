import { describe, expect, it } from 'vitest';
import type { RunComparison } from '../balance/compare/compare.ts';
import type { Results } from '../balance/results/results.ts';
import { balance, play, tournament, type Bot, type GameModule } from '../index.ts';
import { workspace } from '../testing/command.ts';
import { pigFolder } from './testing.ts';

interface Deal {
  id: number;
  calls: string[];
}

/** Each seat calls once. The view names the deal, so that a bot can tell whether it has met it before. */
const CALLS: GameModule<Deal> = {
  name: 'calls',
  seats: 2,
  rules: { bar: { value: 80, max: 100 } },
  start: ({ random }) => ({ id: random(), calls: [] }),
  turn: ({ calls }) => (calls.length < 2 ? calls.length + 1 : undefined),
  moves: () => ['plain', 'charm', 'spare'],
  apply: ({ calls }, move) => void calls.push(move),
  winners: ({ id, calls }, { rules }) => [
    calls.includes('charm') ? calls.indexOf('charm') + 1 : 100 * id < rules.bar! ? 1 : 2,
  ],
  components: { charm: (_, move) => move === 'charm', spare: (_, move) => move === 'spare' },
};

/** The game, and the deals of the games that have been played with it since its trial. */
function watchDeals(more: Partial<GameModule<Deal>> = {}) {
  const deals: number[] = [];
  const game: GameModule<Deal> = {
    ...CALLS,
    ...more,
    apply(state, move, context) {
      if (state.calls.length === 0) deals.push(state.id);
      CALLS.apply(state, move, context);
    },
  };
  play({ seats: [{}, {}] }, { game });
  deals.length = 0;
  return { game, deals };
}

const plain = () => 'plain';
const charmer: Bot<Deal> = ({ moves, random }) =>
  random() < 0.5 && moves.includes('charm') ? 'charm' : 'plain';

describe('a bot of your own meets no deal twice', () => {
  it('in a tournament, trial games included', async () => {
    const { game, deals } = watchDeals();
    await tournament({ game, botModules: { a: plain, b: plain, c: plain }, games: 20 });
    expect(new Set(deals).size).toBeGreaterThan(60);
    // Every bot has the same trial deals, and passes on the first.
    expect(deals.length - new Set(deals).size).toBe(2);
  });

  it.each([
    ['a sweep', { sweep: { bar: [10, 20] } }],
    ['named variants', { variants: { same: {}, too: {} } }],
    ['sensitivity', { sensitivity: 'bar' }],
    ['tuning', { tune: { bar: [0, 100] as const } }],
    ['strengths', { strength: true }],
  ])('in %s, unless it is paired', async (_, fields) => {
    for (const paired of [false, true]) {
      const { game, deals } = watchDeals();
      await balance({
        game,
        botModules: { charmer },
        bots: ['charmer', 'first'],
        games: 40,
        paired,
        ...fields,
      });
      expect(deals.length).toBeGreaterThan(40);
      expect(new Set(deals).size === deals.length).toBe(!paired);
    }
  });

  it("if the game's module holds it", async () => {
    const { game, deals } = watchDeals({ bots: { plain } });
    await tournament({ game, bots: ['plain', 'first'], games: 20 });
    expect(new Set(deals).size).toBe(deals.length);
  });

  it('and its first answers stand when a slow game is started over', async () => {
    let turns = 0;
    const wait = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    const sly = () => (++turns === 2 ? wait() : turns === 3 ? 'charm' : 'plain');
    const options = { botModules: { sly }, bots: ['sly'], botTimeout: 1, games: 1, rules: { bar: 0 } };
    expect((await balance({ game: CALLS, ...options })).variants[0]!.rates.seat1!.mean).toBe(0);
  });
});

describe('with new deals', () => {
  const options = { game: CALLS, botModules: { charmer }, bots: ['charmer', 'first'] };

  it('the effect of a component is the true one', async () => {
    // The tested seat is the charmer's in half the games, and charms in half of those. It then wins, and else half the time.
    const game = { ...CALLS, bots: { charmer } };
    const { strengths } = await balance({
      game,
      bots: options.bots,
      strength: true,
      games: 4000,
      rules: { bar: 50 },
    });
    const [charm, spare] = strengths!;
    expect([charm!.effect.low! < 0.125, 0.125 < charm!.effect.high!]).toEqual([true, true]);
    expect(charm!.effect.high! - charm!.effect.low!).toBeLessThan(0.05);
    expect(charm!.used).toBeCloseTo(0.25, 1);
    expect(spare).toMatchObject({ name: 'spare', effect: { mean: 0 }, used: 0 });
  });

  it("a variant's seed plays its games again, and its exported game is one of them", async () => {
    const place = workspace();
    const run = { ...options, games: 50, export: 3 };
    const { variants } = await balance({ ...run, sweep: { bar: [30] }, out: place.path('sweep') });
    const alone = await balance({
      ...run,
      rules: { bar: 30 },
      seed: variants[1]!.seed!,
      out: place.path('alone'),
    });
    expect(alone.variants[0]!.rates).toEqual(variants[1]!.rates);
    expect(place.read('alone/game-3.yaml')).toBe(place.read('sweep/game-3-variant-1.yaml'));
  });

  it('pairing is refused where it has no effect', async () => {
    await expect(balance({ game: 'koltsina', paired: true })).rejects.toThrow('paired has no effect');
  });
});

it('a program has a process for each seat that it holds in a game', { tags: ['slow'] }, () => {
  const place = pigFolder({
    'one.py': `import json, sys
seats = set()
for line in sys.stdin:
    seats.add(json.loads(line)["seat"])
    print("roll" if len(seats) == 1 else "peek", flush=True)`,
    'both.yaml': 'seats: [{ bot: one }, { bot: one }, { bot: one }]\nseed: 5',
  });
  const { status, stdout } = place.pig(
    'both.yaml',
    '--bot-program',
    'one=python3 one.py',
    '--set',
    'target=40',
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining('Seat 2: roll')]);
});

describe('a bot that answers the same turn differently', () => {
  const program = (setUp: string, move: string) => `import json, random, sys
${setUp}
for line in sys.stdin:
    turn = json.loads(line)
    print(${move}, flush=True)`;
  const flags = ['--bot-program', 'mine=python3 mine.py', '--bots', 'mine,greedy', '--set', 'target=30'];
  const VERDICT = /This run cannot be reproduced: the bot mine answered the same turn with \S+ and then with/;

  it.each([
    ['by chance of its own', program('', 'random.choice(turn["moves"])')],
    ['by a stream that runs on from game to game', program('random.seed(1)', 'random.choice(turn["moves"])')],
    [
      'by something that differs between its processes',
      program(
        'import os; is_first = not os.path.exists("ran"); open("ran", "w")',
        '"roll" if is_first else "hold"',
      ),
    ],
  ])('%s is named by an experiment and a tournament', { tags: ['slow'] }, (_, source) => {
    for (const command of ['balance', 'tournament']) {
      const place = pigFolder({ 'mine.py': source });
      const { status, stdout } = place.pig(
        command,
        ...flags,
        '--games',
        '20',
        '--workers',
        '1',
        '--out',
        'out',
      );
      const { unreproducible, finding } = JSON.parse(place.read('out/results.json')) as Results;
      expect([status, unreproducible]).toEqual([0, [expect.stringMatching(/^the bot mine answered/)]]);
      for (const text of [stdout, finding, place.read('out/report.html')]) expect(text).toMatch(VERDICT);
    }
  });

  it.each([
    ['is not paired', '', true],
    ['is paired once it takes its chance from the seed', 'random.seed(turn["seed"]) or ', false],
  ])('%s by sim compare, from shards too', { tags: ['slow'] }, (_, seeding, varies) => {
    const place = pigFolder({ 'mine.py': program('', `${seeding}random.choice(turn["moves"])`) });
    const run = ['balance', ...flags, '--games', '70', '--workers', '1'];
    place.pig(...run, '--out', 'whole');
    for (const part of ['1', '2']) place.pig(...run, '--shard', `${part}/2`, '--out', part);
    expect(VERDICT.test(place.sim('merge', '1', '2', '--out', 'merged').stdout)).toBe(varies);
    const { variants } = JSON.parse(
      place.sim('compare', 'whole', 'merged', '--format', 'json').stdout,
    ) as RunComparison;
    expect(variants[0]!.figures.some(({ paired }) => paired)).toBe(!varies);
    expect(place.sim('compare', 'whole', 'merged').stdout).toContain(
      varies ? 'Not paired, since whole and merged cannot be reproduced' : 'Paired, since',
    );
  });

  it('is named if it is a function that counts its games, and not if it remembers only the game in hand', async () => {
    let [games, turns] = [0, 0];
    const botModules: Record<string, Bot> = {
      counter: ({ newGame, moves }) => moves[(games += Number(newGame)) % moves.length]!,
      honest: ({ newGame, moves }) => moves[(turns = newGame ? 0 : turns + 1) % moves.length]!,
    };
    const { unreproducible } = await tournament({ game: 'koltsina', botModules, games: 4 });
    expect(unreproducible).toEqual([expect.stringMatching(/^the bot counter /)]);
  });

  it('is named if a fault of its own does not come again', async () => {
    let turns = 0;
    // Its first turn is in a trial game.
    const flaky = () => (++turns === 2 ? 'fold' : 'plain');
    const { finding } = await tournament({
      game: CALLS,
      botModules: { flaky },
      bots: ['flaky', 'first'],
      games: 4,
    });
    expect(finding).toMatch(
      /^This run cannot be reproduced: the bot flaky forfeited a game that it finished/,
    );
  });
});
