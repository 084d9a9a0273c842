import { counted } from '../../../core/wording.ts';
import { ANY_SLOT, type Card, type CastSide } from '../content/cards/syntax.ts';
import type { Rules } from '../rules.ts';
import {
  enemyTeam,
  holds,
  listSlots,
  NO_SLOTS,
  offeredCard,
  ownTeam,
  readCastConditions,
  type CastConditions,
  type Phase,
  type Slots,
  type State,
  type Zone,
} from './state.ts';

const PHASE_BY_VERB = {
  buy: 'shop',
  sell: 'shop',
  done: 'shop',
  pick: 'pick',
  summon: 'battle',
  attack: 'battle',
  cast: 'battle',
  pass: 'battle',
} as const;

export type Verb = keyof typeof PHASE_BY_VERB;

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
export const toCastMove = (state: State, index: number, slot: number): Move =>
  move('cast', index, offeredCard(state, index).position === ANY_SLOT ? slot : undefined);

/**
 * Why a move is illegal, or undefined if it is legal. The reason is a function, so that listing moves builds no text.
 */
type Objection = (() => string) | undefined;

const WHERE: Record<Zone, string> = {
  hand: 'still in hand',
  field: 'already on the field',
  dead: 'dead',
};

function describeWrongPhase(state: State, wanted: Phase): string {
  if (state.phase === 'over') return 'the game is over';
  if (state.phase === 'shop') return 'the shop is open; "done" closes it';
  if (wanted === 'shop') return state.seat === 0 ? 'the shop is closed' : 'only seat 1 shops';
  if (wanted === 'pick') return 'both teams are complete';
  return `the team needs ${counted(state.setup.rules.monsters_per_player - ownTeam(state).monsters.length, 'more pick')} first`;
}

function checkIndex(what: string, index: number, count: number): Objection {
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

function describeSlot(state: State, side: CastSide, slot: number): string {
  const team = side === 'own' ? ownTeam(state) : enemyTeam(state);
  return (
    checkIndex('slot', slot, team.monsters.length)?.() ??
    `the ${side} monster in slot ${slot} is ${WHERE[team.findZone(slot)]}`
  );
}

const checkSlot = (state: State, side: CastSide, slot: number, allowed: Slots): Objection =>
  listSlots(allowed).includes(slot) ? undefined : () => describeSlot(state, side, slot);

function checkBuying({ vault }: State, index: number): Objection {
  const template = vault.market[index];
  if (!template) return checkIndex('market monster', index, vault.market.length);
  if (template.price <= vault.coins) return undefined;
  return () =>
    `${template.species.name} costs ${counted(template.price, 'coin')}, and the vault has ${vault.coins}`;
}

/**
 * Names what a cast at a slot lacks, if anything. It reads only the conditions, so that the measures can ask about past
 * turns.
 */
function findLack(
  card: Card,
  slot: number,
  fields: CastConditions,
  rules: Rules,
): 'allowance' | 'card' | 'caster' | 'slot' | CastSide | undefined {
  const { needs } = card;
  if (!fields.mayCast) return 'allowance';
  if (card === fields.withheld) return 'card';
  if (fields.own === NO_SLOTS) return 'caster';
  if (slot >= rules.monsters_per_player) return 'slot';
  if (needs.own && !holds(fields.own, slot)) return 'own';
  return needs.enemy && !holds(fields.enemy, slot) ? 'enemy' : undefined;
}

/** The lowest slot at which a card can be cast, if there is any. */
export function findCastableSlot(card: Card, fields: CastConditions, rules: Rules): number | undefined {
  if (card.position !== ANY_SLOT)
    return findLack(card, card.position, fields, rules) ? undefined : card.position;
  for (let slot = 0; slot < rules.monsters_per_player; slot++)
    if (!findLack(card, slot, fields, rules)) return slot;
  return undefined;
}

function checkCasting(state: State, index: number, chosen: number | undefined): Objection {
  if (index >= state.offer.length) return checkIndex('offered card', index, state.offer.length);
  const card = offeredCard(state, index);
  const { name, position } = card;
  if (position === ANY_SLOT && chosen === undefined)
    return () => `${name} needs a slot, as in "cast ${index} 0"`;
  if (position !== ANY_SLOT && chosen !== undefined)
    return () => `${name} always acts on slot ${position}, so write "cast ${index}"`;
  const slot = chosen ?? position;
  const lack = findLack(card, slot, readCastConditions(state), state.setup.rules);
  if (!lack) return undefined;
  if (lack === 'allowance')
    return () =>
      `the seat has no cast left, since magics_per_player is ${state.setup.rules.magics_per_player}`;
  if (lack === 'card') return () => `the seat goes without ${name}`;
  if (lack === 'caster') return () => 'the caster has no monster on the field';
  return () => `${name} has no target, since ${describeSlot(state, lack === 'enemy' ? lack : 'own', slot)}`;
}

/** No objection reveals anything that the seat cannot see. */
function checkMove(state: State, { verb, first = 0, second }: Move): Objection {
  if (PHASE_BY_VERB[verb] !== state.phase) return () => describeWrongPhase(state, PHASE_BY_VERB[verb]);
  const publicCount = state.vault.public.length;
  switch (verb) {
    case 'buy':
      return checkBuying(state, first);
    case 'sell':
      return publicCount > 1
        ? checkIndex('public monster', first, publicCount)
        : () => 'the last public monster cannot be sold';
    case 'pick':
      return checkIndex('public monster', first, publicCount);
    case 'summon':
      return checkSlot(state, 'own', first, summonable(state));
    case 'attack':
      return (
        checkSlot(state, 'own', first, attackers(state)) ??
        checkSlot(state, 'enemy', second!, defenders(state))
      );
    case 'cast':
      return checkCasting(state, first, second);
    case 'done':
    case 'pass':
      return undefined;
  }
}

export const whyIllegal = (state: State, move: Move): string | undefined => checkMove(state, move)?.();

export function listCastMoves(state: State): Move[] {
  const { rules } = state.setup;
  const fields = readCastConditions(state);
  const moves: Move[] = [];
  for (let index = 0; index < state.offer.length; index++) {
    const card = offeredCard(state, index);
    for (let slot = 0; slot < rules.monsters_per_player; slot++)
      if ((card.position === ANY_SLOT || card.position === slot) && !findLack(card, slot, fields, rules))
        moves.push(toCastMove(state, index, slot));
  }
  return moves;
}

/** Applies the same conditions as `checkMove`, but builds no move that it would have to drop. */
function listBattleMoves(state: State): Move[] {
  const targets = listSlots(defenders(state));
  const moves = listSlots(summonable(state)).map((slot) => move('summon', slot));
  for (const from of listSlots(attackers(state)))
    for (const to of targets) moves.push(move('attack', from, to));
  moves.push(...listCastMoves(state), PASS);
  return moves;
}

export function legalMoves(state: State): Move[] {
  const { phase, vault } = state;
  if (phase === 'battle') return listBattleMoves(state);
  const over = (verb: Verb, list: readonly unknown[]): Move[] => list.map((_, index) => move(verb, index));
  const candidates =
    phase === 'shop'
      ? [...over('buy', vault.market), ...over('sell', vault.public), DONE]
      : over('pick', vault.public);
  return candidates.filter((candidate) => !checkMove(state, candidate));
}
