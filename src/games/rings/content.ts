import type { SideFile } from '../../core/game.ts';

export const SIDE_FILES: readonly SideFile[] = [];

// The printed cards. Each statistic is the default of the rule `<card>.<statistic>`.
// Decks are built in this order before they are shuffled, so recorded seeds depend on it.

export const PERSONALITIES = {
  attacker: { count: 10, cost: 5, attack: 3, defence: 2, honour: 2 },
  defender: { count: 10, cost: 5, attack: 2, defence: 3, honour: 2 },
  shogun: { count: 2, cost: 15, attack: 10, defence: 5, honour: 8 },
  chancellor: { count: 2, cost: 15, attack: 5, defence: 10, honour: 8 },
  champion: { count: 1, cost: 30, attack: 20, defence: 20, honour: 12 },
};

export const HOLDINGS = {
  plain: { count: 3, cost: 2, harvest: 2 },
  gifts_and_favours: { count: 2, cost: 2, harvest: 2 },
  farmland: { count: 3, cost: 3, harvest: 4 },
  mine: { count: 3, cost: 5, harvest: 3 },
  gold_mine: { count: 3, cost: 7, harvest: 5 },
  crystal_mine: { count: 3, cost: 12, harvest: 6 },
};

export const FOLLOWERS = {
  footsoldier: { count: 6, cost: 0, attack: 2, defence: 0, min_honour: 1, effect_bonus: 1, effect_cost: 2 },
  archer: { count: 6, cost: 0, attack: 0, defence: 2, min_honour: 1, effect_bonus: 1, effect_cost: 2 },
  sieger: { count: 4, cost: 5, attack: 3, defence: 3, min_honour: 2, effect_bonus: 2, effect_cost: 3 },
  cavalry: { count: 5, cost: 3, attack: 4, defence: 2, min_honour: 3, effect_bonus: 3, effect_cost: 4 },
  atakebune: { count: 5, cost: 3, attack: 2, defence: 4, min_honour: 3, effect_bonus: 3, effect_cost: 4 },
  bushido: { count: 2, cost: 8, attack: 8, defence: 8, min_honour: 6, effect_bonus: 3, effect_cost: 8 },
};

// prettier-ignore
export const ITEMS = {
  katana: { count: 4, cost: 0, attack: 2, defence: 0, min_honour: 1, effect_bonus: 1, effect_cost: 2, durability: 3 },
  spear: { count: 3, cost: 0, attack: 0, defence: 2, min_honour: 1, effect_bonus: 1, effect_cost: 2, durability: 3 },
  bow: { count: 2, cost: 2, attack: 2, defence: 2, min_honour: 2, effect_bonus: 3, effect_cost: 4, durability: 5 },
  ninjato: { count: 2, cost: 4, attack: 3, defence: 3, min_honour: 3, effect_bonus: 2, effect_cost: 2, durability: 4 },
  wakizashi: { count: 1, cost: 8, attack: 5, defence: 5, min_honour: 3, effect_bonus: 3, effect_cost: 3, durability: 8 },
};

export const namesIn = <Name extends string>(cards: Record<Name, unknown>): Name[] =>
  Object.keys(cards) as Name[];

export interface Strength {
  readonly attack: number;
  readonly defence: number;
}

/** Copies of a card are alike until they come into play, so all of them share one of these. */
export interface CardKind {
  readonly name: string;
  /** Its place in the setup's `cards`. */
  readonly index: number;
  readonly count: number;
  readonly cost: number;
}

export interface PersonalityCard extends CardKind, Strength {
  readonly type: 'personality';
  readonly honour: number;
}

export interface HoldingCard extends CardKind {
  readonly type: 'holding';
  readonly harvest: number;
}

export interface FateCard extends CardKind, Strength {
  readonly type: 'follower' | 'item';
  readonly minHonour: number;
  readonly effectBonus: number;
  readonly effectCost: number;
  /** Only an item has one. */
  readonly durability: number | undefined;
}

export type DynastyCard = PersonalityCard | HoldingCard;
export type Card = DynastyCard | FateCard;

/** An unshuffled deck: the whole one, unless told how many copies of each card to take. */
export function deckOf<Kind extends Card>(
  cards: readonly Kind[],
  countOf = (card: Kind) => card.count,
): Kind[] {
  const deck: Kind[] = [];
  for (const card of cards) for (let left = countOf(card); left > 0; left--) deck.push(card);
  return deck;
}

export const indexOf = ({ index }: Card): number => index;

export const mightOf = ({ attack, defence }: Strength): number => attack + defence;
