import type { Random } from '../../core/random.ts';
import { DECK, inOrder, insert, remove, type Card } from './cards.ts';
import type { Move } from './moves.ts';
import { sideOf, type Setup } from './setup.ts';

/** Where the cards of one round lie. The table and the hands are kept in card order. */
export interface Round {
  /** From 1. */
  readonly number: number;
  readonly leader: number;
  /** The top card is last. */
  readonly stock: Card[];
  readonly table: Card[];
  readonly hands: readonly Card[][];
  /** One a side. */
  readonly piles: readonly Card[][];
  readonly plays: Move[];
  /** A seat. */
  lastCapturer: number | undefined;
}

export const seatToPlay = ({ leader, plays, hands }: Round): number => (leader + plays.length) % hands.length;

function draw(stock: Card[], count: number, cards: Card[]): void {
  for (let drawn = 0; drawn < count; drawn++) insert(cards, stock.pop()!);
}

/** A round with its table turned up and no hand dealt yet. */
export function openRound({ rules, seats, sides }: Setup, number: number, random: Random): Round {
  const round: Round = {
    number,
    leader: (number - 1) % seats.length,
    stock: (rules.shuffle ? random.shuffle([...DECK]) : [...DECK]).reverse(),
    table: [],
    hands: seats.map(() => []),
    piles: sides.map(() => []),
    plays: [],
    lastCapturer: undefined,
  };
  draw(round.stock, rules.table_size, round.table);
  return round;
}

export function deal({ leader, hands, stock }: Round, handSize: number): void {
  for (let turn = 0; turn < hands.length; turn++)
    draw(stock, handSize, hands[(leader + turn) % hands.length]!);
}

export function playCard(round: Round, move: Move, setup: Setup): void {
  const seat = seatToPlay(round);
  round.plays.push(move);
  remove(round.hands[seat]!, move.card);
  if (move.taken.length === 0) {
    insert(round.table, move.card);
    return;
  }
  const pile = round.piles[sideOf(setup, seat)]!;
  pile.push(move.card);
  for (const card of move.taken) {
    remove(round.table, card);
    pile.push(card);
  }
  round.lastCapturer = seat;
}

/** A copy in which the stock and the other hands are dealt again from the cards that `seat` has not seen. */
export function guessRound(round: Round, seat: number, random: Random): Round {
  const unseen = round.stock.concat(...round.hands.filter((_, other) => other !== seat));
  const stock = random.shuffle(inOrder(unseen));
  const hands = round.hands.map((hand, other) => {
    if (other === seat) return [...hand];
    const guessed: Card[] = [];
    draw(stock, hand.length, guessed);
    return guessed;
  });
  const piles = round.piles.map((pile) => [...pile]);
  return { ...round, stock, table: [...round.table], hands, piles, plays: [...round.plays] };
}
