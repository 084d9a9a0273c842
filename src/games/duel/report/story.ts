import type { Outcome } from '../../../turns/contract.ts';
import type { Card } from '../content/cards/card.ts';
import type { CastResult } from '../content/cards/interpreter.ts';
import type { Monster, MonsterTemplate } from '../content/monsters.ts';
import type { Hit } from '../engine/combat.ts';
import type { Verb } from '../engine/moves.ts';
import type { State } from '../engine/state.ts';

export const formatSeat = (seat: number): string => `P${seat + 1}`;

export const tellTrade = (
  verb: Verb,
  index: number,
  { species, price }: MonsterTemplate,
  coins: number,
): string => `${formatSeat(0)} ${verb} ${index} ${species.name} price ${price} coins ${coins}`;

export const tellPick = (
  seat: number,
  index: number,
  { species, atk, def, element }: MonsterTemplate,
  slot: number,
): string =>
  `${formatSeat(seat)} pick ${index} ${species.name} slot ${slot} ATK ${atk} DEF ${def} ${element}`;

export const tellTurn = ({ turns, seat }: State, action: string): string =>
  `T${turns} ${formatSeat(seat)} ${action}`;

export const tellSummons = (slot: number, { template }: Monster): string =>
  `summon ${slot} ${template.species.name}`;

export const tellAttack = (from: number, to: number, { damage, recoil }: Hit, defender: Monster): string =>
  `attack ${from} ${to} damage ${damage} hp ${defender.hp}${recoil > 0 ? ` recoil ${recoil}` : ''}`;

export function tellCast({ name }: Card, slot: number, { changes, fault }: CastResult): string {
  const effects = changes.map(({ side, stat, from, to }) => ` ${side}.${stat.toUpperCase()} ${from}->${to}`);
  return `cast ${name} slot ${slot}${fault ? ` fizzled ${fault}` : effects.join('')}`;
}

export const tellDeath = (seat: number, slot: number): string => ` dead ${formatSeat(seat)}.${slot}`;

export function tellEnd({ end, results }: Outcome): string {
  if (end === 'knockout') return `END ${formatSeat(results.indexOf('win'))} wins`;
  return end === 'turn_cap' ? 'END draw cap' : 'END draw both';
}
