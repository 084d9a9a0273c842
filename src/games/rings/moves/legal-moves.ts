import { casualtiesAmong, victimOf } from '../engine/army.ts';
import { moverOf, type Board, type Payment } from '../engine/board.ts';
import type { Holding } from '../engine/holdings.ts';
import { untapped } from '../engine/lists.ts';
import { canPay, isFree, tappable, type Bill } from '../engine/payment.ts';
import { attackersOf, type Player } from '../engine/player.ts';
import { billFor, equipmentBill } from '../engine/purchases.ts';
import type { FateCard } from '../rules/rulebook.ts';
import { ALL, FIGHT, PASS, type Move } from './move.ts';

/** Every step that can begin or continue an action that the mover can complete. */
export function legalMoves(board: Board): Move[] {
  if (board.over) return [];
  const mover = moverOf(board);
  const { pending } = board;
  if (pending?.step === 'payment') return taps(mover, pending);
  if (pending?.step === 'muster') return musterMoves(mover);
  if (pending?.step === 'losses') return losses(mover);
  switch (board.phase) {
    case 'equip':
      return equipMoves(mover, board.book.rules.equip_limit);
    case 'battle':
      return battleMoves(mover, board.players);
    case 'economy':
      return economyMoves(mover);
    case 'final':
      return kindsIn(mover.hand).map((card) => ({ verb: 'discard', card }));
  }
}

const kindsIn = (hand: readonly FateCard[]): FateCard[] => hand.filter((card, at) => card !== hand[at + 1]);

const canOverpay = (purse: readonly Holding[], bill: Bill): boolean => isFree(bill) && purse.length > 0;

function equipMoves({ army, hand, holdings }: Player, limit: number): Move[] {
  const moves: Move[] = [];
  const purse = untapped(holdings);
  for (const card of kindsIn(hand)) {
    const bearers = army.filter(
      ({ honour, attachments }) => honour >= card.minHonour && attachments.length < limit,
    );
    if (bearers.length === 0) continue;
    for (const upgraded of [false, true]) {
      const bill = equipmentBill(card, upgraded);
      if (!canPay(purse, bill)) break;
      for (const { id: bearer } of bearers) {
        moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: false });
        if (canOverpay(purse, bill)) moves.push({ verb: 'equip', bearer, card, upgraded, overpaid: true });
      }
    }
  }
  moves.push(PASS);
  return moves;
}

function economyMoves({ provinces, holdings }: Player): Move[] {
  const moves: Move[] = [];
  const purse = untapped(holdings);
  for (const { number: province, card, faceUp } of provinces) {
    if (!card || !faceUp) continue;
    const bill = billFor(card);
    if (canPay(purse, bill)) moves.push({ verb: 'buy', province, overpaid: false });
    if (canOverpay(purse, bill)) moves.push({ verb: 'buy', province, overpaid: true });
  }
  moves.push(PASS);
  return moves;
}

const taps = ({ holdings }: Player, { bill }: Payment): Move[] =>
  tappable(untapped(holdings), bill).map(({ id }) => ({ verb: 'tap', id }));

function battleMoves(mover: Player, players: readonly Player[]): Move[] {
  const moves: Move[] = [];
  for (const { seat, provinces } of players)
    if (seat !== mover.seat)
      for (const { number } of provinces) moves.push({ verb: 'attack', seat, province: number });
  moves.push(PASS);
  return moves;
}

function musterMoves({ army }: Player): Move[] {
  const moves: Move[] = [];
  const atHome = untapped(army);
  if (atHome.length > 0) moves.push({ verb: 'send', id: ALL });
  for (const { id } of atHome) moves.push({ verb: 'send', id });
  if (army.some(({ attacking }) => attacking)) moves.push(FIGHT);
  return moves;
}

const losses = (mover: Player): Move[] =>
  casualtiesAmong(attackersOf(mover)).map((casualty) => ({ verb: 'lose', id: victimOf(casualty).id }));
