import { harvestOf, type Holding } from '../engine/holdings.ts';
import { cheapestPayment, type Bill } from '../engine/payment.ts';
import { untapped, type Player, type Province } from '../engine/player.ts';
import { equipmentBill } from '../engine/purchases.ts';
import { PASS, type Move } from '../moves/move.ts';
import { mightOf, type DynastyCard, type Rulebook } from '../rules/rulebook.ts';
import { best } from './best.ts';

/** The provinces to buy from this round, the most wanted first, and the money that they leave. */
function shoppingList(
  { provinces, holdings }: Player,
  book: Rulebook,
): { wanted: Province[]; spare: number } {
  // Unbought cards block their provinces for good, so income comes first until any card can be paid for.
  const income = harvestOf(holdings);
  const isPoor = book.dynastyCards.some(({ count, cost }) => count > 0 && cost > income);
  const rank = ({ type }: DynastyCard): number => Number((type === 'holding') === isPoor);
  const offers = provinces.filter(({ card, faceUp }) => card && faceUp);
  offers.sort(({ card: one }, { card: other }) => rank(other!) - rank(one!) || other!.cost - one!.cost);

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
  const payment = cheapestPayment(purse, bill);
  return payment !== undefined && harvestOf(payment) <= spare;
}

export function chooseEquipment(mover: Player, book: Rulebook): Move {
  const { spare } = shoppingList(mover, book);
  const purse = untapped(mover.holdings);
  const withRoom = mover.army.filter(({ attachments }) => attachments.length < book.rules.equip_limit);
  for (const card of mover.hand.toSorted((one, other) => mightOf(other) - mightOf(one))) {
    if (card.cost > spare) continue;
    // The humblest bearer leaves room on the others for cards that ask for more honour.
    const bearer = best(withRoom, ({ honour }) => (honour >= card.minHonour ? -honour : -Infinity));
    if (!bearer) continue;
    const upgraded = [true, false].find((upgrade) => fitsWithin(spare, purse, equipmentBill(card, upgrade)));
    if (upgraded !== undefined) return { verb: 'equip', bearer: bearer.id, card, upgraded, overpaid: false };
  }
  return PASS;
}

export function chooseTap({ holdings }: Player, bill: Bill): Move {
  const purse = untapped(holdings);
  // The cheapest payment is empty where a script has chosen to overpay.
  const holding = cheapestPayment(purse, bill)![0] ?? best(purse, ({ harvest }) => -harvest)!;
  return { verb: 'tap', id: holding.id };
}

export const chooseDiscard = ({ hand }: Player): Move => ({
  verb: 'discard',
  card: best(hand, (card) => -mightOf(card))!,
});
