import { ALL, type Move } from '../moves/move.ts';
import type { FateCard } from '../rules/rulebook.ts';
import { fight, lose } from './battle.ts';
import { moverOf, type Board, type Losses, type Muster, type Payment } from './board.ts';
import { remove, untapped } from './lists.ts';
import type { Player } from './player.ts';
import { beginPurchase, tap } from './purchases.ts';
import { endTurn, skipIdleTurns } from './rounds.ts';

/** Plays a legal move, and then all that follows without a decision. */
export function play(board: Board, move: Move): void {
  switch (move.verb) {
    case 'equip':
    case 'buy':
      beginPurchase(board, move);
      break;
    case 'tap':
      tap(board, board.pending as Payment, move.id);
      break;
    case 'attack':
      board.pending = { step: 'muster', target: move };
      break;
    case 'send':
      send(moverOf(board), move.id);
      break;
    case 'fight':
      fight(board, (board.pending as Muster).target);
      break;
    case 'lose':
      lose(board, board.pending as Losses, move.id);
      break;
    case 'discard':
      discard(board, move.card);
      break;
    case 'pass':
      endTurn(board);
  }
  skipIdleTurns(board);
}

function send({ army }: Player, id: string): void {
  for (const personality of untapped(army))
    if (id === ALL || id === personality.id) personality.tapped = personality.attacking = true;
}

function discard(board: Board, card: FateCard): void {
  const player = moverOf(board);
  remove(player.hand, card);
  player.discards.push(card);
  board.story?.discard(player, card);
}
