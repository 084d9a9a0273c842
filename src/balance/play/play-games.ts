import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { grouped } from '../../core/wording.ts';
import { samplersOf, type Experiment } from '../experiment/experiment.ts';
import { Ledger } from '../statistics/ledger.ts';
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

/** Some games of an experiment, as one plain message. The answer is their sums. */
export interface Task extends Pick<Experiment, 'seed' | 'variants' | 'files'> {
  /** The tasks of one batch differ only in their range, so the variants need be prepared only once. */
  readonly batch: number;
  readonly range: GameRange;
}

export function taskPlayer(game: Game): (task: Task) => WholeSums {
  let prepared: { readonly batch: number; readonly ledger: Ledger } | undefined;
  return ({ seed, variants, files, batch, range }) => {
    if (prepared?.batch !== batch)
      prepared = { batch, ledger: new Ledger(samplersOf({ game, variants, files })) };
    return playGames(prepared.ledger, seed, range);
  };
}
