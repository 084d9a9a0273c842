import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import type { Element, Spell } from '../content/items.ts';
import type { MonsterKind } from '../content/monster-file.ts';
import type { Rules } from '../rules.ts';

export type MonsterStat = 'damage' | 'defence' | 'agility';

export const LOWERED_BY: Readonly<Record<Element, MonsterStat>> = {
  fire: 'defence',
  ice: 'damage',
  lightning: 'agility',
};

export interface Debuff {
  readonly spell: Spell;
  /** The round at whose end it wears off. */
  readonly lastRound: number;
}

/** No field is changed in place, so a shallow copy is a whole one. */
export interface Monster extends Readonly<Record<MonsterStat, number>> {
  /** That of its kind, without the number. */
  readonly name: string;
  /** From 1. It stays when others die. */
  readonly number: number;
  /** The id of its kind. */
  readonly kind: string;
  readonly level: number;
  readonly maxHp: number;
  hp: number;
  debuffs: readonly Debuff[];
}

interface MonsterSetup {
  readonly rules: Rules;
  readonly monsters: readonly MonsterKind[];
}

function drawKind(kinds: readonly MonsterKind[], random: Random): MonsterKind {
  let left = random.between(
    1,
    sumBy(kinds, ({ weight }) => weight),
  );
  return kinds.find(({ weight }) => (left -= weight) <= 0)!;
}

/** Takes a number from a range. */
type Dice = Pick<Random, 'between'>;

function rollMonster(kind: MonsterKind, level: number, number: number, rules: Rules, dice: Dice): Monster {
  const hp = Math.max(1, rules['monster.hp'] + (rules['monster.hp_per_level'] + kind.hp_bonus) * level);
  const roll = (bonus: number): number =>
    level * Math.max(0, dice.between(rules['monster.roll_min'], rules['monster.roll_max']) + bonus);
  const damage = roll(kind.damage_bonus);
  const defence = roll(kind.defence_bonus);
  const agility = Math.min(rules['monster.agility_cap'], roll(kind.agility_bonus));
  return {
    name: kind.name,
    number,
    kind: kind.id,
    level,
    maxHp: hp,
    hp,
    damage,
    defence,
    agility,
    debuffs: [],
  };
}

export const copyMonster = (monster: Monster): Monster => ({
  name: monster.name,
  number: monster.number,
  kind: monster.kind,
  level: monster.level,
  maxHp: monster.maxHp,
  hp: monster.hp,
  damage: monster.damage,
  defence: monster.defence,
  agility: monster.agility,
  debuffs: monster.debuffs,
});

function createMonster(
  number: number,
  partyLevel: number,
  { rules, monsters }: MonsterSetup,
  random: Random,
): Monster {
  const kind = drawKind(monsters, random);
  const offset = random.between(rules['monster.level_offset_min'], rules['monster.level_offset_max']);
  return rollMonster(kind, Math.max(1, partyLevel + offset), number, rules, random);
}

const MIDDLE_ROLLS: Dice = { between: (low, high) => Math.round((low + high) / 2) };

export const createTypicalMonster = (kind: MonsterKind, level: number, rules: Rules): Monster =>
  rollMonster(kind, level, 1, rules, MIDDLE_ROLLS);

export function createMonsters(partyLevel: number, setup: MonsterSetup, random: Random): Monster[] {
  const { rules } = setup;
  const count = random.between(rules['encounter.monsters_min'], rules['encounter.monsters_max']);
  const monsters: Monster[] = [];
  while (monsters.length < count)
    monsters.push(createMonster(monsters.length + 1, partyLevel, setup, random));
  return monsters;
}

export function findDebuff(monster: Monster, element: Element): Debuff | undefined {
  return monster.debuffs.find(({ spell }) => spell.element === element);
}

export function effectiveStat(monster: Monster, stat: MonsterStat): number {
  let value = monster[stat];
  for (const { spell } of monster.debuffs) if (LOWERED_BY[spell.element] === stat) value -= spell.debuff;
  return Math.max(0, value);
}

export const monsterName = ({ name, number }: Monster): string => `${name} ${number}`;
