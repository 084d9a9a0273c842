import { InputError, type Place } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { unknown } from '../core/wording.ts';
import type { Policy, TurnGame } from './contract.ts';
import { randomPolicy, search } from './search.ts';

/** What a bot may know of the games that it is to play. */
export interface Match {
  readonly rules: RuleValues;
  /** One a seat. */
  readonly names: readonly string[];
  /** Where one scenario is played: that scenario with all the moves made so far. */
  readonly scenarioSoFar?: () => string;
}

export interface Bot {
  readonly name: string;
  /** Whether a user wrote it. */
  readonly isOwn?: boolean;
  /** A bot that searches is hundreds of times slower than the others. */
  readonly searches?: boolean;
  policy(game: TurnGame, setup: unknown, match: Match): Policy;
  /** Stands around each game of an experiment in which it has a seat, and may have that played again. */
  watch?<Played>(playGame: () => Played): Played;
  close?(): Promise<void>;
}

/** Plays a game under the watch of the bots that have a seat in it. */
export const watched = <Played>(bots: readonly Bot[], playGame: () => Played): Played =>
  bots.reduce((play, bot) => (bot.watch ? () => bot.watch!(play) : play), playGame)();

/** The bot that asks the person at the terminal, which only `sim run` has. */
export const HUMAN = 'human';

const DEFAULT_ITERATIONS = 100;
const ITERATIONS = { kind: 'whole', min: 1, max: 100_000 } as const;

const searchBot = (name: string, iterations: number): Bot => ({
  name,
  searches: true,
  policy: (game, setup) => search(game, game.greedy?.(setup), iterations),
});

export const standardBots = (game: TurnGame): Bot[] => [
  { name: 'first', policy: () => (state) => game.legalMoves(state)[0] },
  { name: 'random', policy: () => randomPolicy(game) },
  ...(['naive', 'greedy'] as const).flatMap((name) =>
    game[name] ? { name, policy: (_: TurnGame, setup: unknown) => game[name]!(setup) } : [],
  ),
  searchBot('search', DEFAULT_ITERATIONS),
];

export const BOT_CHOICES =
  'first, random, greedy, naive (in some games), search, or search:N for N iterations a move';

/** Of bots with the same name, the earliest is taken. */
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
  return searchBot(`search:${iterations}`, iterations);
}
