import { harvestOf, type Holding } from '../engine/holdings.ts';
import { best, sortedBy, untapped } from '../engine/lists.ts';
import { cheapestPayment, isFree, type Bill } from '../engine/payment.ts';
import type { Player, Province } from '../engine/player.ts';
import { equipmentBill } from '../engine/purchases.ts';
import { PASS, type Move } from '../moves/move.ts';
import { mightOf, type Rulebook } from '../rules/rulebook.ts';

/** The provinces to buy from this round, the most wanted first, and the money that they leave. */
function shoppingList(
  { provinces, holdings }: Player,
  { highestCost }: Rulebook,
): { wanted: Province[]; spare: number } {
  // Unbought cards block their provinces for good, so income comes first until any card can be paid for.
  const favoured = harvestOf(holdings) < highestCost ? 'holding' : 'personality';
  const offers = sortedBy(
    provinces.filter(({ card, faceUp }) => card && faceUp),
    ({ card }) => (card!.type === favoured ? 0 : highestCost + 1) - card!.cost,
  );

  const wanted: Province[] = [];
  let spare = harvestOf(untapped(holdings));
  for (const province of offers) {
    if (province.card!.cost > spare) continue;
    spare -= province.card!.cost;
    wanted.push(province);
  }
  return { wanted, spare };
}

export function choosePurchase(mover: Player, book: Rulebook): Move {
  const [province] = shoppingList(mover, book).wanted;
  return province ? { verb: 'buy', province: province.number, overpaid: false } : PASS;
}

function fitsWithin(spare: number, purse: readonly Holding[], bill: Bill): boolean {
  if (bill.cost + bill.change > spare) return false;
  return isFree(bill) || (cheapestPayment(purse, bill)?.total ?? Infinity) <= spare;
}

export function chooseEquipment(mover: Player, book: Rulebook): Move {
  const { spare } = shoppingList(mover, book);
  const purse = untapped(mover.holdings);
  const withRoom = mover.army.filter(({ attachments }) => attachments.length < book.rules.equip_limit);
  for (const card of sortedBy(mover.hand, (held) => -mightOf(held))) {
    if (card.cost > spare) continue;
    // The humblest bearer leaves room on the others for cards that ask for more honour.
    const bearer = best(withRoom, ({ honour }) => (honour >= card.minHonour ? -honour : -Infinity));
    if (!bearer) continue;
    const upgraded = [true, false].find((upgrade) => fitsWithin(spare, purse, equipmentBill(card, upgrade)));
    if (upgraded !== undefined) return { verb: 'equip', bearer: bearer.id, card, upgraded, overpaid: false };
  }
  return PASS;
}

export const chooseTap = ({ holdings }: Player, bill: Bill): Move => ({
  verb: 'tap',
  id: cheapestPayment(untapped(holdings), bill)!.opener.id,
});

export const chooseDiscard = ({ hand }: Player): Move => ({
  verb: 'discard',
  card: best(hand, (card) => -mightOf(card))!,
});
