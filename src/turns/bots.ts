import { InputError, type Place } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import type { Random } from '../core/random.ts';
import { unknown } from '../core/wording.ts';
import type { AnyStrategy, AnyTable } from './contract.ts';
import { search } from './search.ts';

export interface Bot {
  readonly name: string;
  /** A bot that searches is hundreds of times slower than the others. */
  readonly searches?: boolean;
  /** Takes one seat of one game. */
  sit(table: AnyTable, seat: number, random: Random): AnyStrategy;
}

const DEFAULT_ITERATIONS = 100;
const ITERATIONS = { kind: 'whole', min: 1, max: 100_000 } as const;

const searchBot = (name: string, iterations: number): Bot => ({
  name,
  searches: true,
  sit: (table, _seat, random) => (position) => search(table, position, iterations, random),
});

export const BOTS: readonly Bot[] = [
  { name: 'first', sit: () => (position) => position.legalMoves()[0] },
  { name: 'random', sit: (_table, _seat, random) => (position) => random.pick(position.legalMoves()) },
  { name: 'greedy', sit: (table, seat, random) => table.greedy(seat, random) },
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
