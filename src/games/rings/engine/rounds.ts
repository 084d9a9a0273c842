import type { Random } from '../../../core/random.ts';
import type { Story } from '../output/story.ts';
import type { Rulebook } from '../rules/rulebook.ts';
import { moverOf, type Board } from './board.ts';
import { harvestOf } from './holdings.ts';
import { draw, newPlayer, type Entrant, type Player } from './player.ts';
import { openLedger } from './statistics.ts';

const NEXT_PHASE = { equip: 'battle', battle: 'economy', economy: 'final' } as const;

export function setUp(book: Rulebook, entrants: readonly Entrant[], random: Random, story?: Story): Board {
  const players = entrants.map((entrant, seat) => newPlayer(seat, entrant, book, random));
  const inTurn = players.toSorted((first, second) => second.honour - first.honour);
  const board: Board = {
    book,
    random,
    story,
    players,
    order: inTurn.map(({ seat }) => seat),
    round: 0,
    phase: 'equip',
    turn: 0,
    pending: undefined,
    over: false,
    battles: { conquest: 0, costly_win: 0, tie: 0, repulse: 0 },
  };
  story?.setUp(inTurn);
  startRound(board);
  skipIdleTurns(board);
  return board;
}

export function endTurn(board: Board): void {
  if (++board.turn < board.order.length) return;
  board.turn = 0;
  if (board.phase === 'final') endRound(board);
  else board.phase = NEXT_PHASE[board.phase];
}

/** Plays on until someone has a decision to make, or the game is over. */
export function skipIdleTurns(board: Board): void {
  while (!board.over && !board.pending && isIdle(moverOf(board), board)) endTurn(board);
}

function isIdle({ army, hand, provinces }: Player, { phase, book }: Board): boolean {
  switch (phase) {
    case 'equip':
      return army.length === 0 || hand.length === 0;
    case 'battle':
      return army.every(({ tapped }) => tapped);
    case 'economy':
      return provinces.length === 0;
    case 'final':
      return hand.length <= book.rules.hand_limit;
  }
}

function startRound(board: Board): void {
  board.round++;
  board.phase = 'equip';
  board.story?.round(board.round);
  for (const seat of board.order) playStartingPhase(board.players[seat]!, board);
}

function playStartingPhase(player: Player, { round, book, story }: Board): void {
  const { army, holdings, provinces, ledger } = player;
  for (const personality of army) personality.tapped = false;
  for (const holding of holdings) holding.tapped = false;
  const drawn = draw(player, book.rules.draw_per_round);
  for (const province of provinces) province.faceUp = true;
  player.ledger = openLedger(round, army.length, harvestOf(holdings), ledger.moneyLost);
  story?.startingPhase(player, drawn);
}

function endRound(board: Board): void {
  for (const seat of board.order) {
    const player = board.players[seat]!;
    player.ledger.finalArmy = player.army.length;
    player.ledger.finalHarvest = harvestOf(player.holdings);
    player.history.push(player.ledger);
    if (player.provinces.length === 0) board.story?.elimination(player);
  }
  board.order = board.order.filter((seat) => board.players[seat]!.provinces.length > 0);
  board.over = board.order.length === 1 || board.round === board.book.rules.max_rounds;
  if (!board.over) startRound(board);
}
