import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { grouped } from '../../core/wording.ts';
import { buildSamplers, type Experiment } from '../experiment/experiment.ts';
import { Aggregator, type GameListener } from '../statistics/aggregator.ts';
import type { SumParts, WholeSums } from '../statistics/whole-sums.ts';
import { PerGameSheet } from './per-game.ts';

/** The games from `first` to `last`, both included. */
export interface GameRange {
  readonly first: number;
  readonly last: number;
}

export const countGames = ({ first, last }: GameRange): number => last - first + 1;

/** Plays each game under every variant of the aggregator. */
export function playGames(
  aggregator: Aggregator,
  seed: number,
  { first, last }: GameRange,
  onGame?: GameListener,
): WholeSums {
  const sums = aggregator.emptySums();
  let number = first;
  try {
    for (; number <= last; number++) aggregator.playGame(seed, number, sums, onGame);
  } catch (error) {
    if (error instanceof InputError)
      throw new InputError(`in game ${grouped(number)}, ${error.reason}`, error.place);
    throw new Error(`game ${number} of seed ${seed} could not be played`, { cause: error });
  }
  return sums;
}

/** What is kept of the games besides their sums. */
export interface KeptDetail {
  /** Whether to sum the games by block too, for `sim compare`. */
  readonly keepsBlocks?: boolean;
  /** Whether to make the lines of `per-game.csv`. */
  readonly keepsRows?: boolean;
}

/** Some games of an experiment, as one plain message. */
export interface GameTask extends Pick<Experiment, 'seed' | 'variants' | 'files' | 'sweep'>, KeptDetail {
  /** The tasks of one batch differ only in their range, so the variants need be prepared only once. */
  readonly batch: number;
  readonly range: GameRange;
}

export interface TaskResult {
  readonly sums: SumParts;
  /** Lines of `per-game.csv`. */
  readonly rows: string;
}

/** Returns the function that plays each task in a worker. */
export function createTaskPlayer(game: Game): (task: GameTask) => TaskResult {
  let prepared:
    { readonly batch: number; readonly aggregator: Aggregator; readonly sheet?: PerGameSheet } | undefined;
  return (task) => {
    const { seed, batch, range } = task;
    if (prepared?.batch !== batch) {
      const aggregator = new Aggregator(buildSamplers({ ...task, game }), task);
      prepared = {
        batch,
        aggregator,
        ...(task.keepsRows && { sheet: new PerGameSheet(task, aggregator.samplers) }),
      };
    }
    const { aggregator, sheet } = prepared;
    return { sums: playGames(aggregator, seed, range, sheet?.add), rows: sheet?.takeRows() ?? '' };
  };
}
