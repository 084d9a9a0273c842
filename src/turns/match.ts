import type { Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { Random } from '../core/random.ts';
import { counted } from '../core/wording.ts';
import type { Narrator, Policy, TurnConfig, TurnGame } from './contract.ts';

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
