import { mightOf, type DynastyCard, type FateCard } from '../content/cards.ts';
import { harvestAddedBy, harvestOf, type Holding } from '../engine/holdings.ts';
import { toBuyingFrom } from '../engine/legality.ts';
import { best, sortedBy, untapped } from '../engine/lists.ts';
import { kindsIn, PASS, type Move } from '../engine/moves.ts';
import { cheapestPayment, isFree, type Bill } from '../engine/payment.ts';
import type { Player } from '../engine/player.ts';
import { billFor, equipmentBill } from '../engine/purchases.ts';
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
  readonly price: number;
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

/** The change that a payment loses is part of its price. Undefined if no payment is legal. */
function priceOf(bill: Bill, purse: readonly Holding[]): number | undefined {
  if (isFree(bill)) return 0;
  return bill.cost + bill.change > harvestOf(purse) ? undefined : cheapestPayment(purse, bill)?.total;
}

function provinceOffers(buyer: Player, purse: readonly Holding[], state: State): Offer[] {
  const money = harvestOf(purse);
  const offers: Offer[] = [];
  for (const province of buyer.provinces) {
    if (toBuyingFrom(province)) continue;
    const card = province.card!;
    if (card.cost > money) continue;
    const worth = worthOf(card, buyer, state.setup.rules);
    if (worth <= 0 && !isWorthClearing(card, buyer, state)) continue;
    const purchase: Purchase = { verb: 'buy', province: province.number, overpaid: false };
    offers.push({ purchase, worth, price: priceOf(billFor(card), purse)! });
  }
  return offers;
}

function handOffers(buyer: Player, purse: readonly Holding[], rules: Rules): Offer[] {
  const money = harvestOf(purse);
  const offers: Offer[] = [];
  for (const card of kindsIn(buyer.hand)) {
    const bearer = card.cost > money ? undefined : bearerOf(card, buyer, rules)?.id;
    if (bearer === undefined) continue;
    for (const upgraded of [false, true]) {
      const worth = EQUIPMENT_WORTH * mightWhen(upgraded, card);
      const price = worth > 0 ? priceOf(equipmentBill(card, upgraded), purse) : undefined;
      if (price !== undefined)
        offers.push({ purchase: { verb: 'equip', bearer, card, upgraded, overpaid: false }, worth, price });
    }
  }
  return offers;
}

const mightWhen = (upgraded: boolean, card: FateCard): number =>
  mightOf(card) + (upgraded ? 2 * card.effectBonus : 0);

const appealOf = ({ worth, price }: Offer): number => worth - MONEY_WORTH * price;

/** Gives the money to the best offers first, the provinces' too, and makes the first purchase that is equipment. */
export function chooseEquipment(buyer: Player, state: State): Move {
  const purse = untapped(buyer.holdings);
  const equipment = handOffers(buyer, purse, state.setup.rules);
  if (equipment.length === 0) return PASS;
  const offers = provinceOffers(buyer, purse, state).concat(equipment);
  let money = harvestOf(purse);
  for (const { purchase, price } of sortedBy(offers, (offer) => -appealOf(offer))) {
    if (price > money) continue;
    if (purchase.verb === 'equip') return purchase;
    money -= price;
  }
  return PASS;
}

export const choosePurchase = (buyer: Player, state: State): Move =>
  best(provinceOffers(buyer, untapped(buyer.holdings), state), appealOf)?.purchase ?? PASS;

/** The card that is furthest above the army's honour, or else the weakest. */
export const chooseDiscard = ({ hand, army }: Player): FateCard =>
  best(hand, (card) =>
    army.some(({ honour }) => honour >= card.minHonour) ? -mightOf(card) : card.minHonour,
  )!;
