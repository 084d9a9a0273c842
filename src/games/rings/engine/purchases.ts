import type { Card, FateCard } from '../content/cards.ts';
import { tellEquipment, tellLinks, tellPurchase } from '../report/story.ts';
import { createAttachment, createPersonality } from './army.ts';
import { addHolding } from './holdings.ts';
import { remove, findById } from './lists.ts';
import { reduceBill, isFree, type Bill, type Receipt } from './payment.ts';
import { attach, bringIntoPlay, findProvince, refill, type Player } from './player.ts';
import { findMover, type Buy, type Equip, type Payment, type Purchase, type State } from './state.ts';

export const toBill = ({ cost }: Card): Bill => ({ cost, change: 0 });

export const toEquipmentBill = ({ cost, effectCost }: FateCard, upgraded: boolean): Bill => ({
  cost,
  change: upgraded ? effectCost : 0,
});

export const findPurchasedCard = (purchase: Purchase, buyer: Player): Card =>
  purchase.verb === 'equip' ? purchase.card : findProvince(buyer, purchase.province)!.card!;

export const toPurchaseBill = (purchase: Purchase, buyer: Player): Bill =>
  purchase.verb === 'equip'
    ? toEquipmentBill(purchase.card, purchase.upgraded)
    : toBill(findPurchasedCard(purchase, buyer));

export function beginPurchase(state: State, purchase: Purchase): void {
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: toPurchaseBill(purchase, findMover(state)),
    taps: [],
  };
  if (isFree(payment.bill) && !purchase.overpaid) settle(state, payment);
  else state.pending = payment;
}

export function tap(state: State, { purchase, bill, taps }: Payment, id: string): void {
  const holding = findById(findMover(state).holdings, id)!;
  holding.tapped = true;
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: reduceBill(bill, holding),
    taps: [...taps, id],
  };
  if (payment.bill.cost <= 0) settle(state, payment);
  else state.pending = payment;
}

function settle(state: State, { purchase, bill, taps }: Payment): void {
  const buyer = findMover(state);
  const spent = findPurchasedCard(purchase, buyer).cost + bill.change;
  const lost = 0 - bill.cost - bill.change;
  buyer.record.moneySpent += spent;
  buyer.record.moneyLostRound += lost;
  buyer.record.moneyLost += lost;
  state.pending = undefined;
  if (purchase.verb === 'equip') equip(state, purchase, { taps, spent, lost });
  else buy(state, purchase, { taps, spent, lost });
}

function equip(state: State, { bearer, card, upgraded }: Equip, receipt: Receipt): void {
  const buyer = findMover(state);
  const personality = findById(buyer.army, bearer)!;
  const attachment = createAttachment(bringIntoPlay(buyer, card), card, upgraded);
  remove(buyer.hand, card);
  attach(buyer, personality, attachment);
  state.narrate?.(tellEquipment(buyer, personality, attachment, receipt));
}

function buy(state: State, purchase: Buy, receipt: Receipt): void {
  const buyer = findMover(state);
  const province = findProvince(buyer, purchase.province)!;
  const card = province.card!;
  const id = bringIntoPlay(buyer, card);
  refill(buyer, province);
  state.narrate?.(tellPurchase(buyer, id, province, receipt));
  if (card.type === 'personality') buyer.army.push(createPersonality(id, card));
  else {
    const holding = addHolding(buyer.holdings, id, card, state.setup.rules);
    if (holding.links.length > 0) state.narrate?.(tellLinks(buyer, holding));
  }
}
