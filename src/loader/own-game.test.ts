import { describe, expect, it } from 'vitest';
import { balance, play, type GameModule } from '../index.ts';
import { checkClause, CLAUSES, type Clause } from '../turns/testing.ts';
import { ownGame } from './own-game.ts';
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

const tryOut = (changes: object) => () => ownGame({ ...HIGH_CARD, ...changes }, 'f').tryOut();

describe('a game module', () => {
  it.each(Object.keys(CLAUSES) as Clause[])('keeps the contract: %s', (clause) => {
    checkClause(ownGame(pig, 'pig').game, clause, { seats: 3, rules: { target: 30 }, games: 1 });
    checkClause(ownGame(HIGH_CARD, 'high').game, clause);
  });

  it('wins 53.47% for the first of two seats that hold at 20 in Pig', () => {
    const place = pigFolder();
    expect(place.pig('balance', '--games', '20000', '--out', 'out').status).toBe(0);
    const { low, high } = place.rates('out').seat1!;
    expect([low! < 0.5347, 0.5347 < high!, high! - low! < 0.015]).toEqual([true, true, true]);
  });

  it('lets search use what a seat sees, and no more', async () => {
    // Calling by one's own card is right 3 times in 4, and a search that saw the other card would always be.
    const { variants } = await balance({ game: HIGH_CARD, bots: ['search:40', 'random'], games: 1000 });
    expect(variants[0]!.rates['search:40']!.mean).toBeCloseTo(0.73, 1);
    const blind = { ...HIGH_CARD, guess: undefined };
    await expect(balance({ game: blind, bots: ['search'] })).rejects.toThrow('add a `guess`');
  });

  it('replays its own report', () => {
    const result = play(
      { seats: [{ bot: 'random' }, { bot: 'search:16' }] },
      { game: pig, rules: { target: 20 } },
    );
    expect(play(result, { game: pig }).text).toBe(result.text);
  });

  it('gives the same results on any workers, from shards, and as an object', async () => {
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

  it('is not merged with shards of another, even if only an import differs', () => {
    const source =
      "import pig from './pig.mjs'; import sides from './die.mjs'; export default { ...pig, measures: { sides } };";
    const place = pigFolder({ 'mine.mjs': source });
    for (const part of ['1', '2']) {
      place.write('die.mjs', `export default () => ${part};`);
      place.sim('balance', '--game', 'mine.mjs', '--games', '10', '--shard', `${part}/2`, '--out', part);
    }
    const { status, stderr } = place.sim('merge', '1', '2', '--out', 'merged');
    expect([status, stderr]).toEqual([2, expect.stringContaining('their game modules or bots differ')]);
  });

  it('is served by rules, schema, check and grade', () => {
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
  const startWith = (more: () => unknown) => ({ start: () => ({ cards: [0, 1], calls: [], more: more() }) });

  it.each([
    [{ moves: undefined }, 'moves: must be a function'],
    [{ mesures: {} }, 'unknown member "mesures"; did you mean "measures"?'],
    [{ rules: { a: { value: 5, max: 3 } } }, 'the rule "a" has the value 5, outside its own range'],
    [startWith(() => Math.random()), 'not from Math.random'],
    [startWith(() => counter++), 'the same seed and moves gave another game'],
    [{ moves: () => [`call ${counter++}`] }, 'the same seed and moves gave another game'],
    [startWith(() => () => 1), 'the state cannot be copied'],
    [startWith(() => new Deck()), 'the state cannot be copied'],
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

  it('has its place, and the seed and moves that replay it, even from a worker', () => {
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

  it('has its place if it is one of syntax', () => {
    const place = pigFolder({ 'pig.mjs': 'export default {\n  name: "pig"\n  seats: 2,\n};' });
    expect(place.pig('bots.yaml')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^.\/pig.mjs:3:3: SyntaxError/) as string,
    });
  });
});
