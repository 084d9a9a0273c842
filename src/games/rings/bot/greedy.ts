import { sumBy } from '../../../core/lists.ts';
import type { Policy } from '../../../turns/contract.ts';
import { sumStats, type DynastyCard, type FateCard } from '../content/cards.ts';
import { planCommitment, sumDefence } from '../engine/battle.ts';
import {
  findCheapestPayment,
  isFree,
  measureAddedHarvest,
  sumHarvest,
  type Bill,
  type Holding,
} from '../engine/holdings.ts';
import { findBest, listUntapped, sortBy } from '../engine/lists.ts';
import { checkBuyingFrom, FIGHT, listKinds, PASS, type Move } from '../engine/moves.ts';
import { sumStat, type Personality, type Player, type Province } from '../engine/player.ts';
import type { Setup } from '../engine/setup.ts';
import { toBill, toEquipmentBill, type Purchase, type State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';
import { buildPolicy, chooseAttacker, chooseBearer, chooseRival, listReady } from './policy.ts';

/** Buys what is worth most by its numbers, and attacks for a win or for a repulse that costs the rival more. */
export const greedy = ({ rules }: Setup): Policy<State, Move> =>
  buildPolicy({
    equip: chooseEquipment,
    attack: (mover, rivals) => chooseAttack(mover, rivals, rules),
    muster: (mover, rival) => chooseMuster(mover, rival, rules),
    buy: choosePurchase,
    discard: chooseDiscard,
  });

/**
 * What a rival loses with a province's card. A card that it cannot pay for blocks the province, so that loss is
 * negative.
 */
function estimateLoss({ card }: Province, rival: Player, rules: Rules): number {
  if (!card) return -Number.MAX_VALUE;
  return card.cost > sumHarvest(listUntapped(rival.holdings)) ? -card.cost : rateCard(card, rival, rules);
}

/** The attack and defence that a repulse is likely to cost the defenders, less those of the raiders, who all die. */
function estimateRaidGain(raiders: readonly Personality[], rival: Player, rules: Rules): number {
  const attack = sumStat('attack', raiders);
  if (attack < rules.province_defence || attack >= sumDefence(rival, rules)) return 0;
  const { committed, defence } = planCommitment(rival, attack, rules);
  // However little is due, the rival loses at least one committed card.
  const share = Math.max(1 / committed.length, (defence - attack) / sumStat('attack', committed));
  return Math.min(share, 1) * sumBy(committed, sumStats) - sumBy(raiders, sumStats);
}

/** The one or two personalities who gain most by being repulsed, if any do. */
function planRaid(rival: Player, mover: Player, rules: Rules): Personality[] | undefined {
  const ready = sortBy(listReady(mover), sumStats);
  const parties: Personality[][] = [];
  for (let at = 0; at < ready.length; at++) parties.push(ready.slice(at, at + 1), ready.slice(at, at + 2));
  return findBest(parties, (raiders) => {
    const gain = estimateRaidGain(raiders, rival, rules);
    return gain > 0 ? gain : -Infinity;
  });
}

function chooseAttack(mover: Player, rivals: readonly Player[], rules: Rules): Move {
  const standing = rivals.filter(({ provinces }) => provinces.length > 0);
  // A raid weakens both sides, which would only help a third.
  const raided = standing.length === 1 ? standing : [];
  const rival = chooseRival(mover, standing, rules) ?? raided.find((last) => planRaid(last, mover, rules));
  if (!rival) return PASS;
  const province = findBest(rival.provinces, (candidate) => estimateLoss(candidate, rival, rules))!;
  return { verb: 'attack', seat: rival.seat, province: province.number };
}

function chooseMuster(mover: Player, rival: Player, rules: Rules): Move {
  const raiders = chooseRival(mover, [rival], rules) ? undefined : planRaid(rival, mover, rules);
  if (!raiders) return chooseAttacker(mover, rival, rules);
  const [next] = listUntapped(raiders);
  return next ? { verb: 'send', id: next.id } : FIGHT;
}

// Spending. Worths are in points of attack or defence.
/** A point of harvest buys about one point of attack or defence in each remaining round. */
const HARVEST_WORTH = 4;
/**
 * Equipment counts for less: a fate card can wait in the hand, while a dynasty card blocks its province until bought.
 */
const EQUIPMENT_WORTH = 0.6;
/** Money is worth little, since what is not spent in its round is gone. */
const MONEY_WORTH = 0.2;

interface PricedPurchase {
  readonly purchase: Purchase;
  readonly worth: number;
  readonly price: number;
}

const rateCard = (card: DynastyCard, { holdings }: Player, rules: Rules): number =>
  card.type === 'holding' ? HARVEST_WORTH * measureAddedHarvest(card, holdings, rules) : sumStats(card);

/** Whether no province will ever offer a card of any worth, unless a worthless one is bought out of the way. */
function isStuck(buyer: Player, rules: Rules): boolean {
  const harvest = sumHarvest(buyer.holdings);
  return buyer.provinces.every(
    ({ card, faceUp }) => !card || (faceUp && (card.cost > harvest || rateCard(card, buyer, rules) === 0)),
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
function findPrice(bill: Bill, purse: readonly Holding[]): number | undefined {
  if (isFree(bill)) return 0;
  return bill.cost + bill.change > sumHarvest(purse) ? undefined : findCheapestPayment(purse, bill)?.total;
}

function listProvinceOffers(buyer: Player, purse: readonly Holding[], state: State): PricedPurchase[] {
  const money = sumHarvest(purse);
  const offers: PricedPurchase[] = [];
  for (const province of buyer.provinces) {
    if (checkBuyingFrom(province)) continue;
    const card = province.card!;
    if (card.cost > money) continue;
    const worth = rateCard(card, buyer, state.setup.rules);
    if (worth <= 0 && !isWorthClearing(card, buyer, state)) continue;
    const purchase: Purchase = { verb: 'buy', province: province.number, overpaid: false };
    offers.push({ purchase, worth, price: findPrice(toBill(card), purse)! });
  }
  return offers;
}

function listHandOffers(buyer: Player, purse: readonly Holding[], rules: Rules): PricedPurchase[] {
  const money = sumHarvest(purse);
  const offers: PricedPurchase[] = [];
  for (const card of listKinds(buyer.hand)) {
    const bearer = card.cost > money ? undefined : chooseBearer(card, buyer, rules)?.id;
    if (bearer === undefined) continue;
    for (const upgraded of [false, true]) {
      const worth = EQUIPMENT_WORTH * rateEquipment(upgraded, card);
      const price = worth > 0 ? findPrice(toEquipmentBill(card, upgraded), purse) : undefined;
      if (price !== undefined)
        offers.push({ purchase: { verb: 'equip', bearer, card, upgraded, overpaid: false }, worth, price });
    }
  }
  return offers;
}

const rateEquipment = (upgraded: boolean, card: FateCard): number =>
  sumStats(card) + (upgraded ? 2 * card.effectBonus : 0);

const rateOffer = ({ worth, price }: PricedPurchase): number => worth - MONEY_WORTH * price;

/**
 * Budgets the money for the best offers first, those of the provinces too, and buys the first equipment in that budget.
 */
function chooseEquipment(buyer: Player, state: State): Move {
  const purse = listUntapped(buyer.holdings);
  const equipment = listHandOffers(buyer, purse, state.setup.rules);
  if (equipment.length === 0) return PASS;
  const offers = listProvinceOffers(buyer, purse, state).concat(equipment);
  let money = sumHarvest(purse);
  for (const { purchase, price } of sortBy(offers, (offer) => -rateOffer(offer))) {
    if (price > money) continue;
    if (purchase.verb === 'equip') return purchase;
    money -= price;
  }
  return PASS;
}

const choosePurchase = (buyer: Player, state: State): Move =>
  findBest(listProvinceOffers(buyer, listUntapped(buyer.holdings), state), rateOffer)?.purchase ?? PASS;

/** The card that is furthest above the army's honour, or else the weakest. */
const chooseDiscard = ({ hand, army }: Player): FateCard =>
  findBest(hand, (card) =>
    army.some(({ honour }) => honour >= card.minHonour) ? -sumStats(card) : card.minHonour,
  )!;
