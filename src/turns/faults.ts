import { InputError, type Place } from '../core/input-error.ts';
import { grouped } from '../core/wording.ts';

/** A user's game that still goes on after so many moves is taken never to end. */
export const MOST_MOVES = 100_000;
const MOST_MOVES_TOLD = 200;

/** A fault in a game or a bot that the user wrote. */
export class CodeFault extends InputError {
  constructor(
    reason: string,
    place?: Place,
    /** The seat whose bot is at fault, unless the game is. */
    readonly seat?: number,
  ) {
    super(reason, place);
  }
}

/** A bot's fault of giving no move within its time. */
export class Stall extends CodeFault {}

/** A game that has reached `MOST_MOVES`. */
export class EndlessGame extends CodeFault {}

/** Runs `work` on one game, and adds the seed and the moves so far to any fault in the user's code. */
export function traced<Result>(seed: number, moves: readonly string[], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CodeFault)) throw error;
    const isCut = moves.length > MOST_MOVES_TOLD;
    const which = isCut ? `The last ${MOST_MOVES_TOLD} of its ${grouped(moves.length)} moves` : 'Its moves';
    const trace = `The game's seed: ${seed}. ${which}: ${moves.slice(-MOST_MOVES_TOLD).join(', ') || 'none yet'}`;
    const Fault = error.constructor as typeof CodeFault;
    throw new Fault(`${error.reason}\n${trace}`, error.place, error.seat);
  }
}
