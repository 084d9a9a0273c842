import { quote } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { cardNamed, inOrder, isNumeral, nameOf, rankOf, type Card } from './cards.ts';
import { captures, type Move } from './moves.ts';

export const printCards = (cards: readonly Card[], between = ' '): string => cards.map(nameOf).join(between);

export const printMove = ({ card, taken }: Move): string =>
  taken.length === 0 ? nameOf(card) : `${nameOf(card)}:${printCards(taken, '+')}`;

function readCard(text: string): Card {
  const card = cardNamed(text.trim().toUpperCase());
  if (card !== undefined) return card;
  throw new IllegalMove(
    `${quote(text.trim())} is not a card; write a trail as KS and a capture as 10H:AD+9S`,
  );
}

function checkCapture({ card, taken }: Move, table: readonly Card[]): void {
  const absent = taken.find((other) => !table.includes(other));
  if (absent !== undefined)
    throw new IllegalMove(`${nameOf(absent)} is not on the table (${printCards(table) || 'empty'})`);
  const repeated = taken.find((other, at) => other === taken[at + 1]);
  if (repeated !== undefined) throw new IllegalMove(`${nameOf(repeated)} is taken twice`);

  if (taken.length === 1) {
    if (rankOf(taken[0]!) === rankOf(card)) return;
    throw new IllegalMove(`${printCards(taken)} is not of the same rank as ${nameOf(card)}`);
  }
  const face = [card, ...taken].find((other) => !isNumeral(other));
  if (face !== undefined)
    throw new IllegalMove(`${nameOf(face)} has no value, so it only takes or is taken as a single match`);
  const sum = taken.reduce((total, other) => total + rankOf(other), 0);
  if (sum !== rankOf(card))
    throw new IllegalMove(`${printCards(taken, '+')} makes ${sum}, not ${rankOf(card)}`);
}

/** Reads a move in any letter case, with its taken cards in any order, or says why it cannot be played. */
export function parseMove(
  text: string,
  hand: readonly Card[],
  table: readonly Card[],
  mustCapture: boolean,
): Move {
  const colon = text.indexOf(':');
  const card = readCard(colon === -1 ? text : text.slice(0, colon));
  const move = {
    card,
    taken:
      colon === -1
        ? []
        : inOrder(
            text
              .slice(colon + 1)
              .split('+')
              .map(readCard),
          ),
  };
  if (!hand.includes(card)) throw new IllegalMove(`${nameOf(card)} is not in the hand (${printCards(hand)})`);
  if (move.taken.length > 0) checkCapture(move, table);
  else if (mustCapture && captures(hand, table).length > 0)
    throw new IllegalMove('a hand that can capture may not trail while must_capture is 1');
  return move;
}
