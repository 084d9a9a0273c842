import type { Random } from '../../../core/random.ts';
import { capitalised } from '../../../core/wording.ts';
import type { Inventory } from '../content/inventory.ts';
import type { Potion, Spell } from '../content/items.ts';
import type { HeroClass, Rules } from '../rules.ts';
import { cap, CEILING, takePercent } from './arithmetic.ts';

/** Far above any goal. One battle can double a level, so without it some runs would never finish counting. */
export const TOP_LEVEL = 10_000;

/** No field is changed in place, so a shallow copy is a whole one. */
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

/** Of a cast, or with no spell of a weapon attack. */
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
