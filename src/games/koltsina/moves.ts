import { DECK, HIGHEST_NUMERAL, isNumeral, rankOf, type Card } from './cards.ts';

export interface Move {
  readonly card: Card;
  /** In card order. A trail takes nothing. */
  readonly taken: readonly Card[];
}

const TRAILS: readonly Move[] = DECK.map((card) => ({ card, taken: [] }));
const SUMS_IN_REACH = 2 ** (HIGHEST_NUMERAL + 1) - 1;

/** For each place on the table, the sums that the numerals from there on can make: bit n for the sum n. */
function sumsFrom(table: readonly Card[]): number[] {
  const sums = new Array<number>(table.length + 1);
  let reach = (sums[table.length] = 1);
  for (let at = table.length - 1; at >= 0; at--)
    sums[at] = reach = (reach | (reach << rankOf(table[at]!))) & SUMS_IN_REACH;
  return sums;
}

/**
 * Every capture, in move order. For a numeral, a match is a sum of one card. A card joins a sum only if the later
 * ones can complete it, so the work grows with the captures found and not with the subsets of the table.
 */
export function captures(hand: readonly Card[], table: readonly Card[]): Move[] {
  const moves: Move[] = [];
  const sums = sumsFrom(table);
  const taken: Card[] = [];

  function addSums(card: Card, missing: number, from: number): void {
    for (let at = from; (sums[at]! >> missing) & 1; at++) {
      const rest = missing - rankOf(table[at]!);
      if (rest < 0 || !((sums[at + 1]! >> rest) & 1)) continue;
      taken.push(table[at]!);
      if (rest === 0) moves.push({ card, taken: taken.slice() });
      else addSums(card, rest, at + 1);
      taken.pop();
    }
  }

  for (const card of hand) {
    if (isNumeral(card)) addSums(card, rankOf(card), 0);
    else for (const other of table) if (rankOf(other) === rankOf(card)) moves.push({ card, taken: [other] });
  }
  return moves;
}

/** The hand and the table must be in card order. */
export function legalMoves(hand: readonly Card[], table: readonly Card[], mustCapture: boolean): Move[] {
  const moves = captures(hand, table);
  if (moves.length === 0 || !mustCapture) for (const card of hand) moves.push(TRAILS[card]!);
  return moves;
}
