import { assert, expect } from 'vitest';
import type { Format, Game } from '../core/game.ts';
import { Random } from '../core/random.ts';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { memoryHost } from '../testing/host.ts';
import { createRandomPolicy, listStandardBots } from './bots.ts';
import { IllegalMove, type TurnGame } from './contract.ts';
import { isTurnGame } from './descriptor.ts';
import { createGameStream, createSeatStream, listLegalTexts, seatName, setUpMatch } from './match.ts';
import type { GameReport } from './report.ts';

/** Plays a scenario as `sim run` does. */
export const playText = (
  game: Game,
  text: string,
  { format = 'text', files }: { format?: Format; files?: Record<string, string> } = {},
) => game.run({ name: 'game.yaml', text }, { format, settings: [], options: {} }, memoryHost(files));

export const playJson = (game: Game, text: string) =>
  JSON.parse(playText(game, text, { format: 'json' })) as GameReport;

export interface ContractCase {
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
  readonly game: TurnGame;
  readonly setup: unknown;
  readonly seats: number;
  readonly seed: number;
  readonly report: (seats: object[], format: Format) => string;
}

const MOST_MOVES = 50_000;
/** The costly clauses look at every one of a game's first states, and then at one in this many. */
const STRIDE = 17;
const MOST_MOVES_TRIED = 40;
const NONSENSE = ['', '?', 'constructor', '__proto__', '0', '-1 -1', ':+'];

/** Plays at random, and stops to show the state before each move. */
function* walk(game: TurnGame, state: unknown, random: Random) {
  for (let moves = 0; game.turn(state) !== undefined; moves++) {
    if (moves === MOST_MOVES) expect.fail(`the game goes on after ${MOST_MOVES} moves`);
    yield moves;
    game.apply(state, random.pick(game.legalMoves(state)));
  }
}

function* someStates({ game, setup, seed }: Subject) {
  const state = game.start(setup, createGameStream(seed));
  for (const moves of walk(game, state, new Random(seed)))
    if (moves < 3 || (moves + seed) % STRIDE === 0) yield state;
}

function snapshot(game: TurnGame, state: unknown) {
  const seat = game.turn(state);
  return JSON.stringify([seat, game.details(state), seat === undefined ? [] : listLegalTexts(game, state)]);
}

function playedOn(game: TurnGame, state: unknown, moves: number) {
  for (const played of walk(game, state, new Random(0))) if (played === moves) break;
  return snapshot(game, state);
}

/** The text as the game prints that move, or undefined if it refuses it. */
function reprinted(game: TurnGame, state: unknown, text: string) {
  try {
    return game.print(state, game.parse(state, text));
  } catch (error) {
    if (error instanceof IllegalMove) return undefined;
    throw error;
  }
}

const listSeats = ({ seats }: Subject) => [...Array(seats).keys()];

export const CLAUSES = {
  'every listed move applies, and survives print and parse'(subject: Subject) {
    const { game, seed } = subject;
    for (const state of someStates(subject)) {
      const texts = listLegalTexts(game, state);
      expect(texts).not.toEqual([]);
      expect(texts).toEqual([...new Set(texts)]);
      expect(texts.map((text) => reprinted(game, state, text))).toEqual(texts);
      const moves = new Random(seed).shuffle([...game.legalMoves(state)]).slice(0, MOST_MOVES_TRIED);
      for (const move of moves) {
        const [listed, parsed] = [move, game.parse(state, game.print(state, move))].map((same) => {
          const copy = game.guess(state, game.turn(state)!, new Random(1));
          game.apply(copy, same);
          return snapshot(game, copy);
        });
        expect(parsed).toBe(listed);
      }
    }
  },

  'a move that is not listed is refused, and changes nothing'(subject: Subject) {
    const { game } = subject;
    const seen = new Set(NONSENSE);
    const untouched = someStates(subject);
    for (const state of someStates(subject)) {
      const legal = listLegalTexts(game, state);
      // Moves that were legal earlier are well formed, so they get past the notation and reach the rules.
      for (const text of [...NONSENSE, ...[...seen].slice(-MOST_MOVES_TRIED)])
        expect([undefined, ...legal]).toContain(reprinted(game, state, text));
      expect(snapshot(game, state)).toBe(snapshot(game, untouched.next().value));
      for (const text of legal) seen.add(text);
    }
  },

  'games end, with a known reason and a result for each seat'({ game, setup, seed, seats }: Subject) {
    const state = game.start(setup, createGameStream(seed));
    for (const moves of walk(game, state, new Random(seed))) {
      const worth = game.evaluate?.(state, moves % seats) ?? 0;
      if (!(worth >= 0 && worth <= 1)) expect.fail(`a worth of ${worth}`);
      if (game.outcome(state)) expect.fail('an outcome before the end');
    }
    const { end, results, scores = results } = game.outcome(state)!;
    expect(game.ends).toContain(end);
    expect([results.length, scores.length]).toEqual([seats, seats]);
  },

  'cards are conserved'({ game, setup, seed, seats }: Subject) {
    const state = game.start(setup, createGameStream(seed));
    const listCards = (counted: unknown) => game.cards(counted).toSorted().join();
    const atStart = listCards(state);
    for (const moves of walk(game, state, new Random(seed))) {
      expect(listCards(state)).toBe(atStart);
      if (moves % STRIDE === 0)
        expect(listCards(game.guess(state, moves % seats, new Random(moves)))).toBe(atStart);
    }
    expect(listCards(state)).toBe(atStart);
  },

  'a guess keeps what the seat sees'(subject: Subject) {
    const { game } = subject;
    for (const state of someStates(subject)) {
      for (const seat of listSeats(subject)) {
        const guess = game.guess(state, seat, new Random(1));
        expect([game.turn(guess), game.view(guess, seat)]).toEqual([
          game.turn(state),
          game.view(state, seat),
        ]);
        if (seat === game.turn(state))
          expect(listLegalTexts(game, guess)).toEqual(listLegalTexts(game, state));
      }
    }
  },

  'a guess does not depend on what the seat cannot see'(subject: Subject) {
    const { game } = subject;
    for (const state of someStates(subject)) {
      for (const seat of listSeats(subject)) {
        // To this seat the other world looks the same, so equal draws must make equal guesses, future dice too.
        const otherWorld = game.guess(state, seat, new Random(1));
        const [one, other] = [state, otherWorld].map((world) => {
          const guess = game.guess(world, seat, new Random(2));
          return [snapshot(game, guess), playedOn(game, guess, 60)];
        });
        expect(other).toEqual(one);
      }
    }
  },

  "a bot's draws and guesses never disturb the game"({ game, setup, seed }: Subject) {
    const story: string[] = [];
    const watched = game.start(setup, createGameStream(seed), (line) => story.push(line));
    const alone = game.start(setup, createGameStream(seed));
    const greedy = game.greedy?.(setup) ?? createRandomPolicy(game);
    const twin = walk(game, alone, new Random(seed));
    for (const moves of walk(game, watched, new Random(seed))) {
      twin.next();
      if (moves % STRIDE !== 0) continue;
      const [seat, lines] = [game.turn(watched)!, story.length];
      playedOn(game, game.guess(watched, seat, new Random(moves)), 60);
      expect(listLegalTexts(game, watched)).toContain(
        game.print(watched, greedy(watched, createSeatStream(seed, seat))),
      );
      expect([snapshot(game, watched), story.length]).toEqual([snapshot(game, alone), lines]);
    }
    twin.next();
    expect(snapshot(game, watched)).toBe(snapshot(game, alone));
  },

  'the moves of a report replay its game exactly'(subject: Subject) {
    const names = listStandardBots(subject.game).map(({ name }) => (name === 'search' ? 'search:3' : name));
    const bots = listSeats(subject).map((seat) => ({ bot: names[(subject.seed + seat) % names.length] }));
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
export function checkClause(game: Game, clause: Clause, trial: ContractCase = {}) {
  assert(isTurnGame(game));
  const { turns } = game;
  const { options = {}, files, games = 4 } = trial;
  const settings = toSettings(trial.rules);
  const rules = turns.rules.forRun({ settings, options, host: memoryHost(files) }).resolve(settings);
  const { seats = turns.seats(rules).min } = trial;
  const names = Array.from({ length: seats }, (_, seat) => seatName(seat));
  const config = { rules, options: turns.options.parse(options), seats: names, placeOf: () => undefined };
  const setup = setUpMatch(turns, config, memoryHost(files));
  for (let seed = 1; seed <= games; seed++) {
    const report = (players: object[], format: Format) => {
      const scenario = { game: game.name, seed, rules: trial.rules, ...options, seats: players };
      return playText(game, JSON.stringify(scenario), { format, files });
    };
    CLAUSES[clause]({ game: turns, setup, seats, seed, report });
  }
}

/** Throws unless a game keeps the whole contract. */
export function checkContract(game: Game, trial?: ContractCase) {
  for (const clause of Object.keys(CLAUSES)) checkClause(game, clause as Clause, trial);
}
