// A user's program: it calls every export of the library, and prints what they give.
import { readFileSync } from 'node:fs';
import * as library from 'league-sim';

const { balance, check, grade, InputError, parse, play, print, simulate, tournament } = library;
/** @type {(name: string) => string} */
const read = (name) => readFileSync(name, 'utf8');

/** @param {() => unknown} call */
function faultOf(call) {
  try {
    return call();
  } catch (error) {
    return error instanceof InputError && { place: error.place, reason: typeof error.reason };
  }
}

const input = parse(read('in/wizard-and-rogue.in'), { name: 'mine', stage: 1 });
const files = { '_monsters.txt': read('_monsters.txt'), '_cards.txt': read('_cards.txt') };
const onWarning = () => undefined;
const onProgress = () => undefined;

/** @type {object | undefined} */
let firstTurn;
const played = play(
  { game: 'koltsina', seats: [{ bot: 'mine' }, { bot: 'mine' }] },
  {
    seed: 5,
    rules: { rounds: 1 },
    bots: {
      mine({ seat, view, moves, random }) {
        firstTurn ??= { seat, view, moves, draw: random() };
        return String(moves[0]);
      },
    },
  },
);

const results = {
  exports: Object.fromEntries(Object.entries(library).map(([name, value]) => [name, typeof value])),
  parse: input,
  print: print(input),
  simulate: simulate(input, { rules: { 'knight.hp': 800 }, explain: true }),
  fault: faultOf(() => parse('1 x', { name: 'mine' })),
  firstTurn,
  replay: play(played).scores,
  sideFiles: play(read('duel.yaml'), { files, onWarning }).winners,
  check: await check('in/skirmish.in', 'res/skirmish.out', { compare: 'exact', update: false, onWarning }),
  grade: await grade({
    submissions: ['class/ana'],
    inputs: 'suite/in',
    expected: 'suite/res',
    out: '.graded',
    sandbox: false,
    run: 'sh main.sh {input} {output}',
    buildTimeout: 60,
    shard: { index: 1, count: 1 },
    onProgress,
  }),
  balance: (await balance({ file: 'duels.yaml', rules: { 'knight.hp': 800 }, onProgress })).variants[0]
    ?.rates,
  tournament: Object.keys(
    await tournament({ game: 'koltsina', bots: ['random', 'first'], games: 2 }),
  ).includes('ratings'),
};
console.log(JSON.stringify(results));
