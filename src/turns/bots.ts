import { InputError, type Place } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import { unknown } from '../core/wording.ts';
import type { Policy, TurnGame } from './contract.ts';
import { search } from './search.ts';

export interface Bot {
  readonly name: string;
  /** A bot that searches is hundreds of times slower than the others. */
  readonly searches?: boolean;
  policy(game: TurnGame, setup: unknown): Policy;
}

const DEFAULT_ITERATIONS = 100;
const ITERATIONS = { kind: 'whole', min: 1, max: 100_000 } as const;

const searchBot = (name: string, iterations: number): Bot => ({
  name,
  searches: true,
  policy: (game, setup) => search(game, game.greedy(setup), iterations),
});

export const BOTS: readonly Bot[] = [
  { name: 'first', policy: (game) => (state) => game.legalMoves(state)[0] },
  { name: 'random', policy: (game) => (state, random) => random.pick(game.legalMoves(state)) },
  { name: 'greedy', policy: (game, setup) => game.greedy(setup) },
  searchBot('search', DEFAULT_ITERATIONS),
];

export const BOT_CHOICES = 'first, random, greedy, search, or search:N for N iterations a move';

/** Of bots with the same name, the earliest is taken. */
export function botNamed(text: string, place?: Place, bots: readonly Bot[] = BOTS): Bot {
  const name = text.trim().toLowerCase();
  const bot = bots.find((candidate) => candidate.name.toLowerCase() === name);
  if (bot) return bot;
  const budget = /^search\s*:(.*)$/.exec(name)?.[1];
  if (budget === undefined) {
    const names = bots.map((known) => known.name);
    throw new InputError(unknown('bot', text, names), place);
  }
  const iterations = readNumber({ text: budget, place }, "search's number of iterations", ITERATIONS);
  return searchBot(`search:${iterations}`, iterations);
}
