import { counted, listed, unknown } from '../../../core/wording.ts';
import type { Card, FateCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';
import { canPay, isFree, listTappable, sumHarvest, type Bill, type Holding } from './holdings.ts';
import { findById, listUntapped } from './lists.ts';
import {
  findProvince,
  listVictims,
  provinceId,
  seatId,
  type Personality,
  type Player,
  type Province,
} from './player.ts';
import {
  findMover,
  findPurchasedCard,
  toBill,
  toEquipmentBill,
  toPurchaseBill,
  type Attack,
  type Payment,
  type Purchase,
  type State,
} from './state.ts';

/** One step of a turn. It names cards in play by id, so that it holds in any guess at the game. */
export type Move =
  | Purchase
  | Attack
  | { readonly verb: 'tap' | 'send' | 'lose'; readonly id: string }
  | { readonly verb: 'discard'; readonly card: FateCard }
  | { readonly verb: 'fight' | 'pass' };

export const PASS: Move = { verb: 'pass' };
export const FIGHT: Move = { verb: 'fight' };
/** Stands in a `send` for every untapped personality. */
export const ALL = 'all';

/** Every step that can begin or continue an action that the mover can complete. */
export function legalMoves(state: State): Move[] {
  const moves: Move[] = [];
  for (const verb of listExpectedVerbs(state))
    for (const move of listMovesWith(verb, state)) moves.push(move);
  return moves;
}

function listMovesWith(verb: Verb, state: State): Move[] {
  const mover = findMover(state);
  switch (verb) {
    case 'equip':
      return listEquipMoves(mover, state.setup.rules);
    case 'buy':
      return listBuyMoves(mover);
    case 'tap': {
      const { bill } = state.pending as Payment;
      return listTappable(listUntapped(mover.holdings), bill).map(({ id }) => ({ verb, id }));
    }
    case 'attack':
      return listAttackMoves(mover, state.players);
    case 'send': {
      const sends = mover.army
        .filter((personality) => !checkSending(personality))
        .map(({ id }) => ({ verb, id }));
      return checkSendingAll(mover) ? sends : [{ verb, id: ALL }, ...sends];
    }
    case 'fight':
      return checkFighting(mover) ? [] : [FIGHT];
    case 'lose':
      return listVictims(mover).map(({ id }) => ({ verb, id }));
    case 'discard':
      return listKinds(mover.hand).map((card) => ({ verb, card }));
    case 'pass':
      return [PASS];
  }
}

export const listKinds = (hand: readonly FateCard[]): FateCard[] =>
  hand.filter((card, at) => card !== hand[at + 1]);

function listEquipMoves({ army, hand, holdings }: Player, rules: Rules): Move[] {
  const moves: Move[] = [];
  const purse = listUntapped(holdings);
  for (const card of listKinds(hand)) {
    const bearers = army.filter((personality) => !checkAttaching(personality, card, rules));
    if (bearers.length === 0) continue;
    for (const upgraded of [false, true]) {
      const bill = toEquipmentBill(card, upgraded);
      if (checkPaying(card, bill, purse)) break;
      const canOverpay = !checkOverpaying(card, bill, purse);
      for (const { id: bearer } of bearers) {
        moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: false });
        if (canOverpay) moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: true });
      }
    }
  }
  return moves;
}

function listBuyMoves({ provinces, holdings }: Player): Move[] {
  const moves: Move[] = [];
  const purse = listUntapped(holdings);
  for (const province of provinces) {
    if (checkBuyingFrom(province)) continue;
    const card = province.card!;
    const bill = toBill(card);
    if (checkPaying(card, bill, purse)) continue;
    moves.push({ verb: 'buy', province: province.number, overpaid: false });
    if (!checkOverpaying(card, bill, purse))
      moves.push({ verb: 'buy', province: province.number, overpaid: true });
  }
  return moves;
}

function listAttackMoves(mover: Player, players: readonly Player[]): Move[] {
  const moves: Move[] = [];
  for (const rival of players)
    if (!checkAttacking(rival, mover))
      for (const { number } of rival.provinces)
        moves.push({ verb: 'attack', seat: rival.seat, province: number });
  return moves;
}

export const whyIllegal = (state: State, move: Move): string | undefined =>
  whyUntimely(state, move.verb) ?? checkMove(state, move)?.();

function checkMove(state: State, move: Move): Objection {
  const mover = findMover(state);
  const { army, holdings } = mover;
  switch (move.verb) {
    case 'equip': {
      const bearer = findById(army, move.bearer);
      if (!bearer) return rejectUnknown('personality', move.bearer, army);
      return (
        checkUsing(move.card, mover) ??
        checkAttaching(bearer, move.card, state.setup.rules) ??
        checkPurchase(move, mover)
      );
    }
    case 'buy': {
      const province = findProvince(mover, move.province);
      return province
        ? (checkBuyingFrom(province) ?? checkPurchase(move, mover))
        : rejectDestroyed(move.province, mover);
    }
    case 'tap': {
      const holding = findById(holdings, move.id);
      if (!holding) return rejectUnknown('holding', move.id, holdings);
      return checkTapping(holding, (state.pending as Payment).bill, listUntapped(holdings));
    }
    case 'attack': {
      const rival = state.players[move.seat]!;
      return (
        checkAttacking(rival, mover) ??
        (findProvince(rival, move.province) ? undefined : rejectDestroyed(move.province, rival))
      );
    }
    case 'send': {
      if (move.id === ALL) return checkSendingAll(mover);
      const personality = findById(army, move.id);
      return personality ? checkSending(personality) : rejectUnknown('personality', move.id, army);
    }
    case 'fight':
      return checkFighting(mover);
    case 'lose':
      return checkLosing(move.id, mover);
    case 'discard':
      return checkUsing(move.card, mover);
    case 'pass':
      return undefined;
  }
}

// The conditions of a legal move follow. `legalMoves` and `whyIllegal` both call them, so each is written once.

/**
 * Why a move is illegal, or undefined if it is legal. The reason is a function, so that listing moves builds no text.
 */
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

const listExpectedVerbs = ({ over, pending, phase }: State): readonly Verb[] =>
  over ? [] : VERBS_OF_STEP[pending?.step ?? phase];

/** Why no move with this verb is legal now, whatever it names. */
export function whyUntimely(state: State, verb: Verb): string | undefined {
  if (state.over) return 'the game is over';
  const expected = listExpectedVerbs(state);
  if (expected.includes(verb)) return undefined;
  const idleTap =
    verb === 'tap' ? 'nothing is left to pay for, as tapping stops once a cost is reached; ' : '';
  return `${idleTap}${describeSituation(state)}, so expected ${listed(expected)}`;
}

function describeSituation(state: State): string {
  const { pending, phase, round, setup } = state;
  const mover = findMover(state);
  switch (pending?.step) {
    case 'payment':
      return `the payment for ${findPurchasedCard(pending.purchase, mover).name} is not complete`;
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

export function checkAttaching(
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

export function checkBuyingFrom({ number, card, faceUp }: Province): Objection {
  if (!card) return () => `${provinceId(number)} is empty, as the dynasty deck has run out`;
  if (!faceUp) return () => `the card on ${provinceId(number)} is face down until the next round`;
  return undefined;
}

function checkPaying({ name }: Card, bill: Bill, purse: readonly Holding[]): Objection {
  if (canPay(purse, bill)) return undefined;
  return () =>
    sumHarvest(purse) < bill.cost
      ? `${name} costs ${bill.cost}, and the untapped holdings yield ${sumHarvest(purse)}`
      : `the upgrade takes change of ${bill.change}, and no payment of ${bill.cost} for ${name} leaves so much`;
}

function checkOverpaying({ name }: Card, bill: Bill, purse: readonly Holding[]): Objection {
  if (!isFree(bill)) return () => `"overpaid" is only for what is free, and this ${name} is not`;
  if (purse.length === 0) return () => 'there is no untapped holding to overpay with';
  return undefined;
}

function checkPurchase(purchase: Purchase, buyer: Player): Objection {
  const [card, bill, purse] = [
    findPurchasedCard(purchase, buyer),
    toPurchaseBill(purchase, buyer),
    listUntapped(buyer.holdings),
  ];
  return (
    checkPaying(card, bill, purse) ?? (purchase.overpaid ? checkOverpaying(card, bill, purse) : undefined)
  );
}

function checkTapping(holding: Holding, bill: Bill, purse: readonly Holding[]): Objection {
  if (listTappable(purse, bill).includes(holding)) return undefined;
  const { id, tapped, harvest } = holding;
  if (tapped) return () => `${id} is tapped until the next round`;
  return () =>
    harvest >= bill.cost
      ? `${id} would end the payment with change of ${harvest - bill.cost}, and the upgrade takes ${bill.change}`
      : `after ${id}, no payment would leave the change of ${bill.change} that the upgrade takes`;
}

function checkAttacking(rival: Player, mover: Player): Objection {
  if (rival === mover) return () => `${seatId(rival.seat)} cannot attack itself`;
  if (rival.provinces.length === 0) return () => `${seatId(rival.seat)} has no province left`;
  return undefined;
}

function checkSending({ id, tapped, attacking }: Personality): Objection {
  if (!tapped) return undefined;
  return () =>
    attacking ? `${id} has already been sent` : `${id} has defended in this round, and is tapped`;
}

const checkSendingAll = ({ army }: Player): Objection =>
  army.every(checkSending) ? () => 'nobody is left to send' : undefined;

const checkFighting = ({ army }: Player): Objection =>
  army.some(({ attacking }) => attacking)
    ? undefined
    : () => 'an attack needs at least one personality: send one first';

function checkLosing(id: string, mover: Player): Objection {
  const victims = listVictims(mover);
  if (findById(victims, id)) return undefined;
  const owner = mover.army.find(
    (personality) => personality.id === id || findById(personality.attachments, id),
  );
  if (!owner) return rejectUnknown('attacker or follower', id, victims);
  return () =>
    owner.attacking
      ? `${id} is an item, which is lost only with its personality`
      : `${id} took no part in the attack`;
}

const checkUsing = (card: FateCard, { hand }: Player): Objection =>
  hand.includes(card) ? undefined : () => `there is no ${card.name} in the hand`;

function rejectUnknown(what: string, id: string, known: readonly { id: string }[]): Objection {
  const ids = known.map((item) => item.id);
  return () => unknown(what, id, ids);
}

function rejectDestroyed(province: number, { seat }: Player): Objection {
  return () => `${provinceId(province)} of ${seatId(seat)} has been destroyed`;
}
