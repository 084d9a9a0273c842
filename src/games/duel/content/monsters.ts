import { InputError } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import {
  normaliseKey,
  whole,
  type Rule,
  type RuleValue,
  type RuleValues,
  type Setting,
} from '../../../core/rule-table.ts';
import { counted, grouped, quote, unknown } from '../../../core/wording.ts';
import { MAX_ENTRIES, type SourceFile } from './source-file.ts';

export const ELEMENTS = ['Water', 'Fire', 'Rock', 'Flying', 'Dark'] as const;
export type Element = (typeof ELEMENTS)[number];

/** The numbers and the element with which a monster enters a game. */
interface StartingStats {
  /** The starting HP, which is also the maximum. */
  readonly hp: number;
  readonly price: number;
  readonly atk: number;
  readonly def: number;
  readonly element: Element;
}

/** One line of the monster file. */
export interface Species {
  readonly name: string;
  readonly description: string;
  readonly image: string;
  /** The stats that are the same in every game. */
  readonly fixed: { readonly [Name in keyof StartingStats]?: StartingStats[Name] | undefined };
}

/** A species with the numbers that it rolled for one game. */
export interface MonsterTemplate extends StartingStats {
  readonly species: Species;
}

/** One copy of a template, in a team. It is dead at 0 HP. */
export interface Monster {
  readonly template: MonsterTemplate;
  hp: number;
  atk: number;
  def: number;
}

export type Stat = 'hp' | 'atk' | 'def';

export const createMonster = (template: MonsterTemplate): Monster => ({
  template,
  hp: template.hp,
  atk: template.atk,
  def: template.def,
});

/** V8 gives each spread copy a shape of its own, which slows all code that reads it. So copies name every field. */
export const copyMonster = ({ template, hp, atk, def }: Monster): Monster => ({ template, hp, atk, def });

const FIELDS = ['name', 'description', 'image'] as const;
const FORM = `"${FIELDS.join(' - ')}"`;

export interface MonsterLine extends Omit<Species, 'fixed'> {
  readonly stats?: WrittenStats;
}

interface LinePiece {
  readonly text: string;
  readonly at: number;
}

/**
 * Splits a line at each dash between spaces, so that a name may hold a hyphen. A line with none is split at every dash.
 */
function splitLine(line: string, lineStart: number): LinePiece[] {
  const dash = line.includes(' - ') ? ' - ' : '-';
  let start = lineStart;
  return line.split(dash).map((padded) => {
    const at = start + Math.max(0, padded.search(/\S/));
    start += padded.length + dash.length;
    return { text: padded.trim(), at };
  });
}

function readLine(source: SourceFile, line: string, pieces: readonly LinePiece[]): MonsterLine {
  const [name, description, image, fourth, fifth] = pieces;
  const stats = fourth && looksLikeStats(fourth.text) ? fourth : undefined;
  const extra = stats ? fifth : fourth;
  if (!name || !description || !image || extra) {
    const hint = /[–—]/.test(line) && !extra ? '; a long dash does not separate them' : '';
    const reason = `expected the 3 pieces ${FORM} and perhaps stats, as in "- hp 120, atk 60", but found ${counted(pieces.length, 'piece')}${hint}`;
    throw source.error(reason, (extra ?? pieces.at(-1)!).at);
  }
  const empty = pieces.findIndex(({ text }) => text === '');
  if (empty !== -1) throw source.error(`the ${FIELDS[empty]!} is empty; expected ${FORM}`, pieces[empty]!.at);
  return {
    name: source.normalise('name', name.text, name.at),
    description: source.normalise('text', description.text, description.at),
    image: source.normalise('text', image.text, image.at),
    ...(stats && { stats: readStats(source, stats.text, stats.at) }),
  };
}

export function loadMonsters(source: SourceFile): MonsterLine[] {
  const monsters: MonsterLine[] = [];
  const namedAt = new Map<string, number>();
  for (const { 0: line, index } of source.text.matchAll(/[^\n]+/g)) {
    if (line.trim() === '') continue;
    const pieces = splitLine(line, index);
    const { at } = pieces[0]!;
    if (monsters.length === MAX_ENTRIES)
      throw source.error(`more than the limit of ${grouped(MAX_ENTRIES)} monsters`, at);
    const species = readLine(source, line, pieces);
    const earlier = namedAt.get(species.name);
    if (earlier !== undefined)
      throw source.error(
        `line ${source.lineAt(earlier)} already has a monster called ${quote(species.name)}`,
        at,
      );
    namedAt.set(species.name, at);
    monsters.push(species);
  }
  if (monsters.length === 0)
    throw source.error(`there are no monsters; expected lines of the form ${FORM}`, 0);
  return monsters;
}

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

const looksLikeStats = (text: string): boolean => /\d|^element\b/i.test(text);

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
function readStats(source: SourceFile, text: string, start: number): WrittenStats {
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

/**
 * The default of a stat that only a setting fixes. It is outside the rule's range, so the setting always counts as a
 * change.
 */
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

/**
 * Refuses an unknown stat of a monster. The rule table could not suggest the right key, since it has none for stats
 * that are rolled.
 */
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
