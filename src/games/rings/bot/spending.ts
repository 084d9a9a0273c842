import { mightOf, type DynastyCard, type FateCard } from '../content/cards.ts';
import { harvestAddedBy, harvestOf } from '../engine/holdings.ts';
import { toBuyingFrom } from '../engine/legality.ts';
import { best, sortedBy, untapped } from '../engine/lists.ts';
import { kindsIn, PASS, type Move } from '../engine/moves.ts';
import { cheapestPayment, isFree } from '../engine/payment.ts';
import type { Player } from '../engine/player.ts';
import { billOf } from '../engine/purchases.ts';
import type { Purchase, State } from '../engine/state.ts';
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

/** A worthless card is bought only to clear its province: a cheap one by a player who is stuck, any when all are. */
function isWorthClearing(
  { cost }: DynastyCard,
  buyer: Player,
  { players, setup: { rules } }: State,
): boolean {
  const concerned = cost <= rules.stronghold_harvest ? [buyer] : players;
  return cost === 0 || concerned.every((player) => isStuck(player, rules));
}

function provinceOffers(buyer: Player, state: State): Offer[] {
  const offers: Offer[] = [];
  for (const province of buyer.provinces) {
    if (toBuyingFrom(province)) continue;
    const card = province.card!;
    const worth = worthOf(card, buyer, state.setup.rules);
    if (worth > 0 || isWorthClearing(card, buyer, state))
      offers.push({ purchase: { verb: 'buy', province: province.number, overpaid: false }, worth });
  }
  return offers;
}

function handOffers(buyer: Player, rules: Rules): Offer[] {
  const offers: Offer[] = [];
  for (const card of kindsIn(buyer.hand)) {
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

export function chooseEquipment(buyer: Player, state: State): Move {
  const offers = handOffers(buyer, state.setup.rules);
  return offers.length > 0 ? choose('equip', provinceOffers(buyer, state).concat(offers), buyer) : PASS;
}

export const choosePurchase = (buyer: Player, state: State): Move =>
  choose('buy', provinceOffers(buyer, state), buyer);

/** The card that is furthest above the army's honour, or else the weakest. */
export const chooseDiscard = ({ hand, army }: Player): FateCard =>
  best(hand, (card) =>
    army.some(({ honour }) => honour >= card.minHonour) ? -mightOf(card) : card.minHonour,
  )!;
