import { tellElimination, tellRound, tellStartingPhase } from '../report/story.ts';
import { sumHarvest } from './holdings.ts';
import { discardWithheld, draw, type Player } from './player.ts';
import { findMover, type State } from './state.ts';
import { openRecord } from './statistics.ts';

const NEXT_PHASE = { equip: 'battle', battle: 'economy', economy: 'final' } as const;

export function endTurn(state: State): void {
  if (++state.turnIndex < state.order.length) return;
  state.turnIndex = 0;
  if (state.phase === 'final') endRound(state);
  else state.phase = NEXT_PHASE[state.phase];
}

/** Plays on until someone has a decision to make, or the game is over. */
export function skipIdleTurns(state: State): void {
  while (!state.over && !state.pending && isIdle(findMover(state), state)) endTurn(state);
}

function isIdle({ army, hand, provinces }: Player, { phase, setup }: State): boolean {
  switch (phase) {
    case 'equip':
      return army.length === 0 || hand.length === 0;
    case 'battle':
      return army.every(({ tapped }) => tapped);
    case 'economy':
      return provinces.length === 0;
    case 'final':
      return hand.length <= setup.rules.hand_limit;
  }
}

export function startRound(state: State): void {
  state.round++;
  state.phase = 'equip';
  state.narrate?.(tellRound(state.round));
  for (const seat of state.order) playStartingPhase(state.players[seat]!, state);
}

function playStartingPhase(player: Player, { round, setup, narrate }: State): void {
  const { army, holdings, provinces, record } = player;
  for (const personality of army) personality.tapped = false;
  for (const holding of holdings) holding.tapped = false;
  const drawn = draw(player, setup.rules.draw_per_round);
  for (const province of provinces) province.faceUp = true;
  discardWithheld(player);
  player.record = openRecord(round, army.length, sumHarvest(holdings), record.moneyLost);
  narrate?.(tellStartingPhase(player, drawn));
}

function endRound(state: State): void {
  for (const seat of state.order) {
    const player = state.players[seat]!;
    player.record.finalArmy = player.army.length;
    player.record.finalHarvest = sumHarvest(player.holdings);
    player.history.push(player.record);
    if (player.provinces.length === 0) state.narrate?.(tellElimination(player));
  }
  state.order = state.order.filter((seat) => state.players[seat]!.provinces.length > 0);
  state.over = state.order.length === 1 || state.round === state.setup.rules.max_rounds;
  if (!state.over) startRound(state);
}
