import { InputError, type Place } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { unknown } from '../core/wording.ts';
import type { Policy, TurnGame } from './contract.ts';
import { createRandomPolicy, search } from './search.ts';
import type { Turn } from './turn.ts';

/** What a bot may know of the games that it is to play. */
export interface Match {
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
  policy(game: TurnGame, setup: unknown, match: Match): Policy;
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
export function botNamed(text: string, place: Place | undefined, bots: readonly Bot[]): Bot {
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
