import type { FateCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';
import {
  expectedVerbs,
  toAttaching,
  toAttacking,
  toBuyingFrom,
  toDestroyed,
  toFighting,
  toLosing,
  toOverpaying,
  toPaying,
  toPurchase,
  toSending,
  toSendingAll,
  toTapping,
  toUnknown,
  toUsing,
  whyUntimely,
  type Objection,
  type Verb,
} from './legality.ts';
import { untapped, withId } from './lists.ts';
import { tappable } from './payment.ts';
import { provinceOf, victimsOf, type Player } from './player.ts';
import { billFor, equipmentBill } from './purchases.ts';
import { moverOf, type Attack, type Payment, type Purchase, type State } from './state.ts';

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
  for (const verb of expectedVerbs(state)) for (const move of movesWith(verb, state)) moves.push(move);
  return moves;
}

function movesWith(verb: Verb, state: State): Move[] {
  const mover = moverOf(state);
  switch (verb) {
    case 'equip':
      return equipMoves(mover, state.setup.rules);
    case 'buy':
      return buyMoves(mover);
    case 'tap': {
      const { bill } = state.pending as Payment;
      return tappable(untapped(mover.holdings), bill).map(({ id }) => ({ verb, id }));
    }
    case 'attack':
      return attackMoves(mover, state.players);
    case 'send': {
      const sends = mover.army
        .filter((personality) => !toSending(personality))
        .map(({ id }) => ({ verb, id }));
      return toSendingAll(mover) ? sends : [{ verb, id: ALL }, ...sends];
    }
    case 'fight':
      return toFighting(mover) ? [] : [FIGHT];
    case 'lose':
      return victimsOf(mover).map(({ id }) => ({ verb, id }));
    case 'discard':
      return kindsIn(mover.hand).map((card) => ({ verb, card }));
    case 'pass':
      return [PASS];
  }
}

export const kindsIn = (hand: readonly FateCard[]): FateCard[] =>
  hand.filter((card, at) => card !== hand[at + 1]);

function equipMoves({ army, hand, holdings }: Player, rules: Rules): Move[] {
  const moves: Move[] = [];
  const purse = untapped(holdings);
  for (const card of kindsIn(hand)) {
    const bearers = army.filter((personality) => !toAttaching(personality, card, rules));
    if (bearers.length === 0) continue;
    for (const upgraded of [false, true]) {
      const bill = equipmentBill(card, upgraded);
      if (toPaying(card, bill, purse)) break;
      const canOverpay = !toOverpaying(card, bill, purse);
      for (const { id: bearer } of bearers) {
        moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: false });
        if (canOverpay) moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: true });
      }
    }
  }
  return moves;
}

function buyMoves({ provinces, holdings }: Player): Move[] {
  const moves: Move[] = [];
  const purse = untapped(holdings);
  for (const province of provinces) {
    if (toBuyingFrom(province)) continue;
    const card = province.card!;
    const bill = billFor(card);
    if (toPaying(card, bill, purse)) continue;
    moves.push({ verb: 'buy', province: province.number, overpaid: false });
    if (!toOverpaying(card, bill, purse))
      moves.push({ verb: 'buy', province: province.number, overpaid: true });
  }
  return moves;
}

function attackMoves(mover: Player, players: readonly Player[]): Move[] {
  const moves: Move[] = [];
  for (const rival of players)
    if (!toAttacking(rival, mover))
      for (const { number } of rival.provinces)
        moves.push({ verb: 'attack', seat: rival.seat, province: number });
  return moves;
}

export const whyIllegal = (state: State, move: Move): string | undefined =>
  whyUntimely(state, move.verb) ?? objectionTo(state, move)?.();

function objectionTo(state: State, move: Move): Objection {
  const mover = moverOf(state);
  const { army, holdings } = mover;
  switch (move.verb) {
    case 'equip': {
      const bearer = withId(army, move.bearer);
      if (!bearer) return toUnknown('personality', move.bearer, army);
      return (
        toUsing(move.card, mover) ??
        toAttaching(bearer, move.card, state.setup.rules) ??
        toPurchase(move, mover)
      );
    }
    case 'buy': {
      const province = provinceOf(mover, move.province);
      return province
        ? (toBuyingFrom(province) ?? toPurchase(move, mover))
        : toDestroyed(move.province, mover);
    }
    case 'tap': {
      const holding = withId(holdings, move.id);
      if (!holding) return toUnknown('holding', move.id, holdings);
      return toTapping(holding, (state.pending as Payment).bill, untapped(holdings));
    }
    case 'attack': {
      const rival = state.players[move.seat]!;
      return (
        toAttacking(rival, mover) ??
        (provinceOf(rival, move.province) ? undefined : toDestroyed(move.province, rival))
      );
    }
    case 'send': {
      if (move.id === ALL) return toSendingAll(mover);
      const personality = withId(army, move.id);
      return personality ? toSending(personality) : toUnknown('personality', move.id, army);
    }
    case 'fight':
      return toFighting(mover);
    case 'lose':
      return toLosing(move.id, mover);
    case 'discard':
      return toUsing(move.card, mover);
    case 'pass':
      return undefined;
  }
}
