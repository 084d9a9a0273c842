import { counted } from '../../core/wording.ts';
import { ANY_SLOT } from './cards/card.ts';
import type { Side } from './cards/syntax.ts';
import type { Move, Verb } from './moves.ts';
import { NO_SLOTS } from './slots.ts';
import { enemyTeam, offeredCard, ownTeam, type Phase, type State } from './state.ts';
import type { Whereabouts } from './team.ts';

/** Why a move cannot be played; undefined if it can. No reason tells what the seat may not see. */
type Refusal = string | undefined;

const PHASE_OF: Record<Verb, Phase> = {
  buy: 'shop',
  sell: 'shop',
  done: 'shop',
  pick: 'pick',
  summon: 'battle',
  attack: 'battle',
  cast: 'battle',
  pass: 'battle',
};

const WHERE: Record<Whereabouts, string> = {
  hand: 'still in hand',
  field: 'already on the field',
  dead: 'dead',
};

function wrongPhase(state: State, wanted: Phase): string {
  if (state.phase === 'over') return 'the game is over';
  if (state.phase === 'shop') return 'the shop is open; "done" closes it';
  if (wanted === 'shop') return state.seat === 0 ? 'the shop is closed' : 'only seat 1 shops';
  if (wanted === 'pick') return 'both teams are complete';
  return `the team needs ${counted(state.rules.monsters_per_player - ownTeam(state).monsters.length, 'more pick')} first`;
}

function missing(what: string, index: number, count: number): Refusal {
  if (index < count) return undefined;
  const range = count === 1 ? 'the only one is 0' : `they run from 0 to ${count - 1}`;
  return `there is no ${what} ${index}; ${count === 0 ? 'there are none' : range}`;
}

function misplaced(state: State, side: Side, slot: number, wanted: Whereabouts): Refusal {
  const team = side === 'own' ? ownTeam(state) : enemyTeam(state);
  const absence = missing('slot', slot, team.monsters.length);
  if (absence) return absence;
  const where = team.whereIs(slot);
  return where === wanted ? undefined : `the ${side} monster in slot ${slot} is ${WHERE[where]}`;
}

function refuseBuy({ vault }: State, index: number): Refusal {
  const breed = vault.market[index];
  if (!breed) return missing('market monster', index, vault.market.length);
  if (breed.price <= vault.coins) return undefined;
  return `${breed.species.name} costs ${counted(breed.price, 'coin')}, and the vault has ${vault.coins}`;
}

function refuseCast(state: State, index: number, chosen: number | undefined): Refusal {
  if (index >= state.offer.length) return missing('offered card', index, state.offer.length);
  const { name, position, needs } = offeredCard(state, index);
  if (position === ANY_SLOT && chosen === undefined) return `${name} needs a slot, as in "cast ${index} 0"`;
  if (position !== ANY_SLOT && chosen !== undefined)
    return `${name} always acts on slot ${position}, so write "cast ${index}"`;
  if (ownTeam(state).field === NO_SLOTS) return 'the caster has no monster on the field';
  const slot = chosen ?? position;
  const obstacle =
    missing('slot', slot, state.rules.monsters_per_player) ??
    (needs.own ? misplaced(state, 'own', slot, 'field') : undefined) ??
    (needs.enemy ? misplaced(state, 'enemy', slot, 'field') : undefined);
  return obstacle && `${name} has no target, since ${obstacle}`;
}

export function refusalOf(state: State, { verb, first = 0, second }: Move): Refusal {
  if (PHASE_OF[verb] !== state.phase) return wrongPhase(state, PHASE_OF[verb]);
  const publicCount = state.vault.public.length;
  switch (verb) {
    case 'buy':
      return refuseBuy(state, first);
    case 'sell':
      return publicCount > 1
        ? missing('public monster', first, publicCount)
        : 'the last public monster cannot be sold';
    case 'pick':
      return missing('public monster', first, publicCount);
    case 'summon':
      return misplaced(state, 'own', first, 'hand');
    case 'attack':
      return misplaced(state, 'own', first, 'field') ?? misplaced(state, 'enemy', second!, 'field');
    case 'cast':
      return refuseCast(state, first, second);
    case 'done':
    case 'pass':
      return undefined;
  }
}
