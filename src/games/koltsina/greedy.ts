import { DECK, isClub, TEN_OF_DIAMONDS, TWO_OF_CLUBS, type Card } from './cards.ts';
import type { Move } from './moves.ts';
import type { KoltsinaRules } from './rules.ts';

const MAJORITY_OF_CARDS = 27;
const MAJORITY_OF_CLUBS = 7;

/** What each card is worth in a pile: its own points, and its share of those that a majority earns. */
export const cardWorths = (rules: KoltsinaRules): number[] =>
  DECK.map(
    (card) =>
      rules.points_cards / MAJORITY_OF_CARDS +
      (isClub(card) ? rules.points_clubs / MAJORITY_OF_CLUBS : 0) +
      (card === TWO_OF_CLUBS ? rules.points_2C : 0) +
      (card === TEN_OF_DIAMONDS ? rules.points_10D : 0),
  );

export function worthOf(cards: readonly Card[], worths: readonly number[]): number {
  let worth = 0;
  for (const card of cards) worth += worths[card]!;
  return worth;
}

/** The richest capture, or else the poorest trail. The earlier move wins a tie. */
export function greediest(moves: readonly Move[], worths: readonly number[]): Move {
  let best = moves[0]!;
  let bestGain = -Infinity;
  for (const move of moves) {
    const gain =
      move.taken.length === 0 ? -worths[move.card]! : worths[move.card]! + worthOf(move.taken, worths);
    if (gain <= bestGain) continue;
    best = move;
    bestGain = gain;
  }
  return best;
}
