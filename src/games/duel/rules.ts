import * as z from 'zod';
import {
  flag,
  growingTable,
  ruleTable,
  whole,
  type Conflict,
  type RuleValues,
  type ValuesOf,
} from '../../core/rule-table.ts';
import { grouped } from '../../core/wording.ts';
import { buildContentRules, type ContentOptions } from './content/load.ts';
import { MAX_ENTRIES, MAX_GAME_STEPS, MAX_SLOTS } from './content/source-file.ts';

/** The default of `magics_per_player`. No game has more turns, so it sets no limit. */
export const NO_LIMIT = 1_000_000;

const DEFINITIONS = {
  public_monsters: whole(6, 'How many monsters, from the top of the file, are public before the shop opens', {
    min: 1,
    max: MAX_ENTRIES,
  }),
  monsters_per_player: whole(3, 'The size of a team', { min: 1, max: MAX_SLOTS }),
  magics_offered: whole(3, 'Magic cards in the offer of each turn', { max: 100 }),
  magics_per_player: whole(
    NO_LIMIT,
    'The most magic cards that a seat casts in a game; the default is no limit',
  ),
  monster_hp: whole(100, "A monster's HP at the start, and its maximum", { min: 1 }),
  attack_min: whole(50, 'The lowest ATK that a monster can roll'),
  attack_max: whole(59, 'The highest ATK that a monster can roll'),
  defense_min: whole(25, 'The lowest DEF that a monster can roll'),
  defense_max: whole(39, 'The highest DEF that a monster can roll'),
  price_min: whole(1, 'The lowest price that a monster can roll'),
  price_max: whole(7, 'The highest price that a monster can roll'),
  start_coins: whole(50, 'Coins in the vault when the shop opens'),
  sell_percent: whole(70, "The percentage of a monster's price that a sale brings", { max: 100 }),
  win_coins: whole(10, 'Coins added to the vault when seat 1 wins'),
  heal_cap: flag(1, '1: healing stops at monster_hp; 0: it stops at stat_max'),
  min_damage: whole(0, "The least HP that an attack takes, whatever the defender's DEF"),
  reverse_attack: flag(0, "1: an attacker loses as much HP as the defender's DEF exceeds its ATK"),
  use_elements: flag(0, '1: the elements of the two monsters scale the ATK of an attack'),
  strong_percent: whole(150, 'ATK against a weaker element, as a percentage', { max: 10_000 }),
  weak_percent: whole(70, 'ATK against a stronger element, as a percentage', { max: 10_000 }),
  bot_magic_one_in: whole(3, 'With a wholly castable offer, the naive bot casts on one turn in this many', {
    min: 1,
  }),
  bot_pick_pool: whole(0, 'The naive bot picks among this many leading public monsters; 0: among all', {
    max: MAX_ENTRIES,
  }),
  bot_by_hp: flag(0, 'The naive bot sends 0: highest ATK at lowest DEF; 1: highest HP at lowest HP'),
  turn_cap: whole(200, 'The game is a draw after this many turns, counting both seats', { min: 1 }),
  shop_cap: whole(50, 'The shop closes after this many trades', { max: 1000 }),
  step_budget: whole(1000, 'A card fizzles if it needs more steps than this', { min: 1 }),
  stat_max: whole(9999, 'The most ATK or DEF that magic can give, and HP too if heal_cap is 0', { min: 1 }),
};

export type Rules = ValuesOf<typeof DEFINITIONS>;
type Key = keyof Rules;

function findConflict(rules: Rules, fixedStats: readonly string[]): Conflict | undefined {
  const values: RuleValues = rules;
  const bounded = rules.heal_cap ? /\.(attack|defense)$/ : /\.(attack|defense|hp)$/;
  const ordered: (readonly [string, Key])[] = [
    ['attack_min', 'attack_max'],
    ['defense_min', 'defense_max'],
    ['price_min', 'price_max'],
    // A stat above `stat_max` would be lowered by a card that adds to it.
    ['attack_max', 'stat_max'],
    ['defense_max', 'stat_max'],
    ...(rules.heal_cap ? [] : [['monster_hp', 'stat_max'] as const]),
    ...fixedStats.filter((key) => bounded.test(key)).map((key) => [key, 'stat_max'] as const),
  ];
  const keys = ordered.find(([low, high]) => Number(values[low]) > rules[high]);
  if (keys) {
    const [low, high] = keys;
    return { keys, reason: `${low} (${values[low]!}) must not exceed ${high} (${rules[high]})` };
  }
  if (rules.turn_cap * rules.step_budget <= MAX_GAME_STEPS) return undefined;
  return {
    keys: ['turn_cap', 'step_budget'],
    reason: `turn_cap (${rules.turn_cap}) times step_budget (${rules.step_budget}) must not exceed ${grouped(MAX_GAME_STEPS)}`,
  };
}

// A card's variables name its keys, so any key with a point may be one.
export const RULES = growingTable<Rules, ContentOptions>(/\./, (sources) => {
  const { monsters, magics } = buildContentRules(sources);
  return ruleTable({ ...DEFINITIONS, ...monsters, ...magics }, (rules) =>
    findConflict(rules, Object.keys(monsters)),
  );
});

/** A little more than the standard cards can heal in a turn. */
const DECISIVE_DAMAGE = 25;

export const adviseOnCaps = ({ min_damage }: Rules): string =>
  min_damage < DECISIVE_DAMAGE
    ? `The rule min_damage ends the stall: try --set min_damage=${DECISIVE_DAMAGE}.`
    : 'A higher min_damage or turn_cap lets more games end.';

export const OPTIONS = z.object({
  monsters: z
    .string()
    .min(1)
    .optional()
    .describe('The monster file: one "name - description - image" a line, perhaps with "- stats"'),
  magics: z
    .string()
    .min(1)
    .optional()
    .describe('The magic file: the cards of the deck, in the card language'),
});

export type Options = z.output<typeof OPTIONS>;

export const seats = (): { min: number; max: number } => ({ min: 2, max: 2 });
