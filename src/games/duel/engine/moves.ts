import { counted } from '../../../core/wording.ts';
import { ANY_SLOT, type Card } from '../content/cards/card.ts';
import type { Side } from '../content/cards/syntax.ts';
import type { Rules } from '../rules.ts';
import { each, holds, NO_SLOTS, type Slots } from './slots.ts';
import { enemyTeam, fieldsOf, offeredCard, ownTeam, type Fields, type Phase, type State } from './state.ts';
import type { Zone } from './team.ts';

const PHASE_OF = {
  buy: 'shop',
  sell: 'shop',
  done: 'shop',
  pick: 'pick',
  summon: 'battle',
  attack: 'battle',
  cast: 'battle',
  pass: 'battle',
} as const;

export type Verb = keyof typeof PHASE_OF;

/** A move as it is written: a verb and up to two numbers. */
export interface Move {
  readonly verb: Verb;
  readonly first: number | undefined;
  readonly second: number | undefined;
}

export const move = (verb: Verb, first?: number, second?: number): Move => ({ verb, first, second });

export const DONE = move('done');
export const PASS = move('pass');

/** The move names the slot only if the card leaves it open. */
export const castMove = (state: State, index: number, slot: number): Move =>
  move('cast', index, offeredCard(state, index).position === ANY_SLOT ? slot : undefined);

/** What speaks against a move, if anything. It is put into words only on demand, so listing moves builds no text. */
type Objection = (() => string) | undefined;

const WHERE: Record<Zone, string> = {
  hand: 'still in hand',
  field: 'already on the field',
  dead: 'dead',
};

function wrongPhase(state: State, wanted: Phase): string {
  if (state.phase === 'over') return 'the game is over';
  if (state.phase === 'shop') return 'the shop is open; "done" closes it';
  if (wanted === 'shop') return state.seat === 0 ? 'the shop is closed' : 'only seat 1 shops';
  if (wanted === 'pick') return 'both teams are complete';
  return `the team needs ${counted(state.setup.rules.monsters_per_player - ownTeam(state).monsters.length, 'more pick')} first`;
}

function missing(what: string, index: number, count: number): Objection {
  if (index < count) return undefined;
  return () => {
    const range = count === 1 ? 'the only one is 0' : `they run from 0 to ${count - 1}`;
    return `there is no ${what} ${index}; ${count === 0 ? 'there are none' : range}`;
  };
}

// The slots that a summons and an attack may name.
const summonable = (state: State): Slots => ownTeam(state).hand;
const attackers = (state: State): Slots => ownTeam(state).field;
const defenders = (state: State): Slots => enemyTeam(state).field;

function describeSlot(state: State, side: Side, slot: number): string {
  const team = side === 'own' ? ownTeam(state) : enemyTeam(state);
  return (
    missing('slot', slot, team.monsters.length)?.() ??
    `the ${side} monster in slot ${slot} is ${WHERE[team.zoneOf(slot)]}`
  );
}

const toNaming = (state: State, side: Side, slot: number, allowed: Slots): Objection =>
  each(allowed).includes(slot) ? undefined : () => describeSlot(state, side, slot);

function toBuying({ vault }: State, index: number): Objection {
  const template = vault.market[index];
  if (!template) return missing('market monster', index, vault.market.length);
  if (template.price <= vault.coins) return undefined;
  return () =>
    `${template.species.name} costs ${counted(template.price, 'coin')}, and the vault has ${vault.coins}`;
}

/** What a cast at a slot lacks. It goes by the fields alone, so that the measures can ask it of past turns. */
function lacking(
  card: Card,
  slot: number,
  fields: Fields,
  rules: Rules,
): 'allowance' | 'card' | 'caster' | 'slot' | Side | undefined {
  const { needs } = card;
  if (!fields.mayCast) return 'allowance';
  if (card === fields.withheld) return 'card';
  if (fields.own === NO_SLOTS) return 'caster';
  if (slot >= rules.monsters_per_player) return 'slot';
  if (needs.own && !holds(fields.own, slot)) return 'own';
  return needs.enemy && !holds(fields.enemy, slot) ? 'enemy' : undefined;
}

/** The lowest slot at which a card can be cast, if there is any. */
export function castableSlot(card: Card, fields: Fields, rules: Rules): number | undefined {
  if (card.position !== ANY_SLOT)
    return lacking(card, card.position, fields, rules) ? undefined : card.position;
  for (let slot = 0; slot < rules.monsters_per_player; slot++)
    if (!lacking(card, slot, fields, rules)) return slot;
  return undefined;
}

function toCasting(state: State, index: number, chosen: number | undefined): Objection {
  if (index >= state.offer.length) return missing('offered card', index, state.offer.length);
  const card = offeredCard(state, index);
  const { name, position } = card;
  if (position === ANY_SLOT && chosen === undefined)
    return () => `${name} needs a slot, as in "cast ${index} 0"`;
  if (position !== ANY_SLOT && chosen !== undefined)
    return () => `${name} always acts on slot ${position}, so write "cast ${index}"`;
  const slot = chosen ?? position;
  const lack = lacking(card, slot, fieldsOf(state), state.setup.rules);
  if (!lack) return undefined;
  if (lack === 'allowance')
    return () =>
      `the seat has no cast left, since magics_per_player is ${state.setup.rules.magics_per_player}`;
  if (lack === 'card') return () => `the seat goes without ${name}`;
  if (lack === 'caster') return () => 'the caster has no monster on the field';
  return () => `${name} has no target, since ${describeSlot(state, lack === 'enemy' ? lack : 'own', slot)}`;
}

/** No reason tells what the seat may not see. */
function objectionTo(state: State, { verb, first = 0, second }: Move): Objection {
  if (PHASE_OF[verb] !== state.phase) return () => wrongPhase(state, PHASE_OF[verb]);
  const publicCount = state.vault.public.length;
  switch (verb) {
    case 'buy':
      return toBuying(state, first);
    case 'sell':
      return publicCount > 1
        ? missing('public monster', first, publicCount)
        : () => 'the last public monster cannot be sold';
    case 'pick':
      return missing('public monster', first, publicCount);
    case 'summon':
      return toNaming(state, 'own', first, summonable(state));
    case 'attack':
      return (
        toNaming(state, 'own', first, attackers(state)) ?? toNaming(state, 'enemy', second!, defenders(state))
      );
    case 'cast':
      return toCasting(state, first, second);
    case 'done':
    case 'pass':
      return undefined;
  }
}

export const whyIllegal = (state: State, move: Move): string | undefined => objectionTo(state, move)?.();

export function castMoves(state: State): Move[] {
  const { rules } = state.setup;
  const fields = fieldsOf(state);
  const moves: Move[] = [];
  for (let index = 0; index < state.offer.length; index++) {
    const card = offeredCard(state, index);
    for (let slot = 0; slot < rules.monsters_per_player; slot++)
      if ((card.position === ANY_SLOT || card.position === slot) && !lacking(card, slot, fields, rules))
        moves.push(castMove(state, index, slot));
  }
  return moves;
}

/** Asks the same conditions as `objectionTo`, but builds no move that it would have to drop. */
function battleMoves(state: State): Move[] {
  const targets = each(defenders(state));
  const moves = each(summonable(state)).map((slot) => move('summon', slot));
  for (const from of each(attackers(state))) for (const to of targets) moves.push(move('attack', from, to));
  moves.push(...castMoves(state), PASS);
  return moves;
}

export function legalMoves(state: State): Move[] {
  const { phase, vault } = state;
  if (phase === 'battle') return battleMoves(state);
  const over = (verb: Verb, list: readonly unknown[]): Move[] => list.map((_, index) => move(verb, index));
  const candidates =
    phase === 'shop'
      ? [...over('buy', vault.market), ...over('sell', vault.public), DONE]
      : over('pick', vault.public);
  return candidates.filter((candidate) => !objectionTo(state, candidate));
}
