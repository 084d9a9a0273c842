import * as z from 'zod';
import { ruleValuesSchema } from '../../core/fields.ts';
import type { Game } from '../../core/game.ts';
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
import type { RuleValues } from '../../core/rule-table.ts';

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
    help: "Rank the rules that match a pattern, such as 'knight.*', by the effect of a small change",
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
