import type { Element, Monster } from '../content/monsters.ts';
import type { Rules } from '../rules.ts';
import { listSlots, type State, type Team } from './state.ts';

const STRONG_AGAINST: Record<Element, readonly Element[]> = {
  Water: ['Fire', 'Rock'],
  Fire: ['Dark'],
  Rock: ['Fire', 'Flying'],
  Flying: [],
  Dark: [],
};

export interface Hit {
  readonly damage: number;
  readonly recoil: number;
}

function percentAgainst(attacker: Element, defender: Element, rules: Rules): number {
  if (STRONG_AGAINST[attacker].includes(defender)) return rules.strong_percent;
  return STRONG_AGAINST[defender].includes(attacker) ? rules.weak_percent : 100;
}

/** By how much the attacker's ATK passes the defender's DEF. Below 0 if it falls short. */
export function measureMargin(attacker: Monster, defender: Monster, rules: Rules): number {
  const atk = rules.use_elements
    ? Math.floor(
        (attacker.atk * percentAgainst(attacker.template.element, defender.template.element, rules)) / 100,
      )
    : attacker.atk;
  return atk - defender.def;
}

/** What an attack would do. */
export function previewHit(attacker: Monster, defender: Monster, rules: Rules): Hit {
  const margin = measureMargin(attacker, defender, rules);
  return {
    damage: Math.max(rules.min_damage, margin),
    recoil: rules.reverse_attack ? Math.max(0, -margin) : 0,
  };
}

export function attack(attacker: Monster, defender: Monster, rules: Rules): Hit {
  const hit = previewHit(attacker, defender, rules);
  defender.hp = Math.max(0, defender.hp - hit.damage);
  attacker.hp = Math.max(0, attacker.hp - hit.recoil);
  return hit;
}

const listFielded = ({ monsters, field }: Team): Monster[] => listSlots(field).map((slot) => monsters[slot]!);

/** The HP that each monster on the field would keep after a plain attack by each enemy there, summed. */
export function sumSurvivingHp({ teams }: State, seat: number): number {
  let total = 0;
  for (const enemy of listFielded(teams[1 - seat]!))
    for (const { hp, def } of listFielded(teams[seat]!))
      total += Math.max(0, hp - Math.max(0, enemy.atk - def));
  return total;
}

/** The original game's measure of who is ahead. */
export const evaluation = (state: State, seat: number): number =>
  sumSurvivingHp(state, seat) - sumSurvivingHp(state, 1 - seat);
