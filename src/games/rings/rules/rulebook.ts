import { FOLLOWERS, HOLDINGS, ITEMS, namesIn, PERSONALITIES } from './cards.ts';
import type { RingsRules } from './table.ts';

export interface Strength {
  readonly attack: number;
  readonly defence: number;
}

/** Copies of a card are alike until they come into play, so all of them share one of these. */
interface CardKind {
  readonly name: string;
  /** Its place in the rulebook's `cards`. */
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

type FateName = keyof typeof FOLLOWERS | keyof typeof ITEMS;

export type DynastyCard = PersonalityCard | HoldingCard;
export type Card = DynastyCard | FateCard;

/** The rule table's values, with its card statistics gathered into cards. */
export interface Rulebook {
  readonly rules: RingsRules;
  readonly dynastyCards: readonly DynastyCard[];
  readonly fateCards: readonly FateCard[];
  readonly cards: readonly Card[];
  /** Of the cards in the dynasty deck. */
  readonly highestCost: number;
}

export function makeRulebook(rules: RingsRules): Rulebook {
  let kinds = 0;
  const kind = (name: keyof (typeof PERSONALITIES & typeof HOLDINGS) | FateName): CardKind => ({
    name,
    index: kinds++,
    count: rules[`${name}.count`],
    cost: rules[`${name}.cost`],
  });
  const personality = (name: keyof typeof PERSONALITIES): PersonalityCard => ({
    ...kind(name),
    type: 'personality',
    attack: rules[`${name}.attack`],
    defence: rules[`${name}.defence`],
    honour: rules[`${name}.honour`],
  });
  const holding = (name: keyof typeof HOLDINGS): HoldingCard => ({
    ...kind(name),
    type: 'holding',
    harvest: rules[`${name}.harvest`],
  });
  const fateCard = (name: FateName, durability?: number): FateCard => ({
    ...kind(name),
    type: durability === undefined ? 'follower' : 'item',
    attack: rules[`${name}.attack`],
    defence: rules[`${name}.defence`],
    minHonour: rules[`${name}.min_honour`],
    effectBonus: rules[`${name}.effect_bonus`],
    effectCost: rules[`${name}.effect_cost`],
    durability,
  });

  const dynastyCards = [...namesIn(PERSONALITIES).map(personality), ...namesIn(HOLDINGS).map(holding)];
  const fateCards = [
    ...namesIn(FOLLOWERS).map((name) => fateCard(name)),
    ...namesIn(ITEMS).map((name) => fateCard(name, rules[`${name}.durability`])),
  ];
  const highestCost = Math.max(0, ...deckOf(dynastyCards).map(({ cost }) => cost));
  return { rules, dynastyCards, fateCards, cards: [...dynastyCards, ...fateCards], highestCost };
}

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
