import { InputError } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import {
  normaliseKey,
  whole,
  type Setting,
  type Rule,
  type RuleValue,
  type RuleValues,
} from '../../../core/rule-table.ts';
import { unknown } from '../../../core/wording.ts';
import { ELEMENTS, type Species } from './monsters.ts';
import type { SourceFile } from './source-file.ts';

// A monster's stats come from the rule table and the dice, unless its line or a setting fixes them.

const ELEMENT_CHOICES = ELEMENTS.map((element) => element.toLowerCase());

const STAT_RULES = {
  hp: (name) => whole(0, `The HP of ${name} at the start, and its maximum`, { min: 1 }),
  attack: (name) => whole(0, `The ATK of ${name}, in place of a roll`),
  defense: (name) => whole(0, `The DEF of ${name}, in place of a roll`),
  price: (name) => whole(0, `The price of ${name}, in place of a roll`),
  element: (name) => ({
    kind: 'choice',
    default: '',
    choices: ELEMENT_CHOICES,
    description: `The element of ${name}, in place of a roll`,
  }),
} satisfies Record<string, (name: string) => Rule>;

export type StatName = keyof typeof STAT_RULES;
const STAT_NAMES = Object.keys(STAT_RULES) as readonly StatName[];

/** The stats that a line of the monster file gives. */
export type WrittenStats = Readonly<Partial<Record<StatName, RuleValue>>>;

const SPELLINGS = new Map<string, StatName>([
  ...STAT_NAMES.map((stat) => [stat, stat] as const),
  ['atk', 'attack'],
  ['def', 'defense'],
  ['defence', 'defense'],
]);

/** A word, or a number that may have a comma inside. */
const WORD = /\d+,\d+|[^\s,;:=]+/g;

export const looksLikeStats = (text: string): boolean => /\d|^element\b/i.test(text);

function readValue(source: SourceFile, stat: StatName, text: string, at: number): RuleValue {
  const rule: Rule = STAT_RULES[stat]('');
  if (rule.kind === 'choice') {
    if (rule.choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw source.error(unknown(stat, text, ELEMENTS), at);
  }
  try {
    return readNumber({ text }, stat, rule);
  } catch (error) {
    throw error instanceof InputError ? source.error(error.reason, at) : error;
  }
}

/** Reads `hp 120, atk 60, element Fire`, which starts at `start` in the file. */
export function readStats(source: SourceFile, text: string, start: number): WrittenStats {
  const stats: Partial<Record<StatName, RuleValue>> = {};
  const words = text.matchAll(WORD);
  for (const { 0: word, index } of words) {
    const stat = SPELLINGS.get(word.toLowerCase());
    const at = start + index;
    if (!stat) throw source.error(unknown('stat', word, STAT_NAMES), at);
    if (stat in stats) throw source.error(`the ${stat} is given twice`, at);
    const { value } = words.next();
    if (!value) throw source.error(`expected a value after "${word}"`, at + word.length);
    stats[stat] = readValue(source, stat, value[0], start + value.index);
  }
  return stats;
}

/** The default of a stat that only a setting fixes. Nobody can set it, so the setting always counts as a change. */
const ROLLED = -1;

/** A rule for each stat that the monster's line or one of the `setKeys` fixes. */
export function buildStatRules(
  id: string,
  name: string,
  written: WrittenStats,
  setKeys: ReadonlySet<string>,
): Record<string, Rule> {
  const fixed = STAT_NAMES.filter((stat) => stat in written || setKeys.has(`${id}.${stat}`));
  return Object.fromEntries(
    fixed.map((stat) => {
      const rule: Rule = STAT_RULES[stat](name);
      return [
        `${id}.${stat}`,
        { ...rule, default: written[stat] ?? (rule.kind === 'choice' ? '' : ROLLED) } as Rule,
      ];
    }),
  );
}

/** The table would not know what to suggest, since it lacks the keys of the stats that are rolled. */
export function refuseUnknownStats(settings: readonly Setting[], ids: ReadonlySet<string>): void {
  for (const setting of settings) {
    const [id = '', stat] = normaliseKey(setting).split('.');
    if (stat === undefined || !ids.has(id) || stat in STAT_RULES) continue;
    const keys = STAT_NAMES.map((name) => `${id}.${name}`);
    throw new InputError(unknown('rule', setting.key, keys), setting.place);
  }
}

/** The stats that the rules fix for the monster of this id. */
export function readFixedStats(rules: RuleValues, id: string): Species['fixed'] {
  const readStat = (stat: StatName): number | undefined => rules[`${id}.${stat}`] as number | undefined;
  const element = ELEMENTS.find((known) => known.toLowerCase() === rules[`${id}.element`]);
  return {
    hp: readStat('hp'),
    atk: readStat('attack'),
    def: readStat('defense'),
    price: readStat('price'),
    element,
  };
}
