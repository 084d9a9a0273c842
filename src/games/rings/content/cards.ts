export interface CombatStats {
  readonly attack: number;
  readonly defence: number;
}

/** Copies of a card are alike until they come into play, so all of them share one of these. */
export interface CardKind {
  readonly name: string;
  /** Its place in the setup's `cards`. */
  readonly index: number;
  readonly cost: number;
}

export interface PersonalityCard extends CardKind, CombatStats {
  readonly type: 'personality';
  readonly honour: number;
}

export interface HoldingCard extends CardKind {
  readonly type: 'holding';
  readonly harvest: number;
}

export interface FateCard extends CardKind, CombatStats {
  readonly type: 'follower' | 'item';
  readonly minHonour: number;
  readonly effectBonus: number;
  readonly effectCost: number;
  /** Only an item has one. */
  readonly durability: number | undefined;
}

export type DynastyCard = PersonalityCard | HoldingCard;
export type Card = DynastyCard | FateCard;

export const isFate = (type: Card['type']): boolean => type === 'follower' || type === 'item';

/** An unshuffled deck. */
export function buildDeck<Kind extends Card>(
  cards: readonly Kind[],
  countOf: (card: Kind) => number,
): Kind[] {
  const deck: Kind[] = [];
  for (const card of cards) for (let left = countOf(card); left > 0; left--) deck.push(card);
  return deck;
}

export const toIndex = ({ index }: Card): number => index;

export const sumStats = ({ attack, defence }: CombatStats): number => attack + defence;
