import { sumBy } from '../../../core/lists.ts';
import { DECK, HIGHEST_NUMERAL, isNumeral, formatCard, formatCards, toRank, type Card } from '../content.ts';
import { handToPlay, type CardPlay, type State } from './state.ts';

export type Move = CardPlay;

const TRAILS: readonly Move[] = DECK.map((card) => ({ card, taken: [] }));
const SUMS_IN_REACH = 2 ** (HIGHEST_NUMERAL + 1) - 1;

/**
 * For each index into the table, the sums that the numerals from that index on can make. Bit n is set for the sum n.
 */
function listReachableSums(table: readonly Card[]): number[] {
  const sums = new Array<number>(table.length + 1);
  let reach = (sums[table.length] = 1);
  for (let at = table.length - 1; at >= 0; at--)
    sums[at] = reach = (reach | (reach << toRank(table[at]!))) & SUMS_IN_REACH;
  return sums;
}

/**
 * Every capture, in move order. For a numeral, a match is a sum of one card. A card joins a sum only if the later
 * ones can complete it, so the work grows with the captures found and not with the subsets of the table.
 */
export function listCaptures(hand: readonly Card[], table: readonly Card[]): Move[] {
  const moves: Move[] = [];
  const sums = listReachableSums(table);
  const taken: Card[] = [];

  function addSums(card: Card, missing: number, from: number): void {
    for (let at = from; (sums[at]! >> missing) & 1; at++) {
      const rest = missing - toRank(table[at]!);
      if (rest < 0 || !((sums[at + 1]! >> rest) & 1)) continue;
      taken.push(table[at]!);
      if (rest === 0) moves.push({ card, taken: taken.slice() });
      else addSums(card, rest, at + 1);
      taken.pop();
    }
  }

  for (const card of hand) {
    if (isNumeral(card)) addSums(card, toRank(card), 0);
    else for (const other of table) if (toRank(other) === toRank(card)) moves.push({ card, taken: [other] });
  }
  return moves;
}

export function legalMoves({ setup, round }: State): Move[] {
  const hand = handToPlay(round);
  const moves = listCaptures(hand, round.table);
  if (moves.length === 0 || !setup.rules.must_capture) for (const card of hand) moves.push(TRAILS[card]!);
  return moves;
}

/** A move is legal if `legalMoves` lists it. The tests after that one only choose the message. */
export function whyIllegal(state: State, { card, taken }: Move): string | undefined {
  if (legalMoves(state).some((legal) => legal.card === card && legal.taken.join() === taken.join()))
    return undefined;

  const hand = handToPlay(state.round);
  if (!hand.includes(card)) return `${formatCard(card)} is not in the hand (${formatCards(hand)})`;
  if (taken.length === 0) return 'a hand that can capture may not trail while must_capture is 1';

  const { table } = state.round;
  const absent = taken.find((other) => !table.includes(other));
  if (absent !== undefined)
    return `${formatCard(absent)} is not on the table (${formatCards(table) || 'empty'})`;
  const repeated = taken.find((other, at) => other === taken[at + 1]);
  if (repeated !== undefined) return `${formatCard(repeated)} is taken twice`;
  if (taken.length === 1) return `${formatCards(taken)} is not of the same rank as ${formatCard(card)}`;
  const face = [card, ...taken].find((other) => !isNumeral(other));
  if (face !== undefined)
    return `${formatCard(face)} has no value, so it only takes or is taken as a single match`;
  return `${formatCards(taken, '+')} makes ${sumBy(taken, toRank)}, not ${toRank(card)}`;
}
