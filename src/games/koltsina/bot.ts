import type { Policy } from '../../turns/contract.ts';
import { DECK, isClub, TEN_OF_DIAMONDS, TWO_OF_CLUBS, type Card } from './content.ts';
import { legalMoves, type Move } from './engine/moves.ts';
import { findSide, type Setup, type State } from './engine/state.ts';
import type { Rules } from './rules.ts';

const MAJORITY_OF_CARDS = 27;
const MAJORITY_OF_CLUBS = 7;

/** What each card is worth in a pile: its own points, and its share of those that a majority earns. */
const listCardWorths = (rules: Rules): number[] =>
  DECK.map(
    (card) =>
      rules.points_cards / MAJORITY_OF_CARDS +
      (isClub(card) ? rules.points_clubs / MAJORITY_OF_CLUBS : 0) +
      (card === TWO_OF_CLUBS ? rules.points_2C : 0) +
      (card === TEN_OF_DIAMONDS ? rules.points_10D : 0),
  );

function sumWorths(cards: readonly Card[], worths: readonly number[]): number {
  let worth = 0;
  for (const card of cards) worth += worths[card]!;
  return worth;
}

/** The richest capture, or else the poorest trail. The earlier move wins a tie. */
function chooseGreediest(moves: readonly Move[], worths: readonly number[]): Move {
  let best = moves[0]!;
  let bestGain = -Infinity;
  for (const move of moves) {
    const gain =
      move.taken.length === 0 ? -worths[move.card]! : worths[move.card]! + sumWorths(move.taken, worths);
    if (gain <= bestGain) continue;
    best = move;
    bestGain = gain;
  }
  return best;
}

export function greedy({ rules }: Setup): Policy<State, Move> {
  const worths = listCardWorths(rules);
  return (state) => chooseGreediest(legalMoves(state), worths);
}

/** Rises with the side's lead over its best rival, counting the piles at their cards' worth. */
export function evaluate({ setup, round, totals }: State, seat: number): number {
  const worths = listCardWorths(setup.rules);
  const standings = round.piles.map((pile, side) => totals[side]! + sumWorths(pile, worths));
  const [own] = standings.splice(findSide(setup, seat), 1);
  const lead = own! - Math.max(...standings);
  return lead === 0 ? 0.5 : 0.5 + lead / (2 * (Math.abs(lead) + sumWorths(DECK, worths)));
}
