import { describe, expect, it } from 'vitest';
import { balance, play, type Bot, type GameModule } from '../index.ts';
import { checkClause, CLAUSES, type Clause } from '../turns/testing.ts';
import type { GameContext } from './game-module.ts';
import { loadOwnGame } from './own-game.ts';
import { pig, pigFolder } from './testing.ts';

interface Hands {
  cards: number[];
  calls: string[];
}

/** Each of two seats holds a secret card, and says whether it is the higher. Whoever is right wins. */
const HIGH_CARD: GameModule<Hands, object, { card: number; calls: string[] }> = {
  name: 'high card',
  seats: 2,
  start: ({ random }) => ({ cards: [random(), random()], calls: [] }),
  turn: ({ calls }) => (calls.length < 2 ? calls.length + 1 : undefined),
  moves: () => ['higher', 'lower'],
  apply: ({ calls }, move) => void calls.push(move),
  winners: ({ cards, calls }) =>
    [1, 2].filter((seat) => (calls[seat - 1] === 'higher') === cards[seat - 1]! > cards[2 - seat]!),
  view: ({ cards, calls }, seat) => ({ card: cards[seat - 1]!, calls }),
  guess: ({ cards }, seat, { random }) => void (cards[2 - seat] = random()),
};

const tryOut = (changes: object) => () => loadOwnGame({ ...HIGH_CARD, ...changes }, 'f').tryOut();

describe('a game module', () => {
  it.each(Object.keys(CLAUSES) as Clause[])('keeps the contract: %s', (clause) => {
    checkClause(loadOwnGame(pig, 'pig').game, clause, { seats: 3, rules: { target: 30 }, games: 1 });
    checkClause(loadOwnGame(HIGH_CARD, 'high').game, clause);
  });

  it('wins 53.47% for the first of two seats that hold at 20 in Pig', { tags: ['slow'] }, () => {
    const place = pigFolder();
    expect(place.pig('balance', '--games', '20000', '--out', 'out').status).toBe(0);
    const { low, high } = place.rates('out').seat1!;
    expect([low! < 0.5347, 0.5347 < high!, high! - low! < 0.015]).toEqual([true, true, true]);
  });

  it('lets search use what a seat sees, and no more', async () => {
    // Calling by one's own card is right 3 times in 4, and a search that saw the other card would always be.
    // It wins only where the random seat is wrong too, which is half of the time.
    const { variants } = await balance({ game: HIGH_CARD, bots: ['search:40', 'random'], games: 1000 });
    expect(variants[0]!.rates['search:40']!.mean).toBeCloseTo(3 / 8, 1);
    const blind = { ...HIGH_CARD, guess: undefined };
    await expect(balance({ game: blind, bots: ['search'] })).rejects.toThrow('add a `guess`');
  });

  it('is lost, not drawn, by a lone seat that does not win', () => {
    const game = {
      ...HIGH_CARD,
      seats: 1,
      turn: ({ calls }: Hands) => (calls.length > 0 ? null : 1),
      winners: () => [],
    };
    expect(play({ seats: [{ bot: 'first' }] }, { game })).toMatchObject({
      end: 'loss',
      seats: [{ result: 'loss' }],
    });
  });

  it('takes scripted moves that are bare numbers', () => {
    const game = { ...HIGH_CARD, moves: () => ['1', '12'] };
    const { seats } = play('seats: [{ moves: [12] }, { moves: [1] }]', { game });
    expect(seats.map(({ moves }) => moves)).toEqual([['12'], ['1']]);
  });

  it('has numbers for rules in TypeScript, and bots that know its view', () => {
    const game: GameModule<{ left: number }> = {
      name: "Nim's end",
      seats: 2,
      rules: { sticks: 3 },
      start: ({ rules }) => ({ left: rules.sticks! }),
      turn: ({ left }) => (left > 0 ? 1 : null),
      moves: () => ['1', '2', '3'],
      apply: (state, move) => void (state.left -= Number(move)),
      winners: () => [1],
    };
    const all: Bot<{ left: number }> = ({ view }) => String(view.left);
    expect(play({ seats: [{ bot: 'all' }, {}] }, { game, bots: { all } }).seats[0]!.moves).toEqual(['3']);
  });

  it('replays its own report', () => {
    const result = play(
      { seats: [{ bot: 'random' }, { bot: 'search:16' }] },
      { game: pig, rules: { target: 20 } },
    );
    expect(play(result, { game: pig }).text).toBe(result.text);
  });

  it('gives the same results on any workers, from shards, and as an object', { tags: ['slow'] }, async () => {
    const place = pigFolder();
    const args = ['balance', '--games', '300', '--sweep', 'target=20,30', '--export', '2'];
    place.pig(...args, '--workers', '1', '--out', 'one');
    place.pig(...args, '--workers', '3', '--out', 'three');
    for (const part of ['1', '2']) place.pig(...args, '--shard', `${part}/2`, '--out', part);
    expect(place.sim('merge', '1', '2', '--out', 'merged').status).toBe(0);
    await balance({
      game: pig,
      games: 300,
      sweep: { target: [20, 30] },
      export: 2,
      out: place.path('object'),
    });
    for (const out of ['three', 'merged', 'object'])
      for (const file of ['results.json', 'report.html', 'game-2.yaml'])
        expect(place.read(`${out}/${file}`)).toBe(place.read(`one/${file}`));
  });

  it('is not merged with shards of another, even if only an import differs', { tags: ['slow'] }, () => {
    const source =
      "import pig from './pig.mjs'; import sides from './die.mjs'; export default { ...pig, measures: { sides } };";
    const place = pigFolder({ 'mine.mjs': source });
    for (const part of ['1', '2']) {
      place.write('die.mjs', `export default () => ${part};`);
      place.sim('balance', '--game', 'mine.mjs', '--games', '10', '--shard', `${part}/2`, '--out', part);
    }
    const { status, stderr } = place.sim('merge', '1', '2', '--out', 'merged');
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('their game modules, sheets or bots differ'),
    ]);
  });

  it('is served by rules, schema, check and grade', { tags: ['slow'] }, () => {
    const place = pigFolder({ 'in/a.yaml': 'seats: [{ bot: random }, { bot: first }]' });
    expect(place.pig('rules').stdout).toContain('target,100,The score that wins');
    expect(place.pig('schema', 'scenario').stdout).toContain('"head_start"');
    expect(place.pig('check', 'in', 'class/ana', '--update').stdout).toContain('1 updated');
    expect(place.pig('check', 'in', 'class/ana', '--set', 'target=50').status).toBe(1);
    place.write('res/a.out', place.read('class/ana/a.out'));
    const suite = ['--inputs', 'in', '--expected', 'res', '--set', 'target=100'];
    expect(place.pig('grade', 'class/ana', ...suite, '--out', 'out').stdout).toContain('1 / 1');
  });

  it.each([
    ['run', 'game: ./pig.mjs\nseats: []'],
    ['balance', 'game: ./pig.mjs'],
  ])('is never loaded by a file of sim %s', (command, text) => {
    const place = pigFolder({ 'f.yaml': text, 'pig.mjs': 'console.log("loaded")' });
    const { status, stdout, stderr } = place.sim(
      command,
      'f.yaml',
      ...(command === 'run' ? [] : ['--out', 'out']),
    );
    expect([status, stdout, stderr]).toEqual([
      2,
      '',
      expect.stringMatching(/^f.yaml:1:7: .*--game .\/pig.mjs/),
    ]);
  });
});

describe("a module's fault", () => {
  let counter = 0;
  class Deck {
    cards = [];
  }
  const shared = { cards: [0, 1], calls: [] };
  const loop: unknown[] = [];
  loop.push(loop);
  const startWith = (more: () => unknown) => ({ start: () => ({ cards: [0, 1], calls: [], more: more() }) });

  it.each([
    [{ moves: undefined }, 'moves: must be a function'],
    [{ mesures: {} }, 'unknown member "mesures"; did you mean "measures"?'],
    [{ bots: { draw: () => 'higher' } }, 'a bot cannot be called "draw"'],
    [{ bots: { 'a,b': () => 'higher' } }, 'a bot cannot be called "a,b"'],
    [{ rules: { a: { value: 5, max: 3 } } }, 'the rule "a" has the value 5, outside its own range'],
    [startWith(() => Math.random()), 'not from Math.random'],
    [startWith(() => counter++), 'the same seed and moves gave another game'],
    [{ moves: () => [`call ${counter++}`] }, 'the same seed and moves gave another game'],
    [
      startWith(() => () => 1),
      'the state cannot be copied, so it is not plain data: state.more is a function',
    ],
    [startWith(() => new Map([['a', [new Deck()]]])), 'state.more.a.0 is an instance of Deck'],
    [startWith(() => loop), 'state.more.0 refers back to what holds it'],
    [{ start: () => shared }, '`start` must build all of the state afresh'],
    [{ view: ({ cards }: Hands) => cards.splice(0) }, '`view` changed the state'],
    [{ moves: ({ cards }: Hands) => (cards.push(1), ['higher']) }, '`moves` changed the state'],
    [{ evaluate: ({ cards }: Hands) => cards.pop() }, '`evaluate` changed the state'],
    [{ rules: { fast: true } }, 'the rule "fast" is true; write a switch as { value: 1, max: 1 }'],
    [{ rules: { size: { min: 1 } } }, 'the rule "size" cannot be read: value is missing'],
    [{ rules: { size: { valeu: 1 } } }, 'unknown field "valeu"; did you mean "value"?'],
    [{ rules: { size: [1, 2] } }, 'value must be a number or text, not a list'],
    [
      { rules: { first: 1 }, turn: (_: Hands, { rules }: GameContext) => Number(rules.frist) },
      'not NaN\nBefore that, it read the unknown rule "frist"; did you mean "first"?',
    ],
    [{ moves: () => [] }, 'it is the turn of seat 1, but it has no moves'],
    [{ moves: () => [1, 2] }, '`moves` must return a list of strings, not [ 1, 2 ]'],
    [{ turn: (): number => 0 }, '`turn` must return a seat from 1 to 2'],
    [{ winners: () => 1 }, '`winners` must return a list of seats'],
    [
      { turn: (): number => 1, view: undefined, guess: undefined },
      'the game never ends: it still goes on after 100,000 moves',
    ],
    [{ apply: (state: Hands) => ({ ...state, calls: ['a', 'b'] }) }, '`apply` must change it in place'],
    [{ guess: ({ cards }: Hands) => void cards.fill(0) }, '`guess` changed what seat 1 can see'],
  ])('is named before any work: %#', (changes, message) => {
    expect(tryOut(changes)).toThrow(message);
  });

  it.each([
    ['an object with no prototype', startWith(() => Object.create(null))],
    [
      'the rules in the state',
      { rules: { a: 1 }, start: ({ rules }: GameContext) => ({ cards: [0, 1], calls: [], rules }) },
    ],
    ['a rule that may be absent', { moves: (_: Hands, { rules }: GameContext) => [String(rules.call ?? 1)] }],
    [
      'a member of its own with a like name',
      {
        tiles: ['a'],
        moves(this: { tiles: string[] }) {
          return this.tiles;
        },
      },
    ],
  ])('is not %s', (_, changes) => {
    expect(tryOut(changes)).not.toThrow();
  });

  it('has its place, and the seed and moves that replay it, even from a worker', { tags: ['slow'] }, () => {
    const place = pigFolder({
      'rare.mjs': `import pig from './pig.mjs';
export default { ...pig, apply(state, move, context) {
  if (context.rules.target === 9 && state.seat === 2) state.lost.pig = 1;
  pig.apply(state, move, context);
} };`,
    });
    const game = ['--game', 'rare.mjs', '--set', 'target=9'];
    const { status, stderr } = place.sim('balance', ...game, '--out', 'out');
    const [, seed, moves] = /\nThe game's seed: (\d+)\. Its moves: (.*)/.exec(stderr)!;
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^rare.mjs:3:\d+: in game \d+, `apply` threw TypeError/),
    ]);
    place.write('again.yaml', `seed: ${seed!}\nseats: [{ bot: greedy }, { bot: greedy }]`);
    expect(place.sim('again.yaml', ...game).stderr).toContain(`Its moves: ${moves!}\n`);
  });

  const broken = 'export default {\n  name: "pig"\n  seats: 2,\n};';

  it.each([
    ['pig.mjs:3:3', { 'pig.mjs': broken }],
    ['my parts/b.mjs:3:3', { 'pig.mjs': 'export * from "./my parts/b.mjs";', 'my parts/b.mjs': broken }],
    ['b.cjs:2:5', { 'pig.mjs': 'import "./b.cjs";', 'b.cjs': '\nlet 1;' }],
    ['pig.mjs:1:10', { 'pig.mjs': 'import { die } from "./b.mjs";', 'b.mjs': 'export const dice = 2;' }],
  ])('has its place if it is one of syntax: %s', (place, files) => {
    const { status, stderr } = pigFolder(files).pig('bots.yaml');
    expect([status, stderr.split(': SyntaxError')[0]]).toEqual([2, place]);
  });

  it('is looked for without running the module again', () => {
    const source = 'import fs from "node:fs";\nfs.appendFileSync("runs", "x");\nJSON.parse("{");';
    const place = pigFolder({ 'pig.mjs': source });
    expect(place.pig('bots.yaml').stderr).toMatch(/^pig.mjs:3:6: loading it threw SyntaxError/);
    expect(place.read('runs')).toBe('x');
  });
});
