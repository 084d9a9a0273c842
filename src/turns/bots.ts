import { toId } from '../core/content.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import type { Random } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { quote, unknown } from '../core/wording.ts';
import type { Content, Policy, TurnGame } from './contract.ts';
import { CodeFault, formatSomeMoves, listLegalTexts, readMove } from './match.ts';
import { search } from './search/search.ts';

/** All that a bot is told when it must move. */
export interface Turn<View = Readonly<Record<string, unknown>>, Rules = RuleValues, Sheets = Content> {
  /** From 1. */
  readonly seat: number;
  /** What the seat may see, in the game's own fields. */
  readonly view: View;
  /** The legal moves, in the game's notation and move order. */
  readonly moves: readonly string[];
  /** Every key of the game's rule table. */
  readonly rules: Rules;
  /** The rows of each sheet of a game of your own, under these rules. Empty in any other game. */
  readonly content: Sheets;
  /** Whether this is the first time in a game that the bot moves for this seat. */
  readonly newGame: boolean;
  /** Draws from 0 up to 1, from the seat's own seeded stream. */
  readonly random: () => number;
}

/** Returns the move to play, in the game's notation. */
export type BotFunction<View = Readonly<Record<string, unknown>>, Rules = RuleValues, Sheets = Content> = (
  turn: Turn<View, Rules, Sheets>,
) => string;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A bot knows its game's view and rules, and its caller does not.
export type AnyBotFunction = BotFunction<any, any, any>;

/** What a bot may know of the games that it is to play. */
export interface MatchInfo {
  readonly rules: RuleValues;
  /** One for each seat. */
  readonly names: readonly string[];
  /** Set when a scenario is played. Returns that scenario's text, with all the moves made so far. */
  readonly scenarioSoFar?: () => string;
  /** How many earlier seats of each game the same bot holds. Default: none. */
  readonly earlierSeats?: number;
  /** Wraps each turn of a user's bot: it calls `choose`, and returns the answer to play. */
  readonly ask?: (bot: string, turn: Turn, choose: (turn: Turn) => unknown) => unknown;
}

export interface Bot {
  readonly name: string;
  /** True if a user wrote it, and false for what is built in. */
  readonly isOwn?: boolean;
  /** True if the bot may remember earlier games, and so would know the cards and dice of a repeated deal. */
  readonly mayRemember?: boolean;
  /** A bot that searches is hundreds of times slower than the others. */
  readonly searches?: boolean;
  policy(game: TurnGame, setup: unknown, match: MatchInfo): Policy;
  /** Wraps each game of an experiment in which the bot has a seat. It may call `playGame` a second time. */
  watch?<Played>(playGame: () => Played): Played;
  /** Answers a turn a second time, for the repeat check, which passes all of one seat's turns of a game in order. */
  answerAgain?(turn: Turn): unknown;
  close?(): Promise<void>;
}

/** Counts the seats before `seat` that the same bot holds. `bots` has the bot of each seat. */
export const countEarlierSeats = (bots: readonly (Bot | undefined)[], seat: number): number =>
  bots.slice(0, seat).filter((bot) => bot === bots[seat]).length;

/** The bot that asks the person at the terminal, which only `sim run` has. */
export const HUMAN = 'human';

const DEFAULT_ITERATIONS = 100;
const ITERATIONS = { kind: 'whole', min: 1, max: 100_000 } as const;

export const createRandomPolicy =
  (game: TurnGame): Policy =>
  (state, random) =>
    random.pick(game.legalMoves(state));

const createSearchBot = (name: string, iterations: number): Bot => ({
  name,
  searches: true,
  policy: (game, setup) => search(game, game.greedy?.(setup), iterations),
});

export const listStandardBots = (game: TurnGame): Bot[] => [
  { name: 'first', policy: () => (state) => game.legalMoves(state)[0] },
  { name: 'random', policy: () => createRandomPolicy(game) },
  ...(['naive', 'greedy'] as const).flatMap((name) =>
    game[name] ? { name, policy: (_: TurnGame, setup: unknown) => game[name]!(setup) } : [],
  ),
  createSearchBot('search', DEFAULT_ITERATIONS),
];

export const BOT_CHOICES =
  'first, random, greedy, naive (in some games), search, or search:N for N iterations a move';

/** Finds a bot by its name, or makes `search:N`. Of bots with the same name, the first in the list is taken. */
export function findBot(text: string, place: Place | undefined, bots: readonly Bot[]): Bot {
  const name = text.trim().toLowerCase();
  const bot = bots.find((candidate) => candidate.name.toLowerCase() === name);
  if (bot) return bot;
  const budget = /^search\s*:(.*)$/.exec(name)?.[1];
  if (budget === undefined) {
    const names = bots.map((known) => known.name);
    if (name === HUMAN)
      throw new InputError('a person can play only in "sim run", of a scenario file', place);
    const hint = /[\\/]|\.(m?js|py)$/.test(name)
      ? '; a bot of your own gets its name from --bot or --bot-program'
      : '';
    throw new InputError(unknown('bot', text, names) + hint, place);
  }
  const iterations = readNumber({ text: budget, place }, "search's number of iterations", ITERATIONS);
  return createSearchBot(`search:${iterations}`, iterations);
}

/** Refuses names of bots or factions that would be ambiguous, since each also labels a rate and is typed in lists. */
export function checkNames(kind: 'bot' | 'faction', names: readonly string[], place?: Place): void {
  for (const [at, name] of names.entries()) {
    const refuse = (reason: string): never => {
      throw new InputError(`a ${kind} cannot be called ${quote(name)}: ${reason}`, place);
    };
    if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]*(?<! )$/u.test(name))
      refuse('use letters, digits, spaces, dots, - and _');
    if (/^(draw|seat ?\d+)$/i.test(name) || (kind === 'bot' && toId(name) === HUMAN))
      refuse('that name has another meaning');
    if (names.findIndex((other) => toId(other) === toId(name)) < at) refuse('another one is');
  }
}

function refuseNonMove(
  game: TurnGame,
  state: unknown,
  answer: unknown,
  who: string,
  blame: (reason: string) => CodeFault,
): void {
  if (answer === undefined)
    throw blame(`${who} returned no move. Legal moves: ${formatSomeMoves(listLegalTexts(game, state))}`);
  if (!(answer instanceof Promise)) return;
  // A rejection that nothing handles would end the process.
  answer.catch(() => undefined);
  throw blame(`${who} must answer at once, not with a promise`);
}

/**
 * Makes a bot of a user's function, which sees only its turn and answers with a move's text. `place` is where the
 * function comes from, and `advice` is added to the message that refuses an answer.
 */
export const createOwnBot = (
  name: string,
  choose: (turn: Turn) => unknown,
  place?: Place,
  advice = '',
): Bot => ({
  name,
  isOwn: true,
  mayRemember: true,
  answerAgain: choose,
  policy(game, setup, match) {
    const who = `the bot ${name}`;
    const rules = Object.freeze({ ...match.rules });
    const content = game.content?.(setup) ?? {};
    let stream: Random | undefined;
    return (state, random) => {
      const seat = game.turn(state)!;
      const view = structuredClone(game.view(state, seat)) as Turn['view'];
      const moves = listLegalTexts(game, state);
      // Each seat of each game has a stream of its own.
      const newGame = random !== stream;
      stream = random;
      const turn = { seat: seat + 1, view, moves, rules, content, newGame, random: () => random.fraction() };
      const answer = match.ask ? match.ask(name, turn, choose) : choose(turn);
      const blame = (reason: string): CodeFault => new CodeFault(reason, place, seat);
      refuseNonMove(game, state, answer, who, blame);
      try {
        return readMove(game, state, String(answer), who);
      } catch (error) {
        throw error instanceof InputError && !(error instanceof CodeFault)
          ? blame(error.reason + advice)
          : error;
      }
    };
  },
});

/** Makes a bot that throws the same fault on each of its turns. */
export const createBrokenBot = (name: string, { reason, place }: InputError): Bot =>
  createOwnBot(name, ({ seat }) => {
    throw new CodeFault(reason, place, seat - 1);
  });
