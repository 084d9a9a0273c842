import { ANY_SLOT } from './cards/card.ts';
import { DONE, move, PASS, type Move } from './moves.ts';
import { castableSlots } from './offer.ts';
import { each, type Slots } from './slots.ts';
import { enemyTeam, offeredCard, ownTeam, type State } from './state.ts';

/** Where the seat to move can cast a card of its offer. */
export const slotsForOffered = (state: State, index: number): Slots =>
  castableSlots(offeredCard(state, index), ownTeam(state).field, enemyTeam(state).field, state.rules);

/** The move names the slot only if the card leaves it open. */
export const castMove = (state: State, index: number, slot: number): Move =>
  move('cast', index, offeredCard(state, index).position === ANY_SLOT ? slot : undefined);

function trades({ vault }: State): Move[] {
  return [
    ...vault.market.flatMap(({ price }, index) => (price <= vault.coins ? [move('buy', index)] : [])),
    ...(vault.public.length > 1 ? vault.public.map((_, index) => move('sell', index)) : []),
    DONE,
  ];
}

function actions(state: State): Move[] {
  const { hand, field } = ownTeam(state);
  const defenders = each(enemyTeam(state).field);
  const moves = each(hand).map((slot) => move('summon', slot));
  for (const attacker of each(field))
    for (const defender of defenders) moves.push(move('attack', attacker, defender));
  for (let index = 0; index < state.offer.length; index++)
    for (const slot of each(slotsForOffered(state, index))) moves.push(castMove(state, index, slot));
  moves.push(PASS);
  return moves;
}

export function legalMoves(state: State): Move[] {
  switch (state.phase) {
    case 'shop':
      return trades(state);
    case 'pick':
      return state.vault.public.map((_, index) => move('pick', index));
    case 'battle':
      return actions(state);
    case 'over':
      return [];
  }
}
