import type { FateCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';
import {
  listExpectedVerbs,
  checkAttaching,
  checkAttacking,
  checkBuyingFrom,
  rejectDestroyed,
  checkFighting,
  checkLosing,
  checkOverpaying,
  checkPaying,
  checkPurchase,
  checkSending,
  checkSendingAll,
  checkTapping,
  rejectUnknown,
  checkUsing,
  whyUntimely,
  type Objection,
  type Verb,
} from './legality.ts';
import { listUntapped, findById } from './lists.ts';
import { listTappable } from './payment.ts';
import { findProvince, listVictims, type Player } from './player.ts';
import { toBill, toEquipmentBill } from './purchases.ts';
import { findMover, type Attack, type Payment, type Purchase, type State } from './state.ts';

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
