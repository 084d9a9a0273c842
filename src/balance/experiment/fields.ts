import { basename } from 'node:path';
import * as z from 'zod';
import { Fields, ruleValuesSchema } from '../../core/fields.ts';
import { readText } from '../../core/files.ts';
import { isModulePath } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError, type Place } from '../../core/input-error.ts';
import { readNumber, type Written } from '../../core/numbers.ts';
import { buildShape, dataOnly, flagOrData } from '../../core/option-schemas.ts';
import {
  countUpTo,
  LIST,
  numberWithin,
  SWITCH,
  TEXT,
  type OptionTable,
  type OptionValues,
} from '../../core/options.ts';
import { SEEDS } from '../../core/random.ts';
import type { RuleValue, RuleValues } from '../../core/rule-table.ts';
import type { Unit } from '../../core/sampler.ts';
import { quote } from '../../core/wording.ts';
import { readYaml } from '../../core/yaml.ts';

export const LIMITS = {
  games: 1_000_000_000,
  variants: 1000,
  workers: 256,
  tunedKeys: 20,
  goals: 100,
} as const;

const value = z.union([z.number(), z.string()]);

/** Values by key, or the `key=value` texts that the flag of the same name takes. */
const byKeySchema = <Value>(
  values: z.ZodType<Value>,
): z.ZodType<Readonly<Record<string, Value>> | readonly string[] | string> =>
  z.union([z.record(z.string(), values), z.array(z.string()), z.string()]);

const listSchema = <Item>(item: z.ZodType<Item>): z.ZodType<readonly Item[]> => z.array(item);

const RULES = ruleValuesSchema.optional().describe('Changes to the rule table, by key');

export const GOAL = z.strictObject({
  variant: z.string().optional().describe('The name of a variant; by default the baseline'),
  spread: value.optional().describe('The most that the spread may be: 0.02 or 2%'),
  matchup: value.optional().describe('The most that any rival may score against any other: 0.6 or 60%'),
  rate: z.string().optional().describe('The name of a rate to bound'),
  figure: z.string().optional().describe('Any other figure to bound, as table.row.column: game_length.moves'),
  min: value.optional().describe('The least that the rate or figure may be'),
  max: value.optional().describe('The most that the rate or figure may be'),
});

/** The options that the flags of `sim balance`, the experiment files of every game and the library all take. */
export const EXPERIMENT_OPTIONS = {
  games: { type: countUpTo(LIMITS.games), help: 'The games of each variant; with --precision, the most' },
  seed: { type: numberWithin(SEEDS), help: 'The seed of all chance', default: 1 },
  workers: { type: countUpTo(LIMITS.workers), help: 'How many threads play (default: one a core)' },
  precision: {
    type: flagOrData(TEXT, value),
    help: 'Play until every rate is known this closely, as 0.005 or 0.5%',
  },
  sweep: {
    type: flagOrData(LIST, byKeySchema(z.union([value, listSchema(value)]))),
    help: 'Values to try, as key=from:to:step or key=a,b,c; several keys make a grid',
    dataHelp: 'The values to try for a rule or an option: "from:to:step" or a list. Several keys make a grid',
  },
  sensitivity: {
    type: flagOrData(LIST, z.union([z.string(), listSchema(z.string())])),
    help: "Rank the rules that match a pattern, such as '*.cost', by the effect of a small change",
  },
  strength: { type: SWITCH, help: 'Measure what each card, item or the like adds to the rate of a side' },
  tune: {
    type: flagOrData(LIST, byKeySchema(z.union([z.string(), listSchema(value)]))),
    help: 'Search key=low:high for values that meet the goals, or else even the rates, and write tuned.csv',
    dataHelp: 'The range in which to search for the best value of a rule: "low:high" or [low, high]',
  },
  aim: {
    type: flagOrData(LIST, byKeySchema(value)),
    help: 'Tune towards rate=share instead of even rates',
    dataHelp: 'The value that tuning should give a rate, in place of even rates',
  },
  goals: {
    type: dataOnly<readonly z.output<typeof GOAL>[]>(z.array(GOAL).max(LIMITS.goals)),
    help: 'What balanced means. A run that misses one exits with 1, and tuning aims to meet them all',
  },
  export: {
    type: countUpTo(LIMITS.games),
    help: 'Also write the game of this number as an input for sim run',
  },
} as const satisfies OptionTable;

/** The fields that every game's experiments have. */
export type CommonFields = OptionValues<typeof EXPERIMENT_OPTIONS, 'data'> & { readonly rules?: RuleValues };

/** The shape of an experiment file for one game. */
export function buildExperimentSchema(game: Game): z.ZodObject {
  const options = game.experimentOptions.shape;
  return z.strictObject({
    game: z.string().optional().describe('The game to play'),
    ...buildShape(EXPERIMENT_OPTIONS),
    rules: RULES,
    ...options,
    variants: z
      .record(z.string(), z.strictObject({ rules: RULES, ...options }))
      .optional()
      .describe('Changes to compare with the baseline, by name'),
  });
}

/** The fields of an experiment file, if there is one, of which `given` replaces some. */
export function readExperimentFields(path: string | undefined, given: Fields): Fields {
  if (path === undefined) return new Fields({}).overriddenBy(given);
  if (isModulePath(basename(path)))
    throw new InputError('this is a module, not an experiment; pass it as --game', { file: path });
  const file = readText(path);
  const fields = readYaml(file);
  if (file.text.trim() === '')
    throw new InputError('the file is empty; expected the fields of an experiment', fields.placeOf([]));
  if (Array.isArray((fields.data as { seats?: unknown }).seats)) {
    const reason =
      'this is a scenario, which `sim run` plays; an experiment lists `bots`, and its `seats` is a number';
    throw new InputError(reason, fields.placeOf(['seats'], 'key'));
  }
  return fields.overriddenBy(given);
}

/** The texts of a field that holds one text or a list of them, each with its place. */
export const listTexts = (fields: Fields, field: string, given: string | readonly string[] = []): Written[] =>
  [given].flat().map((text, at) => ({ text, place: fields.placeOf([field, at]) }));

/** What a `sweep`, `tune` or `aim` gives for one key. */
export interface KeyedValue {
  readonly key: string;
  readonly value: RuleValue | readonly RuleValue[];
  readonly place: Place | undefined;
  readonly valuePlace: Place | undefined;
}

const isTexts = (given: unknown): given is string | readonly string[] =>
  typeof given === 'string' || Array.isArray(given);

export function listKeyedValues(fields: Fields, field: 'sweep' | 'tune' | 'aim'): KeyedValue[] {
  const given = (fields.data as CommonFields)[field] ?? [];
  if (!isTexts(given)) {
    return Object.entries(given).map(([key, value]) => ({
      key,
      value,
      place: fields.placeOf([field, key], 'key'),
      valuePlace: fields.placeOf([field, key]),
    }));
  }
  return listTexts(fields, field, given).map(({ text, place }) => {
    const at = text.indexOf('=');
    if (at < 1) throw new InputError(`expected a key, "=" and its values, but found ${quote(text)}`, place);
    return { key: text.slice(0, at).trim(), value: text.slice(at + 1), place, valuePlace: place };
  });
}

/** Reads a share, written as a fraction or as a percentage. */
export function readShare({ text, place }: Written, what: string, min: number, max: number): number {
  const number = text.replace(/%\s*$/, '');
  const scale = number === text ? 1 : 100;
  const range = { kind: 'fraction', min: min * scale, max: max * scale } as const;
  return (
    readNumber(
      { text: number, place },
      `${what}, as ${scale === 1 ? 'a fraction' : 'a percentage'},`,
      range,
    ) / scale
  );
}

const ANY_MEAN = { kind: 'fraction', min: -1e9, max: 1e9 } as const;

/** Reads a value that a figure of this unit may have. */
export const readFigureValue = (written: Written, what: string, unit: Unit): number =>
  unit === 'mean' ? readNumber(written, what, ANY_MEAN, '.') : readShare(written, what, 0, 1);

/** Refuses a key that stands twice among a field's entries. */
export function refuseRepeats(keys: readonly string[], entries: readonly KeyedValue[]): void {
  const at = keys.findIndex((key, index) => keys.indexOf(key) < index);
  if (at !== -1) throw new InputError(`${keys[at]!} is given twice`, entries[at]!.place);
}
