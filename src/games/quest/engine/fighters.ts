import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import { capitalised } from '../../../core/wording.ts';
import type { Inventory } from '../content/inventory.ts';
import type { Element, Potion, Spell } from '../content/items.ts';
import type { MonsterKind } from '../content/monsters.ts';
import type { HeroClass, Rules } from '../rules.ts';

/**
 * Where a hero's stats stop. They grow by a fifth a level, and would otherwise outgrow exact whole numbers
 * before level 200. With the standard rules, none comes near it below level 100.
 */
export const CEILING = 1e12;

export const cap = (value: number): number => Math.min(value, CEILING);

export const takePercent = (value: number, percent: number): number => Math.floor((value * percent) / 100);

/** Stops at the maximum, and leaves a value above it alone. */
export const regain = (value: number, maximum: number, percent: number): number =>
  value >= maximum ? value : Math.min(maximum, value + takePercent(maximum, percent));

export function meanLevel(group: readonly { readonly level: number }[]): number {
  let sum = 0;
  for (const { level } of group) sum += level;
  return Math.floor(sum / group.length);
}

/**
 * The highest level, far above any goal. One battle can double a level, so without a limit some level checks would
 * never finish.
 */
export const TOP_LEVEL = 10_000;

/** No field holds an object that is changed in place, so a shallow copy is enough. */
export interface Hero {
  /** From 1, in party order. */
  readonly number: number;
  readonly class: HeroClass;
  level: number;
  xp: number;
  money: number;
  kills: number;
  hp: number;
  maxHp: number;
  mp: number;
  maxMp: number;
  str: number;
  dex: number;
  agi: number;
  inventory: Inventory;
}

/** What all heroes of a class start from. */
export interface HeroTemplate {
  readonly class: HeroClass;
  readonly hp: number;
  readonly mp: number;
  readonly bonus: Readonly<Record<'str' | 'dex' | 'agi', number>>;
  readonly kit: Inventory;
}

export const buildTemplate = (name: HeroClass, kit: Inventory, rules: Rules): HeroTemplate => ({
  class: name,
  hp: rules[`${name}.hp`],
  mp: rules[`${name}.mp`],
  bonus: {
    str: rules[`${name}.str_bonus`],
    dex: rules[`${name}.dex_bonus`],
    agi: rules[`${name}.agi_bonus`],
  },
  kit,
});

export function createHero(template: HeroTemplate, number: number, rules: Rules, random: Random): Hero {
  const roll = (): number => random.between(rules['hero.roll_min'], rules['hero.roll_max']);
  return {
    number,
    class: template.class,
    level: 1,
    xp: 0,
    money: rules['hero.money'],
    kills: 0,
    hp: template.hp,
    maxHp: template.hp,
    mp: template.mp,
    maxMp: template.mp,
    str: roll() + template.bonus.str,
    dex: roll() + template.bonus.dex,
    agi: Math.min(rules['hero.agi_cap'], roll() + template.bonus.agi),
    inventory: template.kit,
  };
}

/** V8 gives each spread copy a shape of its own, which slows all code that reads it. So copies name every field. */
export const copyHero = (hero: Hero, inventory = hero.inventory): Hero => ({
  number: hero.number,
  class: hero.class,
  level: hero.level,
  xp: hero.xp,
  money: hero.money,
  kills: hero.kills,
  hp: hero.hp,
  maxHp: hero.maxHp,
  mp: hero.mp,
  maxMp: hero.maxMp,
  str: hero.str,
  dex: hero.dex,
  agi: hero.agi,
  inventory,
});

export const heroName = (hero: Hero): string => `${capitalised(hero.class)} ${hero.number}`;

/** The raw damage of a spell, or without one of a weapon attack. */
export const rawDamage = (hero: Hero, spell?: Spell): number =>
  spell ? hero.dex + spell.damage : hero.str + hero.inventory.damage;

export function usePotion(hero: Hero, potion: Potion, rules: Rules): void {
  const { raises, amount } = potion;
  hero.inventory = hero.inventory.without(potion);
  hero[raises] = Math.min(raises === 'agi' ? rules['hero.agi_cap'] : CEILING, hero[raises] + amount);
}

/** The XP at which a hero of this level rises. */
export const xpToLeave = (level: number, rules: Rules): number =>
  level === 1 ? rules['xp.first_level'] : rules['xp.per_level'] * (level - 1);

function rise(hero: Hero, rules: Rules): void {
  const level = ++hero.level;
  const grown = (value: number, percent: number, perLevel: number): number =>
    cap(takePercent(value, percent) + perLevel * level);
  hero.maxHp = cap(hero.maxHp + rules['growth.hp_per_level'] * level);
  hero.maxMp = grown(hero.maxMp, rules['growth.mp_percent'], rules['growth.mp_per_level']);
  hero.str = grown(hero.str, rules['growth.str_percent'], rules['growth.str_per_level']);
  hero.dex = grown(hero.dex, rules['growth.dex_percent'], rules['growth.dex_per_level']);
  const agi = grown(hero.agi, rules['growth.agi_percent'], rules['growth.agi_per_level']);
  hero.agi = Math.min(rules['hero.agi_cap'], agi);
  hero.hp = Math.max(hero.hp, hero.maxHp);
  hero.mp = Math.max(hero.mp, hero.maxMp);
}

/** Adds XP, makes a level check, and tells whether the hero rose. */
export function gainXp(hero: Hero, xp: number, rules: Rules): boolean {
  const before = hero.level;
  hero.xp = cap(hero.xp + xp);
  while (hero.level < TOP_LEVEL && hero.xp >= xpToLeave(hero.level, rules)) rise(hero, rules);
  return hero.level > before;
}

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

/** No field holds an object that is changed in place, so a shallow copy is enough. */
export interface Monster extends Readonly<Record<MonsterStat, number>> {
  /** The name of its kind, without the number. */
  readonly name: string;
  /** Counts from 1, and stays the same when other monsters die. */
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
