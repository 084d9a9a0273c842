import { quote } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { findCard, sortCards, formatCard, formatCards, type Card } from './content.ts';
import { whyIllegal, type Move } from './engine/moves.ts';
import type { State } from './engine/state.ts';

function readCard(text: string): Card {
  const card = findCard(text.trim().toUpperCase());
  if (card !== undefined) return card;
  throw new IllegalMove(
    `${quote(text.trim())} is not a card; write a trail as KS and a capture as 10H:AD+9S`,
  );
}

/** Reads a move in any letter case, with its taken cards in any order. */
export function parse(state: State, text: string): Move {
  const colon = text.indexOf(':');
  const played = colon === -1 ? text : text.slice(0, colon);
  const taken = colon === -1 ? [] : text.slice(colon + 1).split('+');
  const move = { card: readCard(played), taken: sortCards(taken.map(readCard)) };
  const reason = whyIllegal(state, move);
  if (reason !== undefined) throw new IllegalMove(reason);
  return move;
}

export const print = (_state: State, { card, taken }: Move): string =>
  taken.length === 0 ? formatCard(card) : `${formatCard(card)}:${formatCards(taken, '+')}`;
