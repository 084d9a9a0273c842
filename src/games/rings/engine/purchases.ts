import type { Card, FateCard } from '../content/cards.ts';
import { tellEquipment, tellLinks, tellPurchase } from '../report/story.ts';
import { newAttachment, newPersonality } from './army.ts';
import { addHolding } from './holdings.ts';
import { remove, withId } from './lists.ts';
import { afterTapping, isFree, type Bill, type Receipt } from './payment.ts';
import { attach, bringIntoPlay, provinceOf, refill, type Player } from './player.ts';
import { moverOf, type Buy, type Equip, type Payment, type Purchase, type State } from './state.ts';

export const billFor = ({ cost }: Card): Bill => ({ cost, change: 0 });

export const equipmentBill = ({ cost, effectCost }: FateCard, upgraded: boolean): Bill => ({
  cost,
  change: upgraded ? effectCost : 0,
});

export const cardOf = (purchase: Purchase, buyer: Player): Card =>
  purchase.verb === 'equip' ? purchase.card : provinceOf(buyer, purchase.province)!.card!;

export const billOf = (purchase: Purchase, buyer: Player): Bill =>
  purchase.verb === 'equip'
    ? equipmentBill(purchase.card, purchase.upgraded)
    : billFor(cardOf(purchase, buyer));

export function beginPurchase(state: State, purchase: Purchase): void {
  const payment: Payment = { step: 'payment', purchase, bill: billOf(purchase, moverOf(state)), taps: [] };
  if (isFree(payment.bill) && !purchase.overpaid) settle(state, payment);
  else state.pending = payment;
}

export function tap(state: State, { purchase, bill, taps }: Payment, id: string): void {
  const holding = withId(moverOf(state).holdings, id)!;
  holding.tapped = true;
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: afterTapping(bill, holding),
    taps: [...taps, id],
  };
  if (payment.bill.cost <= 0) settle(state, payment);
  else state.pending = payment;
}

function settle(state: State, { purchase, bill, taps }: Payment): void {
  const buyer = moverOf(state);
  const spent = cardOf(purchase, buyer).cost + bill.change;
  const lost = 0 - bill.cost - bill.change;
  buyer.record.moneySpent += spent;
  buyer.record.moneyLostRound += lost;
  buyer.record.moneyLost += lost;
  state.pending = undefined;
  if (purchase.verb === 'equip') equip(state, purchase, { taps, spent, lost });
  else buy(state, purchase, { taps, spent, lost });
}

function equip(state: State, { bearer, card, upgraded }: Equip, receipt: Receipt): void {
  const buyer = moverOf(state);
  const personality = withId(buyer.army, bearer)!;
  const attachment = newAttachment(bringIntoPlay(buyer, card), card, upgraded);
  remove(buyer.hand, card);
  attach(buyer, personality, attachment);
  state.narrate?.(tellEquipment(buyer, personality, attachment, receipt));
}

function buy(state: State, purchase: Buy, receipt: Receipt): void {
  const buyer = moverOf(state);
  const province = provinceOf(buyer, purchase.province)!;
  const card = province.card!;
  const id = bringIntoPlay(buyer, card);
  refill(buyer, province);
  state.narrate?.(tellPurchase(buyer, id, province, receipt));
  if (card.type === 'personality') buyer.army.push(newPersonality(id, card));
  else {
    const holding = addHolding(buyer.holdings, id, card, state.setup.rules);
    if (holding.links.length > 0) state.narrate?.(tellLinks(buyer, holding));
  }
}
