import type { Random } from '../../../core/random.ts';
import type { Element, Spell } from '../content/items.ts';
import type { Rules } from '../rules.ts';

/** In the order of the draw that picks one. */
export const MONSTER_KINDS = ['dragon', 'exoskeleton', 'spirit'] as const;
export type MonsterKind = (typeof MONSTER_KINDS)[number];

export type MonsterStat = 'damage' | 'defence' | 'agility';

export const LOWERED_BY: Readonly<Record<Element, MonsterStat>> = {
  fire: 'defence',
  ice: 'damage',
  lightning: 'agility',
};

const DISPLAY_NAMES: Readonly<Record<MonsterKind, string>> = {
  dragon: 'Cindermaw',
  exoskeleton: 'Shellgrinder',
  spirit: 'Palewisp',
};

export interface Debuff {
  readonly spell: Spell;
  /** The round at whose end it wears off. */
  readonly lastRound: number;
}

/** No field is changed in place, so a shallow copy is a whole one. */
export interface Monster extends Readonly<Record<MonsterStat, number>> {
  /** From 1. It stays when others die. */
  readonly number: number;
  readonly kind: MonsterKind;
  readonly level: number;
  readonly maxHp: number;
  hp: number;
  debuffs: readonly Debuff[];
}

function createMonster(number: number, partyLevel: number, rules: Rules, random: Random): Monster {
  const kind = MONSTER_KINDS[random.between(1, MONSTER_KINDS.length) - 1]!;
  const offset = random.between(rules['monster.level_offset_min'], rules['monster.level_offset_max']);
  const level = Math.max(1, partyLevel + offset);
  const hp = rules['monster.hp'] + rules['monster.hp_per_level'] * level;
  const roll = (bonus: number): number =>
    level * (random.between(rules['monster.roll_min'], rules['monster.roll_max']) + bonus);
  const damage = roll(kind === 'dragon' ? rules['dragon.damage_bonus'] : 0);
  const defence = roll(kind === 'exoskeleton' ? rules['exoskeleton.defence_bonus'] : 0);
  const speed = roll(kind === 'spirit' ? rules['spirit.agility_bonus'] : 0);
  const agility = Math.min(rules['monster.agility_cap'], speed);
  return { number, kind, level, maxHp: hp, hp, damage, defence, agility, debuffs: [] };
}

export function createMonsters(partyLevel: number, rules: Rules, random: Random): Monster[] {
  const count = random.between(rules['encounter.monsters_min'], rules['encounter.monsters_max']);
  const monsters: Monster[] = [];
  while (monsters.length < count)
    monsters.push(createMonster(monsters.length + 1, partyLevel, rules, random));
  return monsters;
}

export function debuffOf(monster: Monster, element: Element): Debuff | undefined {
  return monster.debuffs.find(({ spell }) => spell.element === element);
}

export function effective(monster: Monster, stat: MonsterStat): number {
  let value = monster[stat];
  for (const { spell } of monster.debuffs) if (LOWERED_BY[spell.element] === stat) value -= spell.debuff;
  return Math.max(0, value);
}

export const monsterName = ({ kind, number }: Monster): string => `${DISPLAY_NAMES[kind]} ${number}`;
