import type { Host } from '../core/game-input.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { Random } from '../core/random.ts';
import { counted, grouped, quote } from '../core/wording.ts';
import { IllegalMove, type Narrator, type Policy, type TurnConfig, type TurnGame } from './contract.ts';

export const seatName = (seat: number): string => `Seat ${seat + 1}`;

// The game and each seat draw from separate streams, so a bot's moves replay without the bot.
export const createGameStream = (seed: number): Random => new Random(seed, 0);
export const createSeatStream = (seed: number, seat: number): Random => new Random(seed, seat + 1);

/** Sets a game up, and refuses a number of seats that its rules do not allow. */
export function setUpMatch(game: TurnGame, config: TurnConfig, host: Host): unknown {
  const { min, max } = game.seats(config.rules);
  const { length } = config.seats;
  if (length >= min && length <= max) return game.setUp(config, host);
  const allowed = min === max ? counted(min, 'seat') : `${min} to ${max} seats`;
  throw new InputError(
    `${game.title} takes ${allowed} under these rules, not ${length}`,
    config.placeOf('seats'),
  );
}

/** Plays with one policy a seat, until the game is over or a policy gives no move. `log` takes the moves' texts. */
export function playMatch(
  game: TurnGame,
  setup: unknown,
  policies: readonly Policy[],
  seed: number,
  { narrate, log }: { narrate?: Narrator; log?: string[] | undefined } = {},
): { state: unknown; length: number } {
  const state = game.start(setup, createGameStream(seed), narrate);
  const streams = policies.map((_, seat) => createSeatStream(seed, seat));
  let length = 0;
  for (let seat = game.turn(state); seat !== undefined; seat = game.turn(state)) {
    const move = policies[seat]!(state, streams[seat]!);
    if (move === undefined) break;
    log?.push(game.print(state, move));
    game.apply(state, move);
    length++;
  }
  return { state, length };
}

const MOST_MOVES_LISTED = 12;

export const listLegalTexts = (game: TurnGame, state: unknown): string[] =>
  game.legalMoves(state).map((move) => game.print(state, move));

export function formatSomeMoves(moves: readonly string[]): string {
  const shown = moves.slice(0, MOST_MOVES_LISTED).join(', ');
  return moves.length > MOST_MOVES_LISTED
    ? `${shown} and ${grouped(moves.length - MOST_MOVES_LISTED)} more`
    : shown;
}

function countSharedLetters(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length]?.toLowerCase() === other[length]?.toLowerCase()) length++;
  return length;
}

/** Reads the move that `who` wrote. An illegal one is an input error that lists legal moves, the most alike first. */
export function readMove(
  game: TurnGame,
  state: unknown,
  text: string,
  who: string,
  placeOf: () => Place | undefined = () => undefined,
): unknown {
  try {
    return game.parse(state, text.trim());
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const legal = listLegalTexts(game, state).sort(
      (one, other) => countSharedLetters(other, text) - countSharedLetters(one, text),
    );
    const reason = error.message.endsWith('?') ? error.message : `${error.message}.`;
    throw new InputError(
      `${who} cannot play ${quote(text)}: ${reason} Legal moves: ${formatSomeMoves(legal)}`,
      placeOf(),
    );
  }
}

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
export function runTraced<Result>(seed: number, moves: readonly string[], work: () => Result): Result {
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
