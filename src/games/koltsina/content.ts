import type { SideFile } from '../../core/game.ts';

export const SIDE_FILES: readonly SideFile[] = [];

/** A card is its place in card order, from 0: suits H, D, S, C, and within a suit A to K. */
export type Card = number;

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const NAMES = ['H', 'D', 'S', 'C'].flatMap((suit) => RANKS.map((rank) => rank + suit));

export const DECK: readonly Card[] = NAMES.map((_, card) => card);
export const HIGHEST_NUMERAL = 10;

export const formatCard = (card: Card): string => NAMES[card]!;
export const formatCards = (cards: readonly Card[], between = ' '): string =>
  cards.map(formatCard).join(between);
export const findCard = (name: string): Card | undefined => DECK.find((card) => NAMES[card] === name);

export const TWO_OF_CLUBS = NAMES.indexOf('2C');
export const TEN_OF_DIAMONDS = NAMES.indexOf('10D');
const FIRST_CLUB = NAMES.indexOf('AC');

/** From 1 for an ace to 13 for a king. A numeral's rank is also its value. */
export const toRank = (card: Card): number => (card % RANKS.length) + 1;
export const isNumeral = (card: Card): boolean => toRank(card) <= HIGHEST_NUMERAL;
export const isClub = (card: Card): boolean => card >= FIRST_CLUB;

export const sortCards = (cards: readonly Card[]): Card[] => cards.toSorted((one, other) => one - other);

/** Adds a card to cards that are in card order. */
export function insert(cards: Card[], card: Card): void {
  let at = cards.length;
  for (; at > 0 && cards[at - 1]! > card; at--) cards[at] = cards[at - 1]!;
  cards[at] = card;
}

/** Takes out a card that is there. `splice` would build a list of what it removed, at every play. */
export function remove(cards: Card[], card: Card): void {
  for (let at = cards.indexOf(card) + 1; at < cards.length; at++) cards[at - 1] = cards[at]!;
  cards.pop();
}

/** Moves cards from the top of a stock, which is its end, to cards that are in card order. */
export function draw(stock: Card[], count: number, cards: Card[]): void {
  for (let drawn = 0; drawn < count; drawn++) insert(cards, stock.pop()!);
}
