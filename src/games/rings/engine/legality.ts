import { counted, listed, unknown } from '../../../core/wording.ts';
import type { Card, FateCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';
import type { Personality } from './army.ts';
import { harvestOf, type Holding } from './holdings.ts';
import { untapped, withId } from './lists.ts';
import { canPay, isFree, tappable, type Bill } from './payment.ts';
import { provinceId, seatId, victimsOf, type Player, type Province } from './player.ts';
import { billOf, cardOf } from './purchases.ts';
import { moverOf, type Purchase, type State } from './state.ts';

// The conditions of a legal move. `legalMoves` and `whyIllegal` both ask these, so neither states one of its own.

/** What speaks against a move, if anything. It is put into words only on demand, so listing moves builds no text. */
export type Objection = (() => string) | undefined;

const VERBS_OF_STEP = {
  equip: ['equip', 'pass'],
  battle: ['attack', 'pass'],
  economy: ['buy', 'pass'],
  final: ['discard'],
  payment: ['tap'],
  muster: ['send', 'fight'],
  losses: ['lose'],
} as const;

export type Verb = (typeof VERBS_OF_STEP)[keyof typeof VERBS_OF_STEP][number];

export const expectedVerbs = ({ over, pending, phase }: State): readonly Verb[] =>
  over ? [] : VERBS_OF_STEP[pending?.step ?? phase];

/** Why no move with this verb is legal now, whatever it names. */
export function whyUntimely(state: State, verb: Verb): string | undefined {
  if (state.over) return 'the game is over';
  const expected = expectedVerbs(state);
  if (expected.includes(verb)) return undefined;
  const idleTap =
    verb === 'tap' ? 'nothing is left to pay for, as tapping stops once a cost is reached; ' : '';
  return `${idleTap}${situationOf(state)}, so expected ${listed(expected)}`;
}

function situationOf(state: State): string {
  const { pending, phase, round, setup } = state;
  const mover = moverOf(state);
  switch (pending?.step) {
    case 'payment':
      return `the payment for ${cardOf(pending.purchase, mover).name} is not complete`;
    case 'muster':
      return 'the attackers are being chosen';
    case 'losses':
      return `the costly win still takes losses of ${pending.due}`;
    case undefined:
      return phase === 'final'
        ? `the hand of ${mover.hand.length} is over the limit of ${setup.rules.hand_limit}`
        : `it is the ${phase} phase of round ${round}`;
  }
}

export function toAttaching(
  { id, honour, attachments }: Personality,
  card: FateCard,
  rules: Rules,
): Objection {
  if (attachments.length >= rules.equip_limit)
    return () => `${id} already has ${counted(attachments.length, 'attached card')}, which is the limit`;
  if (honour < card.minHonour)
    return () => `${card.name} needs honour ${card.minHonour}, and ${id} has ${honour}`;
  return undefined;
}

export function toBuyingFrom({ number, card, faceUp }: Province): Objection {
  if (!card) return () => `${provinceId(number)} is empty, as the dynasty deck has run out`;
  if (!faceUp) return () => `the card on ${provinceId(number)} is face down until the next round`;
  return undefined;
}

export function toPaying({ name }: Card, bill: Bill, purse: readonly Holding[]): Objection {
  if (canPay(purse, bill)) return undefined;
  return () =>
    harvestOf(purse) < bill.cost
      ? `${name} costs ${bill.cost}, and the untapped holdings yield ${harvestOf(purse)}`
      : `the upgrade takes change of ${bill.change}, and no payment of ${bill.cost} for ${name} leaves so much`;
}

export function toOverpaying({ name }: Card, bill: Bill, purse: readonly Holding[]): Objection {
  if (!isFree(bill)) return () => `"overpaid" is only for what is free, and this ${name} is not`;
  if (purse.length === 0) return () => 'there is no untapped holding to overpay with';
  return undefined;
}

export function toPurchase(purchase: Purchase, buyer: Player): Objection {
  const [card, bill, purse] = [cardOf(purchase, buyer), billOf(purchase, buyer), untapped(buyer.holdings)];
  return toPaying(card, bill, purse) ?? (purchase.overpaid ? toOverpaying(card, bill, purse) : undefined);
}

export function toTapping(holding: Holding, bill: Bill, purse: readonly Holding[]): Objection {
  if (tappable(purse, bill).includes(holding)) return undefined;
  const { id, tapped, harvest } = holding;
  if (tapped) return () => `${id} is tapped until the next round`;
  return () =>
    harvest >= bill.cost
      ? `${id} would end the payment with change of ${harvest - bill.cost}, and the upgrade takes ${bill.change}`
      : `after ${id}, no payment would leave the change of ${bill.change} that the upgrade takes`;
}

export function toAttacking(rival: Player, mover: Player): Objection {
  if (rival === mover) return () => `${seatId(rival.seat)} cannot attack itself`;
  if (rival.provinces.length === 0) return () => `${seatId(rival.seat)} has no province left`;
  return undefined;
}

export function toSending({ id, tapped, attacking }: Personality): Objection {
  if (!tapped) return undefined;
  return () =>
    attacking ? `${id} has already been sent` : `${id} has defended in this round, and is tapped`;
}

export const toSendingAll = ({ army }: Player): Objection =>
  army.every(toSending) ? () => 'nobody is left to send' : undefined;

export const toFighting = ({ army }: Player): Objection =>
  army.some(({ attacking }) => attacking)
    ? undefined
    : () => 'an attack needs at least one personality: send one first';

export function toLosing(id: string, mover: Player): Objection {
  const victims = victimsOf(mover);
  if (withId(victims, id)) return undefined;
  const owner = mover.army.find(
    (personality) => personality.id === id || withId(personality.attachments, id),
  );
  if (!owner) return toUnknown('attacker or follower', id, victims);
  return () =>
    owner.attacking
      ? `${id} is an item, which is lost only with its personality`
      : `${id} took no part in the attack`;
}

export const toUsing = (card: FateCard, { hand }: Player): Objection =>
  hand.includes(card) ? undefined : () => `there is no ${card.name} in the hand`;

export function toUnknown(what: string, id: string, known: readonly { id: string }[]): Objection {
  const ids = known.map((item) => item.id);
  return () => unknown(what, id, ids);
}

export function toDestroyed(province: number, { seat }: Player): Objection {
  return () => `${provinceId(province)} of ${seatId(seat)} has been destroyed`;
}
