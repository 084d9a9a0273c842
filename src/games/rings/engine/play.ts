import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { FateCard } from '../content/cards.ts';
import { tellDiscard, tellOpening, tellStartingHand } from '../report/story.ts';
import { fight, lose } from './battle.ts';
import { remove, listUntapped } from './lists.ts';
import { ALL, type Move } from './moves.ts';
import { createPlayer, type Player } from './player.ts';
import { beginPurchase, tap } from './purchases.ts';
import { endTurn, skipIdleTurns, startRound } from './rounds.ts';
import type { Setup } from './setup.ts';
import { findMover, type Losses, type Muster, type Payment, type State } from './state.ts';

export function start(setup: Setup, random: Random, narrate?: Narrator): State {
  const players = setup.seats.map((_, seat) => createPlayer(setup, seat, random));
  const inTurn = players.toSorted((first, second) => second.honour - first.honour);
  const state: State = {
    setup,
    random,
    narrate,
    players,
    order: inTurn.map(({ seat }) => seat),
    round: 0,
    phase: 'equip',
    turnIndex: 0,
    pending: undefined,
    over: false,
    battles: { conquest: 0, costly_win: 0, tie: 0, repulse: 0 },
  };
  narrate?.(tellOpening());
  for (const player of inTurn) narrate?.(tellStartingHand(player));
  startRound(state);
  skipIdleTurns(state);
  return state;
}

export const turn = ({ over, order, turnIndex }: State): number | undefined =>
  over ? undefined : order[turnIndex];

/** Plays a move, and then all that follows without a decision. */
export function apply(state: State, move: Move): void {
  switch (move.verb) {
    case 'equip':
    case 'buy':
      beginPurchase(state, move);
      break;
    case 'tap':
      tap(state, state.pending as Payment, move.id);
      break;
    case 'attack':
      state.pending = { step: 'muster', target: move };
      break;
    case 'send':
      send(findMover(state), move.id);
      break;
    case 'fight':
      fight(state, (state.pending as Muster).target);
      break;
    case 'lose':
      lose(state, state.pending as Losses, move.id);
      break;
    case 'discard':
      discard(state, move.card);
      break;
    case 'pass':
      endTurn(state);
  }
  skipIdleTurns(state);
}

function send({ army }: Player, id: string): void {
  for (const personality of listUntapped(army))
    if (id === ALL || id === personality.id) personality.tapped = personality.attacking = true;
}

function discard(state: State, card: FateCard): void {
  const player = findMover(state);
  remove(player.hand, card);
  player.discards.push(card);
  state.narrate?.(tellDiscard(player, card));
}
