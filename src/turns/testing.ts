import { expect } from 'vitest';
import type { Format, Game } from '../core/game.ts';
import { Random } from '../core/random.ts';
import { settingsOf, type RuleValues } from '../core/rule-table.ts';
import { memoryHost } from '../testing/host.ts';
import { BOTS } from './bots.ts';
import { IllegalMove, type AnyPosition, type AnyTable } from './contract.ts';
import type { TurnDescriptor } from './describe.ts';
import { botStream, gameStream } from './match.ts';
import type { GameReport } from './report.ts';
import { seatName, setTable } from './seating.ts';
import { legalTexts } from './written-move.ts';

/** Plays a scenario as `sim run` does. */
export const playText = (
  game: Game,
  text: string,
  { format = 'text', files }: { format?: Format; files?: Record<string, string> } = {},
) => game.run({ name: 'game.yaml', text }, { format, settings: [] }, memoryHost(files));

export const playJson = (game: Game, text: string) =>
  JSON.parse(playText(game, text, { format: 'json' })) as GameReport;

export interface Trial {
  /** Default: the fewest. */
  readonly seats?: number;
  readonly rules?: RuleValues;
  readonly options?: Record<string, unknown>;
  readonly files?: Record<string, string>;
  /** How many games each clause is tried on. */
  readonly games?: number;
}

/** One seeded game to try a clause on. */
interface Subject {
  readonly table: AnyTable;
  readonly seats: number;
  readonly seed: number;
  readonly report: (seats: object[], format: Format) => string;
}

const MOST_MOVES = 50_000;
/** The costly clauses look at every one of a game's first positions, and then at one in this many. */
const STRIDE = 17;
const MOST_MOVES_TRIED = 40;
const NONSENSE = ['', '?', 'constructor', '__proto__', '0', '-1 -1', ':+'];

/** Plays at random, and shows the position before each move and at the end. */
function* walk(position: AnyPosition, random: Random) {
  for (let moves = 0; position.seat !== undefined; moves++) {
    if (moves === MOST_MOVES) expect.fail(`the game goes on after ${MOST_MOVES} moves`);
    yield moves;
    position.apply(random.pick(position.legalMoves()));
  }
}

function* somePositions({ table, seed }: Subject) {
  const position = table.start(gameStream(seed));
  for (const moves of walk(position, new Random(seed)))
    if (moves < 3 || (moves + seed) % STRIDE === 0) yield position;
}

const snapshot = (position: AnyPosition) =>
  JSON.stringify([
    position.seat,
    position.details(),
    position.seat === undefined ? [] : legalTexts(position),
  ]);

function playedOn(position: AnyPosition, moves: number) {
  for (const played of walk(position, new Random(0))) if (played === moves) break;
  return snapshot(position);
}

function isRefused(position: AnyPosition, text: string) {
  try {
    position.parse(text);
    return false;
  } catch (error) {
    if (error instanceof IllegalMove) return true;
    throw error;
  }
}

const seatsOf = ({ seats }: Subject) => [...Array(seats).keys()];

export const CLAUSES = {
  'every listed move applies, and survives print and parse'(subject: Subject) {
    for (const position of somePositions(subject)) {
      const texts = legalTexts(position);
      expect(texts).not.toEqual([]);
      expect(texts).toEqual([...new Set(texts)]);
      expect(texts.map((text) => position.print(position.parse(text)))).toEqual(texts);
      const moves = new Random(subject.seed).shuffle([...position.legalMoves()]).slice(0, MOST_MOVES_TRIED);
      for (const move of moves) {
        const [listed, parsed] = [move, position.parse(position.print(move))].map((same) => {
          const copy = position.guess(position.seat!, new Random(1));
          copy.apply(same);
          return snapshot(copy);
        });
        expect(parsed).toBe(listed);
      }
    }
  },

  'a move that is not listed is refused, and changes nothing'(subject: Subject) {
    const seen = new Set(NONSENSE);
    const untouched = somePositions(subject);
    for (const position of somePositions(subject)) {
      const legal = legalTexts(position);
      // Moves that were legal earlier are well formed, so they get past the notation and reach the rules.
      for (const text of [...NONSENSE, ...[...seen].slice(-MOST_MOVES_TRIED)])
        if (!isRefused(position, text)) expect(legal).toContain(position.print(position.parse(text)));
      expect(snapshot(position)).toBe(snapshot(untouched.next().value!));
      for (const text of legal) seen.add(text);
    }
  },

  'games end, with a known reason and a result for each seat'({ table, seed, seats }: Subject) {
    const position = table.start(gameStream(seed));
    for (const moves of walk(position, new Random(seed))) {
      const prospect = position.prospect(moves % seats);
      if (!(prospect >= 0 && prospect <= 1)) expect.fail(`a prospect of ${prospect}`);
      if (position.outcome()) expect.fail('an outcome before the end');
    }
    const { end, results, scores = results } = position.outcome()!;
    expect(table.ends).toContain(end);
    expect([results.length, scores.length]).toEqual([seats, seats]);
  },

  'cards are conserved'({ table, seed, seats }: Subject) {
    const position = table.start(gameStream(seed));
    const census = (counted: AnyPosition) => counted.cards().toSorted().join();
    const atStart = census(position);
    for (const moves of walk(position, new Random(seed))) {
      expect(census(position)).toBe(atStart);
      if (moves % STRIDE === 0)
        expect(census(position.guess(moves % seats, new Random(moves)))).toBe(atStart);
    }
    expect(census(position)).toBe(atStart);
  },

  'a guess keeps what the seat sees'(subject: Subject) {
    for (const position of somePositions(subject)) {
      for (const seat of seatsOf(subject)) {
        const guess = position.guess(seat, new Random(1));
        expect([guess.seat, guess.view(seat)]).toEqual([position.seat, position.view(seat)]);
        if (seat === position.seat) expect(legalTexts(guess)).toEqual(legalTexts(position));
      }
    }
  },

  'a guess does not depend on what the seat cannot see'(subject: Subject) {
    for (const position of somePositions(subject)) {
      for (const seat of seatsOf(subject)) {
        // To this seat the other world looks the same, so equal draws must make equal guesses, future dice too.
        const otherWorld = position.guess(seat, new Random(1));
        const [one, other] = [position, otherWorld].map((world) => {
          const guess = world.guess(seat, new Random(2));
          return [snapshot(guess), playedOn(guess, 60)];
        });
        expect(other).toEqual(one);
      }
    }
  },

  "a bot's draws and guesses never disturb the game"(subject: Subject) {
    const { table, seed } = subject;
    const story: string[] = [];
    const [watched, alone] = [
      table.start(gameStream(seed), (line) => story.push(line)),
      table.start(gameStream(seed)),
    ];
    const twin = walk(alone, new Random(seed));
    for (const moves of walk(watched, new Random(seed))) {
      twin.next();
      if (moves % STRIDE !== 0) continue;
      const [seat, lines] = [watched.seat!, story.length];
      playedOn(watched.guess(seat, new Random(moves)), 60);
      expect(legalTexts(watched)).toContain(
        watched.print(table.greedy(seat, botStream(seed, seat))(watched)),
      );
      expect([snapshot(watched), story.length]).toEqual([snapshot(alone), lines]);
    }
    twin.next();
    expect(snapshot(watched)).toBe(snapshot(alone));
  },

  'the moves of a report replay its game exactly'(subject: Subject) {
    const names = BOTS.map(({ name }) => (name === 'search' ? 'search:3' : name));
    const bots = seatsOf(subject).map((seat) => ({ bot: names[(subject.seed + seat) % names.length] }));
    const original = JSON.parse(subject.report(bots, 'json')) as GameReport;
    const scripts = original.seats.map(({ moves }) => ({ moves }));
    const replay = JSON.parse(subject.report(scripts, 'json')) as GameReport;
    expect(replay).toEqual({
      ...original,
      seats: original.seats.map((seat) => ({ ...seat, bot: undefined })),
    });
    expect(subject.report(scripts, 'text')).toBe(subject.report(bots, 'text'));
  },
};

export type Clause = keyof typeof CLAUSES;

/** Throws unless a game keeps one clause of the contract. */
export function checkClause(game: TurnDescriptor, clause: Clause, trial: Trial = {}) {
  const { turns } = game;
  const { options = {}, files, games = 4 } = trial;
  const rules = turns.rules.resolve(settingsOf(trial.rules));
  const { seats = turns.seats(rules).min } = trial;
  const names = Array.from({ length: seats }, (_, seat) => seatName(seat));
  const order = { rules, options: turns.options.parse(options), seats: names, placeOf: () => undefined };
  const table = setTable(turns, order, memoryHost(files));
  for (let seed = 1; seed <= games; seed++) {
    const report = (players: object[], format: Format) => {
      const scenario = { game: game.name, seed, rules: trial.rules, ...options, seats: players };
      return playText(game, JSON.stringify(scenario), { format, files });
    };
    CLAUSES[clause]({ table, seats, seed, report });
  }
}

/** Throws unless a game keeps the whole contract. */
export function checkContract(game: TurnDescriptor, trial?: Trial) {
  for (const clause of Object.keys(CLAUSES)) checkClause(game, clause as Clause, trial);
}

/** Prepares an experiment, whose games can then be averaged by `table/row/column`. */
export function experimentOf(game: Game, options: object = {}, rules: RuleValues = {}) {
  const design = game.experiments;
  const variant = {
    rules: game.rules.resolve(settingsOf(rules)),
    options: design.options.parse(options),
    placeOf: (option: string) => ({ file: option }),
  };
  const experiment = design.prepare(variant, memoryHost());
  const names = experiment.measures.map(({ table, row, column }) => `${table}/${row}/${column}`);

  function means(first: number, last = first) {
    const sums = names.map(() => ({ amount: 0, base: 0 }));
    const add = (measure: number, amount: number, base: number) => {
      sums[measure]!.amount += amount;
      sums[measure]!.base += base;
    };
    for (let number = first; number <= last; number++) experiment.play(1, number, { add });
    return Object.fromEntries(sums.map(({ amount, base }, at) => [names[at]!, amount / base]));
  }
  return { experiment, means };
}
