import type { Outcome } from '../../../turns/contract.ts';
import type { Card } from '../content/cards/card.ts';
import type { Casting } from '../content/cards/interpreter.ts';
import type { Monster, MonsterTemplate } from '../content/monsters.ts';
import type { Hit } from '../engine/combat.ts';
import type { Verb } from '../engine/moves.ts';
import type { State } from '../engine/state.ts';

export const player = (seat: number): string => `P${seat + 1}`;

export const tradeLine = (
  verb: Verb,
  index: number,
  { species, price }: MonsterTemplate,
  coins: number,
): string => `${player(0)} ${verb} ${index} ${species.name} price ${price} coins ${coins}`;

export const pickLine = (
  seat: number,
  index: number,
  { species, atk, def, element }: MonsterTemplate,
  slot: number,
): string => `${player(seat)} pick ${index} ${species.name} slot ${slot} ATK ${atk} DEF ${def} ${element}`;

export const turnLine = ({ turns, seat }: State, action: string): string =>
  `T${turns} ${player(seat)} ${action}`;

export const summonText = (slot: number, { template }: Monster): string =>
  `summon ${slot} ${template.species.name}`;

export const attackText = (from: number, to: number, { damage, recoil }: Hit, defender: Monster): string =>
  `attack ${from} ${to} damage ${damage} hp ${defender.hp}${recoil > 0 ? ` recoil ${recoil}` : ''}`;

export function castText({ name }: Card, slot: number, { changes, fault }: Casting): string {
  const effects = changes.map(({ side, stat, from, to }) => ` ${side}.${stat.toUpperCase()} ${from}->${to}`);
  return `cast ${name} slot ${slot}${fault ? ` fizzled ${fault}` : effects.join('')}`;
}

export const deathText = (seat: number, slot: number): string => ` dead ${player(seat)}.${slot}`;

export function endLine({ end, results }: Outcome): string {
  if (end === 'knockout') return `END ${player(results.indexOf('win'))} wins`;
  return end === 'turn_cap' ? 'END draw cap' : 'END draw both';
}
