import type { Buy, Equip, Purchase } from '../moves/move.ts';
import type { Card, FateCard } from '../rules/rulebook.ts';
import { newAttachment, newPersonality } from './army.ts';
import { moverOf, type Board, type Payment } from './board.ts';
import { addHolding } from './holdings.ts';
import { remove, withId } from './lists.ts';
import { afterTapping, isFree, type Bill } from './payment.ts';
import { attach, bringIntoPlay, provinceOf, type Player } from './player.ts';

export interface Receipt {
  readonly taps: readonly string[];
  readonly spent: number;
  readonly lost: number;
}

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

export function beginPurchase(board: Board, purchase: Purchase): void {
  const payment: Payment = { step: 'payment', purchase, bill: billOf(purchase, moverOf(board)), taps: [] };
  if (isFree(payment.bill) && !purchase.overpaid) settle(board, payment);
  else board.pending = payment;
}

export function tap(board: Board, { purchase, bill, taps }: Payment, id: string): void {
  const holding = withId(moverOf(board).holdings, id)!;
  holding.tapped = true;
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: afterTapping(bill, holding),
    taps: [...taps, id],
  };
  if (payment.bill.cost <= 0) settle(board, payment);
  else board.pending = payment;
}

function settle(board: Board, { purchase, bill, taps }: Payment): void {
  const buyer = moverOf(board);
  const spent = cardOf(purchase, buyer).cost + bill.change;
  const lost = 0 - bill.cost - bill.change;
  buyer.ledger.moneySpent += spent;
  buyer.ledger.moneyLostRound += lost;
  buyer.ledger.moneyLost += lost;
  board.pending = undefined;
  if (purchase.verb === 'equip') equip(board, purchase, { taps, spent, lost });
  else buy(board, purchase, { taps, spent, lost });
}

function equip(board: Board, { bearer, card, upgraded }: Equip, receipt: Receipt): void {
  const buyer = moverOf(board);
  const personality = withId(buyer.army, bearer)!;
  const attachment = newAttachment(bringIntoPlay(buyer, card), card, upgraded);
  remove(buyer.hand, card);
  attach(buyer, personality, attachment);
  board.story?.equipment(buyer, personality, attachment, receipt);
}

function buy(board: Board, purchase: Buy, receipt: Receipt): void {
  const buyer = moverOf(board);
  const province = provinceOf(buyer, purchase.province)!;
  const card = province.card!;
  const id = bringIntoPlay(buyer, card);
  if (card.type === 'personality') buyer.army.push(newPersonality(id, card));
  else addHolding(buyer.holdings, id, card, board.book.rules);
  province.card = buyer.dynastyDeck.pop();
  province.faceUp = false;
  board.story?.purchase(buyer, id, province, receipt);
}
