import { mightOf, type DynastyCard, type FateCard } from '../content/cards.ts';
import { harvestAddedBy, harvestOf } from '../engine/holdings.ts';
import { toBuyingFrom } from '../engine/legality.ts';
import { sortedBy, untapped } from '../engine/lists.ts';
import { PASS, type Move } from '../engine/moves.ts';
import { cheapestPayment, isFree } from '../engine/payment.ts';
import type { Player } from '../engine/player.ts';
import { billOf } from '../engine/purchases.ts';
import type { Purchase } from '../engine/state.ts';
import type { Rules } from '../rules.ts';
import { bearerOf } from './policy.ts';

// Worths are in points of attack or defence.
/** A point of harvest buys about one of those in each round that is left. */
const HARVEST_WORTH = 4;
/** A fate card can wait in the hand, while a dynasty card clogs its province until it is bought. */
const EQUIPMENT_WORTH = 0.6;
/** Little, since money that is not spent in its round is gone. */
const MONEY_WORTH = 0.2;

interface Offer {
  readonly purchase: Purchase;
  readonly worth: number;
}

export const worthOf = (card: DynastyCard, { holdings }: Player, rules: Rules): number =>
  card.type === 'holding' ? HARVEST_WORTH * harvestAddedBy(card, holdings, rules) : mightOf(card);

/** Whether no province will ever offer a card of any worth, unless a worthless one is bought out of the way. */
function isStuck(buyer: Player, rules: Rules): boolean {
  const harvest = harvestOf(buyer.holdings);
  return buyer.provinces.every(
    ({ card, faceUp }) => !card || (faceUp && (card.cost > harvest || worthOf(card, buyer, rules) === 0)),
  );
}

function provinceOffers(buyer: Player, rules: Rules): Offer[] {
  const offers: Offer[] = [];
  for (const province of buyer.provinces) {
    if (toBuyingFrom(province)) continue;
    const card = province.card!;
    const worth = worthOf(card, buyer, rules);
    if (worth > 0 || card.cost === 0 || isStuck(buyer, rules))
      offers.push({ purchase: { verb: 'buy', province: province.number, overpaid: false }, worth });
  }
  return offers;
}

function handOffers(buyer: Player, rules: Rules): Offer[] {
  const offers: Offer[] = [];
  for (const card of buyer.hand) {
    const bearer = bearerOf(card, buyer, rules)?.id;
    if (bearer === undefined) continue;
    for (const upgraded of [false, true]) {
      const worth = EQUIPMENT_WORTH * mightWhen(upgraded, card);
      if (worth > 0)
        offers.push({ purchase: { verb: 'equip', bearer, card, upgraded, overpaid: false }, worth });
    }
  }
  return offers;
}

const mightWhen = (upgraded: boolean, card: FateCard): number =>
  mightOf(card) + (upgraded ? 2 * card.effectBonus : 0);

/** Gives the money to the best offers first, and makes the first of those purchases that belongs to this phase. */
function choose(verb: Purchase['verb'], offers: readonly Offer[], buyer: Player): Move {
  const purse = untapped(buyer.holdings);
  let money = harvestOf(purse);
  const priced: (Offer & { price: number })[] = [];
  for (const { purchase, worth } of offers) {
    const bill = billOf(purchase, buyer);
    if (bill.cost + bill.change > money) continue;
    // The change that a payment loses is part of its price.
    const price = isFree(bill) ? 0 : cheapestPayment(purse, bill)?.total;
    if (price !== undefined) priced.push({ purchase, worth, price });
  }
  for (const offer of sortedBy(priced, ({ worth, price }) => MONEY_WORTH * price - worth)) {
    if (offer.price > money) continue;
    if (offer.purchase.verb === verb) return offer.purchase;
    money -= offer.price;
  }
  return PASS;
}

export function chooseEquipment(buyer: Player, rules: Rules): Move {
  const offers = handOffers(buyer, rules);
  return offers.length > 0 ? choose('equip', [...provinceOffers(buyer, rules), ...offers], buyer) : PASS;
}

export const choosePurchase = (buyer: Player, rules: Rules): Move =>
  choose('buy', provinceOffers(buyer, rules), buyer);
