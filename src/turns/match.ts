import { Random } from '../core/random.ts';
import type { AnyPosition } from './contract.ts';

/** Gives a seat's next move, or undefined when it has no more to give. */
export type Player = (position: AnyPosition) => unknown;

// The game and each bot draw from streams of their own, so a bot's moves replay without the bot.
export const gameStream = (seed: number): Random => new Random(seed, 0);
export const botStream = (seed: number, seat: number): Random => new Random(seed, seat + 1);

/** Plays until the game is over or a player has no move to give, and counts the moves. */
export function playMatch(position: AnyPosition, players: readonly Player[]): number {
  let moves = 0;
  for (let seat = position.seat; seat !== undefined; seat = position.seat) {
    const move = players[seat]!(position);
    if (move === undefined) break;
    position.apply(move);
    moves++;
  }
  return moves;
}
