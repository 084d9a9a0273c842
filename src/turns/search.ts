import { Random } from '../core/random.ts';
import type { AnyPosition, AnyTable } from './contract.ts';

const HORIZON = 50;
const WORTH = { win: 1, draw: 0.5, loss: 0 };

/** Chooses the move that does best when guesses at the position are played on greedily. */
export function search(table: AnyTable, position: AnyPosition, iterations: number, random: Random): unknown {
  const seat = position.seat!;
  const moves = position.legalMoves();
  if (moves.length === 1) return moves[0];
  const guesses = Math.ceil(iterations / moves.length);
  const key = random.below(2 ** 32);
  const totals = moves.map((move) => {
    let total = 0;
    for (let number = 0; number < guesses; number++) {
      const chance = new Random(key, number);
      const guess = position.guess(seat, chance);
      guess.apply(move);
      for (let step = 0; step < HORIZON && guess.seat !== undefined; step++)
        guess.apply(table.greedy(guess.seat, chance)(guess));
      const outcome = guess.outcome();
      total += outcome ? WORTH[outcome.results[seat]!] : guess.prospect(seat);
    }
    return total;
  });
  return moves[totals.indexOf(Math.max(...totals))];
}
