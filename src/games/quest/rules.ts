import * as z from 'zod';
import { declareRules, keysEndingIn } from '../../core/content.ts';
import {
  flag,
  growingTable,
  ruleTable,
  under,
  whole,
  type Conflict,
  type NumberRule,
  type ValuesOf,
} from '../../core/rule-table.ts';
import { capitalised, listed } from '../../core/wording.ts';
import {
  ITEM_NUMBERS,
  listItemRows,
  openCatalogueFiles,
  type CatalogueOptions,
  type ItemNumber,
} from './content/catalogue.ts';
import { SLOTS, type ItemKind } from './content/items.ts';
import { STANDARD_MAPS } from './content/map.ts';
import {
  loadMonsters,
  MONSTER_NUMBERS,
  type MonsterNumber,
  type MonsterOptions,
  type MonsterRow,
} from './content/monsters.ts';

export const HERO_CLASSES = ['warrior', 'sorcerer', 'paladin'] as const;
export type HeroClass = (typeof HERO_CLASSES)[number];

const POSITIVE = { min: 1 };
const PERCENT = { max: 100 };
const GROWTH = { min: 100, max: 1000 };
const LEVEL_OFFSET = { min: -1000, max: 1000 };
const GROUP_SIZE = { min: 1, max: 20 };
const BAG_SIZE = { max: 1000 };

type ClassKey = 'hp' | 'mp' | 'str_bonus' | 'dex_bonus' | 'agi_bonus';

function buildClassRules<Class extends HeroClass>(
  name: Class,
  { hp, mp, str, dex, agi }: Record<'hp' | 'mp' | 'str' | 'dex' | 'agi', number>,
): Record<`${Class}.${ClassKey}`, NumberRule> {
  const hero = capitalised(name);
  return under(name, {
    hp: whole(hp, `A ${hero}'s maximum HP at level 1`, POSITIVE),
    mp: whole(mp, `A ${hero}'s maximum MP at level 1`),
    str_bonus: whole(str, `What a ${hero} adds to the roll for STR`),
    dex_bonus: whole(dex, `What a ${hero} adds to the roll for DEX`),
    agi_bonus: whole(agi, `What a ${hero} adds to the roll for AGI`),
  });
}

const WORLD_RULES = {
  goal_level: whole(10, 'The level that every hero must reach', { min: 1, max: 1000 }),
  step_cap: whole(2000, 'The commands after which a run ends', { min: 1, max: 100_000 }),
  allowed_defeats: whole(0, 'The most defeats with which a run is still won'),
  'party.max_size': whole(3, 'The most heroes in a party', GROUP_SIZE),

  ...buildClassRules('warrior', { hp: 120, mp: 50, str: 10, dex: 0, agi: 10 }),
  ...buildClassRules('sorcerer', { hp: 80, mp: 150, str: 0, dex: 10, agi: 10 }),
  ...buildClassRules('paladin', { hp: 100, mp: 100, str: 10, dex: 10, agi: 0 }),
  'hero.roll_min': whole(5, "The lowest roll for a new hero's STR, DEX and AGI"),
  'hero.roll_max': whole(10, "The highest roll for a new hero's STR, DEX and AGI"),
  'hero.money': whole(100, "A new hero's money"),
  'hero.agi_cap': whole(80, "The most AGI, which is a hero's chance to dodge in percent", PERCENT),
  'hero.hp_regen_percent': whole(10, 'The part of max HP that a hero regains after a round', PERCENT),
  'hero.mp_regen_percent': whole(10, 'The part of max MP that a hero regains after a round', PERCENT),
  'hero.revive_hp_percent': whole(50, 'The part of max HP that a fallen hero revives with', PERCENT),

  'xp.first_level': whole(15, 'The XP that takes a hero to level 2', POSITIVE),
  'xp.per_level': whole(50, 'From level L = 2 on, a hero rises at L - 1 times this XP', POSITIVE),
  'xp.kill': whole(10, "The XP for a kill, for each of the monster's levels"),

  'growth.hp_per_level': whole(20, 'The max HP gained with a level, times the new level'),
  'growth.mp_percent': whole(120, 'What a level makes of max MP, before the gain', GROWTH),
  'growth.mp_per_level': whole(5, 'The max MP gained with a level, times the new level'),
  'growth.str_percent': whole(120, 'What a level makes of STR, before the gain', GROWTH),
  'growth.str_per_level': whole(5, 'The STR gained with a level, times the new level'),
  'growth.dex_percent': whole(120, 'What a level makes of DEX, before the gain', GROWTH),
  'growth.dex_per_level': whole(5, 'The DEX gained with a level, times the new level'),
  'growth.agi_percent': whole(120, 'What a level makes of AGI, before the gain', GROWTH),
  'growth.agi_per_level': whole(1, 'The AGI gained with a level, times the new level'),

  'bag.weapons': whole(10, "The most weapons in a hero's bag", BAG_SIZE),
  'bag.armours': whole(10, "The most armours in a hero's bag", BAG_SIZE),
  'bag.potions': whole(20, "The most potions in a hero's bag", BAG_SIZE),
  'bag.spells': whole(10, "The most spells in a hero's bag", BAG_SIZE),
  'market.sell_percent': whole(50, 'The part of its price that an item sells for', PERCENT),

  'encounter.percent': whole(60, 'The chance of a battle on entering a Common block', PERCENT),
  'encounter.monsters_min': whole(1, 'The fewest monsters in a battle', GROUP_SIZE),
  'encounter.monsters_max': whole(5, 'The most monsters in a battle', GROUP_SIZE),
  'monster.level_offset_min': whole(-3, "The lowest roll added to the party's level", LEVEL_OFFSET),
  'monster.level_offset_max': whole(1, "The highest roll added to the party's level", LEVEL_OFFSET),
  'monster.hp': whole(20, "A monster's HP before its levels are counted", POSITIVE),
  'monster.hp_per_level': whole(10, "A monster's HP for each of its levels"),
  'monster.roll_min': whole(5, "The lowest roll for a monster's damage, defence and agility a level"),
  'monster.roll_max': whole(7, "The highest roll for a monster's damage, defence and agility a level"),
  'monster.agility_cap': whole(
    80,
    "The most agility, which is a monster's chance to dodge in percent",
    PERCENT,
  ),
  'monster.hp_regen_percent': whole(10, 'The part of max HP that a monster regains after a round', PERCENT),
};

const BATTLE_RULES = {
  'battle.round_limit': whole(50, 'The round after which a battle is a stalemate', POSITIVE),
  'victory.xp': whole(10, "Each hero's XP for a victory, times the monsters' mean level"),
  'victory.money': whole(20, "Each hero's money for a victory, times the monsters' mean level"),
  'defeat.money_lost_percent': whole(50, 'The part of its money that a hero loses in a defeat', PERCENT),
  'defeat.hp_percent': whole(50, 'The part of max HP that a hero has after a defeat', PERCENT),
  'defeat.mp_percent': whole(50, 'The part of max MP that a hero has after a defeat', PERCENT),
  'flight.money_kept_percent': whole(70, 'The part of its money kept in a flight or stalemate', PERCENT),

  'bot.heal_below_percent': whole(30, 'The part of max HP below which the naive bot drinks', PERCENT),
  'bot.shops': flag(1, 'Whether the greedy and naive bots go shopping'),
};

const RANGES = ['hero.roll', 'encounter.monsters', 'monster.level_offset', 'monster.roll'] as const;

export type Rules = ValuesOf<typeof WORLD_RULES & typeof BATTLE_RULES> &
  Readonly<Record<`${string}.${ItemNumber | MonsterNumber}`, number>>;

function findConflict(rules: Rules, monsters: readonly MonsterRow[]): Conflict | undefined {
  for (const range of RANGES) {
    const [min, max] = [`${range}_min`, `${range}_max`] as const;
    if (rules[min] > rules[max]) {
      return { keys: [min, max], reason: `${min} (${rules[min]}) must not be above ${max} (${rules[max]})` };
    }
  }
  const weights = monsters.map(({ id }) => `${id}.weight` as const);
  if (weights.some((key) => rules[key]! > 0)) return undefined;
  return { keys: weights, reason: 'some monster must have a weight above 0' };
}

export const RULES = growingTable<Rules, CatalogueOptions & MonsterOptions>(
  keysEndingIn([...ITEM_NUMBERS, ...MONSTER_NUMBERS]),
  (sources) => {
    const monsters = loadMonsters(sources);
    const items = listItemRows(openCatalogueFiles(sources));
    // Spreading several hundred keys into an object is slow, and each variant of an experiment has a table.
    const definitions = declareRules([
      { rules: WORLD_RULES },
      ...monsters,
      { rules: BATTLE_RULES },
      ...items,
    ]);
    return ruleTable(definitions as Record<keyof Rules, NumberRule>, (rules) =>
      findConflict(rules, monsters),
    );
  },
);

const PATH = z.string().min(1);
const MOST_FILES = 10;

const buildCatalogueOption = (
  kind: ItemKind,
): z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>> =>
  z
    .union([PATH, z.array(PATH).min(1).max(MOST_FILES)])
    .optional()
    .describe(`One or more files that replace the standard ${kind}s: CSV, or the original game's lists`);

export const OPTIONS = z.object({
  party: z
    .array(z.string())
    .min(1)
    .default([...HERO_CLASSES])
    .describe(`The heroes in order, each a ${listed(HERO_CLASSES)}`),
  map: z
    .string()
    .default('glen')
    .describe(`A standard map (${listed([...STANDARD_MAPS.keys()])}), or the path of a map file`),
  weapons: buildCatalogueOption('weapon'),
  armours: buildCatalogueOption('armour'),
  potions: buildCatalogueOption('potion'),
  spells: buildCatalogueOption('spell'),
  monsters: PATH.optional().describe('A CSV file that replaces the standard monsters'),
  equipped: z
    .array(z.string())
    .max(SLOTS.length)
    .optional()
    .describe('What each hero starts with in its slots (default: twig, pot_lid)'),
  carried: z
    .array(z.string())
    .optional()
    .describe('What each hero starts with in its bags (default: twig, pot_lid, dewdrop, ember)'),
  remedy: z
    .string()
    .optional()
    .describe('The HP potion that the naive bot buys and drinks (default: mend_2)'),
});

export type Options = z.output<typeof OPTIONS>;

export const seats = (): { min: number; max: number } => ({ min: 1, max: 1 });
