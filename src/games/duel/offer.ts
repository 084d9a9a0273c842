import type { Random } from '../../core/random.ts';
import { ANY_SLOT, type Card } from './cards/card.ts';
import type { DuelRules } from './rules.ts';
import { firstSlots, NO_SLOTS, only, type Slots } from './slots.ts';

/** Different cards, as rising indices into the deck. */
export type Offer = readonly number[];

export const offerSize = (deck: readonly Card[], rules: DuelRules): number =>
  Math.min(rules.magics_offered, deck.length);

/** Each draw counts among the cards not yet drawn. Stepping over those that are spares a copy of the deck. */
export function drawOffer(deck: readonly Card[], rules: DuelRules, random: Random): Offer {
  const offer = new Array<number>(offerSize(deck, rules));
  for (let drawn = 0; drawn < offer.length; drawn++) {
    const rank = random.below(deck.length - drawn);
    let at = drawn;
    for (; at > 0 && offer[at - 1]! >= rank + at; at--) offer[at] = offer[at - 1]!;
    offer[at] = rank + at;
  }
  return offer;
}

/** The slots at which a card can be cast, given which slots of each side are on the field. */
export function castableSlots({ position, needs }: Card, own: Slots, enemy: Slots, rules: DuelRules): Slots {
  if (own === NO_SLOTS || position >= rules.monsters_per_player) return NO_SLOTS;
  let slots = position === ANY_SLOT ? firstSlots(rules.monsters_per_player) : only(position);
  if (needs.own) slots &= own;
  if (needs.enemy) slots &= enemy;
  return slots;
}
