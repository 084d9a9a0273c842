import type { Policy } from '../../../turns/contract.ts';
import { sumStats, type DynastyCard } from '../content/cards.ts';
import { findCheapestPayment, isFree, sumHarvest, type Bill, type Holding } from '../engine/holdings.ts';
import { findBest, listUntapped, sortBy } from '../engine/lists.ts';
import { PASS, type Move } from '../engine/moves.ts';
import type { Player, Province } from '../engine/player.ts';
import type { Setup } from '../engine/setup.ts';
import { toEquipmentBill, type State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';
import { buildPolicy, chooseAttacker, chooseBearer, chooseRival } from './policy.ts';

/** Buys the dearest dynasty card, equips with the money that is left, and attacks when it can win. */
export function naive({ rules }: Setup): Policy<State, Move> {
  const highestCosts = new WeakMap<readonly DynastyCard[], number>();
  const findHighestCost = ({ seat }: Player, { setup }: State): number => {
    const deck = setup.seats[seat]!.dynastyDeck;
    if (!highestCosts.has(deck))
      highestCosts.set(
        deck,
        deck.reduce((most, { cost }) => Math.max(most, cost), 0),
      );
    return highestCosts.get(deck)!;
  };
  return buildPolicy({
    equip: (mover, state) => chooseEquipment(mover, findHighestCost(mover, state), rules),
    attack: (mover, rivals) => chooseAttack(mover, rivals, rules),
    muster: (mover, rival) => chooseAttacker(mover, rival, rules),
    buy: (mover, state) => choosePurchase(mover, findHighestCost(mover, state)),
    discard: ({ hand }) => findBest(hand, (card) => -sumStats(card))!,
  });
}

/** The provinces to buy from this round, the most wanted first, and the money that they leave. */
function planPurchases(
  { provinces, holdings }: Player,
  highestCost: number,
): { wanted: Province[]; spare: number } {
  // Unbought cards block their provinces for good, so income comes first until any card can be paid for.
  const favoured = sumHarvest(holdings) < highestCost ? 'holding' : 'personality';
  const offers = sortBy(
    provinces.filter(({ card, faceUp }) => card && faceUp),
    ({ card }) => (card!.type === favoured ? 0 : highestCost + 1) - card!.cost,
  );

  const wanted: Province[] = [];
  let spare = sumHarvest(listUntapped(holdings));
  for (const province of offers) {
    if (province.card!.cost > spare) continue;
    spare -= province.card!.cost;
    wanted.push(province);
  }
  return { wanted, spare };
}

function choosePurchase(mover: Player, highestCost: number): Move {
  const [province] = planPurchases(mover, highestCost).wanted;
  return province ? { verb: 'buy', province: province.number, overpaid: false } : PASS;
}

function fitsWithin(spare: number, purse: readonly Holding[], bill: Bill): boolean {
  if (bill.cost + bill.change > spare) return false;
  return isFree(bill) || (findCheapestPayment(purse, bill)?.total ?? Infinity) <= spare;
}

function chooseEquipment(mover: Player, highestCost: number, rules: Rules): Move {
  const { spare } = planPurchases(mover, highestCost);
  const purse = listUntapped(mover.holdings);
  for (const card of sortBy(mover.hand, (held) => -sumStats(held))) {
    if (card.cost > spare) continue;
    const bearer = chooseBearer(card, mover, rules);
    if (!bearer) continue;
    const upgraded = [true, false].find((upgrade) =>
      fitsWithin(spare, purse, toEquipmentBill(card, upgrade)),
    );
    if (upgraded !== undefined) return { verb: 'equip', bearer: bearer.id, card, upgraded, overpaid: false };
  }
  return PASS;
}

function chooseAttack(mover: Player, rivals: readonly Player[], rules: Rules): Move {
  const rival = chooseRival(mover, rivals, rules);
  if (!rival) return PASS;
  // A dear card that is not yet bought may be clogging its province, and the rival is welcome to it.
  const province = findBest(rival.provinces, ({ card }) => -(card?.cost ?? Number.MAX_VALUE))!;
  return { verb: 'attack', seat: rival.seat, province: province.number };
}
