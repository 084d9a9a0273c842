import type { Host } from '../core/game-input.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { sharedLength } from '../core/lists.ts';
import { Random } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { counted, grouped, quote } from '../core/wording.ts';
import { IllegalMove, type Narrator, type Policy, type TurnConfig, type TurnGame } from './contract.ts';

export const MOST_SEATS = 100;

export const seatName = (seat: number): string => `Seat ${seat + 1}`;

// The game and each seat draw from separate streams, so a bot's moves replay without the bot.
export const createGameStream = (seed: number): Random => new Random(seed, 0);
export const createSeatStream = (seed: number, seat: number): Random => new Random(seed, seat + 1);

/** Refuses a number of seats that the rules do not allow. */
export function checkSeats(game: TurnGame, rules: RuleValues, seats: number, place: Place | undefined): void {
  const { min, max } = game.seats(rules);
  if (seats >= min && seats <= max) return;
  const allowed = min === max ? counted(min, 'seat') : `${min} to ${max} seats`;
  throw new InputError(`${game.title} takes ${allowed} under these rules, not ${seats}`, place);
}

export function setUpMatch(game: TurnGame, config: TurnConfig, host: Host): unknown {
  checkSeats(game, config.rules, config.seats.length, config.placeOf('seats'));
  return game.setUp(config, host);
}

export const listFactions = (game: TurnGame, setup: unknown): readonly string[] =>
  game.factions?.listNames(setup) ?? [];

/** All that is settled of a game before its first move. */
export interface Deal {
  readonly seed: number;
  /** One a seat, or none if the game has none. */
  readonly factions: readonly string[];
}

/** Plays with one policy a seat, until the game is over or a policy gives no move. `log` takes the moves' texts. */
export function playMatch(
  game: TurnGame,
  setup: unknown,
  policies: readonly Policy[],
  { seed, factions }: Deal,
  { narrate, log }: { narrate?: Narrator; log?: string[] | undefined } = {},
): { state: unknown; length: number } {
  const dealt = factions.length > 0 ? game.factions!.assign(setup, factions) : setup;
  const state = game.start(dealt, createGameStream(seed), narrate);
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
    const countShared = (move: string): number => sharedLength(move.toLowerCase(), text.toLowerCase());
    const legal = listLegalTexts(game, state).sort((one, other) => countShared(other) - countShared(one));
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

/** Runs `work` on one game, and adds the deal and the moves so far to any fault in the user's code. */
export function runTraced<Result>(
  { seed, factions }: Deal,
  moves: readonly string[],
  work: () => Result,
): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CodeFault)) throw error;
    const isCut = moves.length > MOST_MOVES_TOLD;
    const which = isCut ? `The last ${MOST_MOVES_TOLD} of its ${grouped(moves.length)} moves` : 'Its moves';
    const sides = factions.length > 0 ? ` Its factions: ${factions.join(', ')}.` : '';
    const trace = `The game's seed: ${seed}.${sides} ${which}: ${moves.slice(-MOST_MOVES_TOLD).join(', ') || 'none yet'}`;
    const Fault = error.constructor as typeof CodeFault;
    throw new Fault(`${error.reason}\n${trace}`, error.place, error.seat);
  }
}
