import type { Random } from '../../../core/random.ts';
import type { Card } from '../content/cards/card.ts';
import type { Rules } from '../rules.ts';

/** Different cards, as rising indices into the deck. */
export type Offer = readonly number[];

export const offerSize = (deck: readonly Card[], rules: Rules): number =>
  Math.min(rules.magics_offered, deck.length);

/** Each draw counts among the cards not yet drawn. Stepping over those that are spares a copy of the deck. */
export function drawOffer(deck: readonly Card[], rules: Rules, random: Random): Offer {
  const offer = new Array<number>(offerSize(deck, rules));
  for (let drawn = 0; drawn < offer.length; drawn++) {
    const rank = random.below(deck.length - drawn);
    let at = drawn;
    for (; at > 0 && offer[at - 1]! >= rank + at; at--) offer[at] = offer[at - 1]!;
    offer[at] = rank + at;
  }
  return offer;
}
