import { moverOf, type Board } from '../engine/board.ts';
import type { Move } from '../moves/move.ts';
import { chooseAttack, chooseAttacker, chooseLoss } from './fighting.ts';
import { chooseDiscard, chooseEquipment, choosePurchase, chooseTap } from './spending.ts';

/** Builds an economy, equips with what is left, and attacks when it can win. It needs no memory and no chance. */
export function greedyMove(board: Board): Move {
  const mover = moverOf(board);
  const { pending, book } = board;
  if (pending?.step === 'payment') return chooseTap(mover, pending.bill);
  if (pending?.step === 'muster')
    return chooseAttacker(mover, board.players[pending.target.seat]!, book.rules);
  if (pending?.step === 'losses') return chooseLoss(mover, pending.due);
  switch (board.phase) {
    case 'equip':
      return chooseEquipment(mover, book);
    case 'battle':
      return chooseAttack(mover, board.players, book.rules);
    case 'economy':
      return choosePurchase(mover, book);
    case 'final':
      return chooseDiscard(mover);
  }
}
