import { InputError } from '../../core/input-error.ts';
import { grouped } from '../../core/wording.ts';
import type { Ledger } from '../statistics/ledger.ts';
import type { WholeSums } from '../statistics/whole-sums.ts';

/** The games from `first` to `last`, both included. */
export interface GameRange {
  readonly first: number;
  readonly last: number;
}

export const sizeOf = ({ first, last }: GameRange): number => last - first + 1;

/** Plays each game under every variant of the ledger. */
export function playGames(ledger: Ledger, seed: number, { first, last }: GameRange): WholeSums {
  const sums = ledger.emptySums();
  let number = first;
  try {
    for (; number <= last; number++) ledger.playGame(seed, number, sums);
  } catch (error) {
    if (error instanceof InputError)
      throw new InputError(`in game ${grouped(number)}, ${error.reason}`, error.place);
    throw new Error(`game ${number} of seed ${seed} could not be played`, { cause: error });
  }
  return sums;
}
