import { InputError, type Place } from './input-error.ts';
import { readNumber, type NumberRange } from './numbers.ts';
import type { TextFile } from './text-file.ts';
import { unknown } from './wording.ts';

export type RuleValue = number | string;
export type RuleValues = Readonly<Record<string, RuleValue>>;

export interface NumberRule extends NumberRange {
  readonly default: number;
  readonly description: string;
}

export interface ChoiceRule<Choice extends string = string> {
  readonly kind: 'choice';
  readonly default: Choice;
  readonly choices: readonly Choice[];
  readonly description: string;
}

export type Rule = NumberRule | ChoiceRule;

/** One change to a rule table, and where the user asked for it. */
export interface Setting {
  readonly key: string;
  readonly value: RuleValue;
  readonly place?: Place | undefined;
  /** Where the value stands, if not at `place`. */
  readonly valuePlace?: Place | undefined;
}

/** Rules that are each in range but do not fit together. */
export interface Conflict {
  readonly keys: readonly string[];
  readonly reason: string;
}

/** All that can add keys to a table: the settings of a run, and the side files that its options name. */
export interface RuleSources<Options = Readonly<Record<string, unknown>>> {
  readonly settings: readonly Setting[];
  readonly options: Partial<Options>;
  readonly host: { read(path: string): TextFile };
}

export interface RuleTable<Values extends RuleValues = RuleValues> {
  readonly rules: ReadonlyMap<string, Rule>;
  readonly defaults: Values;
  /** The defaults with the settings applied; a later setting wins. */
  resolve(settings: readonly Setting[]): Values;
  /** The table of one run, with the keys that its settings and its content bring. */
  forRun(sources: Partial<RuleSources>): RuleTable<Values>;
  /** The form of the keys that a run can bring, if it can bring any. */
  readonly moreKeys?: RegExp;
}

export type ValuesOf<Rules extends Record<string, Rule>> = {
  readonly [Key in keyof Rules]: Rules[Key]['default'];
};

type Bounds = Partial<Pick<NumberRange, 'min' | 'max'>>;

export function whole(
  value: number,
  description: string,
  { min = 0, max = 1_000_000 }: Bounds = {},
): NumberRule {
  return { kind: 'whole', default: value, description, min, max };
}

export function fraction(
  value: number,
  description: string,
  { min = 0, max = 100 }: Bounds = {},
): NumberRule {
  return { kind: 'fraction', default: value, description, min, max };
}

/** A switch: 0 is off and 1 is on. */
export const flag = (value: 0 | 1, description: string): NumberRule => whole(value, description, { max: 1 });

/** The first choice is the default. */
export function choice<const Choice extends string>(
  choices: readonly [Choice, ...Choice[]],
  description: string,
): ChoiceRule<Choice> {
  return { kind: 'choice', default: choices[0], choices, description };
}

/** Puts a prefix and a dot before every key. */
export function under<Prefix extends string, Key extends string>(
  prefix: Prefix,
  rules: Record<Key, NumberRule>,
): Record<`${Prefix}.${Key}`, NumberRule> {
  const prefixed: Record<string, NumberRule> = {};
  for (const key in rules) prefixed[`${prefix}.${key}`] = rules[key];
  return prefixed;
}

export const toSettings = (values: RuleValues = {}, place?: Place): Setting[] =>
  Object.entries(values).map(([key, value]) => ({ key, value, place }));

/** The keys whose values are not the defaults, in the table's order. */
export const listChanges = (table: RuleTable, values: RuleValues): RuleValues =>
  Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== table.defaults[key]));

/** A setting's key as tables compare it. */
export const normaliseKey = (setting: Setting): string => setting.key.trim().toLowerCase();

function readValue(key: string, rule: Rule, { value, place, valuePlace = place }: Setting): RuleValue {
  if (rule.kind !== 'choice') return readNumber({ text: String(value), place: valuePlace }, key, rule);
  const chosen = String(value).trim().toLowerCase();
  if (!rule.choices.includes(chosen))
    throw new InputError(unknown(key, String(value), rule.choices), valuePlace);
  return chosen;
}

/** Beside fractions V8 holds a whole default as a float, which would slow every field that it flows into. */
export const getDefault = (rule: Rule): RuleValue =>
  rule.kind === 'whole' ? Math.trunc(rule.default) : rule.default;

/** Makes a game's rule table. Keys may be typed in any letter case. */
export function ruleTable<Rules extends Record<string, Rule>>(
  definitions: Rules,
  findConflict?: (values: ValuesOf<Rules>) => Conflict | undefined,
): RuleTable<ValuesOf<Rules>> {
  const entries = Object.entries(definitions);
  const rules = new Map(entries);
  let spellings: Map<string, string> | undefined;
  const keySetBy = (setting: Setting): string | undefined =>
    (spellings ??= new Map(entries.map(([key]) => [key.toLowerCase(), key]))).get(normaliseKey(setting));
  // Keys that were added one by one would make a hash table of the values, and slow every rule that is read.
  const defaults: RuleValues = Object.fromEntries(entries.map(([key, rule]) => [key, getDefault(rule)]));

  function resolve(settings: readonly Setting[]): ValuesOf<Rules> {
    const values: Record<string, RuleValue> = settings.length > 0 ? { ...defaults } : defaults;
    for (const setting of settings) {
      const key = keySetBy(setting);
      if (key === undefined) {
        const reason = unknown(
          'rule',
          setting.key,
          [...rules.keys()],
          '`sim rules` lists the keys of a game',
        );
        throw new InputError(reason, setting.place);
      }
      values[key] = readValue(key, rules.get(key)!, setting);
    }
    const conflict = findConflict?.(values as ValuesOf<Rules>);
    if (conflict) {
      const culprit = settings.findLast((setting) => conflict.keys.includes(keySetBy(setting)!));
      throw new InputError(conflict.reason, culprit?.place);
    }
    return values as ValuesOf<Rules>;
  }

  const table: RuleTable<ValuesOf<Rules>> = {
    rules,
    defaults: defaults as ValuesOf<Rules>,
    resolve,
    forRun: () => table,
  };
  return table;
}

const NO_SOURCES: RuleSources = {
  settings: [],
  options: {},
  host: {
    read(path) {
      throw new Error(`no host was given to read ${path}`);
    },
  },
};

/** A table whose keys depend on the run. Until `forRun` says otherwise, it is that of the standard content. */
export function growingTable<Values extends RuleValues, Options>(
  moreKeys: RegExp,
  buildTable: (sources: RuleSources<Options>) => RuleTable<Values>,
): RuleTable<Values> {
  // Sound, since options were checked against the game's own declaration.
  const forRun = (sources: Partial<RuleSources>): RuleTable<Values> =>
    buildTable({ ...NO_SOURCES, ...sources } as RuleSources<Options>);
  // Made when first asked for, so that no game pays for reading the content of another.
  let standard: RuleTable<Values> | undefined;
  return {
    get rules() {
      return (standard ??= forRun({})).rules;
    },
    get defaults() {
      return (standard ??= forRun({})).defaults;
    },
    resolve: (settings) => forRun({ settings }).resolve(settings),
    forRun,
    moreKeys,
  };
}

/** The rules of a run in which one option names this file, and all other content is the standard one. */
export const rulesWithFile = <Values extends RuleValues>(
  table: RuleTable<Values>,
  option: string,
  file: TextFile,
  settings: readonly Setting[],
): Values =>
  table.forRun({ settings, options: { [option]: file.name }, host: { read: () => file } }).resolve(settings);
