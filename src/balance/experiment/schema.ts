import * as z from 'zod';
import { ruleValuesSchema } from '../../core/fields.ts';
import type { Game } from '../../core/game.ts';
import { MAX_SEED } from '../../core/random.ts';

export const LIMITS = {
  games: 1_000_000_000,
  variants: 1000,
  workers: 256,
  tunedKeys: 20,
  goals: 100,
} as const;

const value = z.union([z.number(), z.string()]);
const gameNumber = z.int().min(1).max(LIMITS.games);

/** Values by key, or the `key=value` texts that the flag of the same name takes. */
const byKey = <Value extends z.ZodType>(
  values: Value,
): z.ZodUnion<readonly [z.ZodRecord<z.ZodString, Value>, z.ZodArray<z.ZodString>, z.ZodString]> =>
  z.union([z.record(z.string(), values), z.array(z.string()), z.string()]);

const RULES = ruleValuesSchema.optional().describe('Changes to the rule table, by key');

export const GOAL = z.strictObject({
  variant: z.string().optional().describe('The name of a variant; by default the baseline'),
  spread: value.optional().describe('The most that the spread may be: 0.02 or 2%'),
  rate: z.string().optional().describe('The name of a rate to bound'),
  figure: z.string().optional().describe('Any other figure to bound, as table.row.column: game_length.moves'),
  min: value.optional().describe('The least that the rate or figure may be'),
  max: value.optional().describe('The most that the rate or figure may be'),
});

/** The fields that every game's experiments have. */
export const COMMON_FIELDS = z.object({
  game: z.string().optional().describe('The game to play'),
  games: gameNumber.optional().describe('How many games each variant plays; with precision, the most'),
  seed: z.int().min(0).max(MAX_SEED).optional().describe('The seed of all chance'),
  workers: z.int().min(1).max(LIMITS.workers).optional().describe('How many threads play'),
  precision: value
    .optional()
    .describe('Play until each interval reaches at most this far to a side: 0.005 or 0.5%'),
  rules: RULES,
  sweep: byKey(z.union([value, z.array(value)]))
    .optional()
    .describe(
      'The values to try for a rule or an option: "from:to:step" or a list. Several keys make a grid',
    ),
  sensitivity: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('Rank the rules that match a pattern, such as "knight.*", by the effect of a small change'),
  strength: z
    .boolean()
    .optional()
    .describe('Measure what each card, item or the like adds to the rate of a side'),
  tune: byKey(z.union([z.string(), z.array(value)]))
    .optional()
    .describe('The range in which to search for the best value of a rule: "low:high" or [low, high]'),
  aim: byKey(value).optional().describe('The value that tuning should give a rate, in place of even rates'),
  goals: z
    .array(GOAL)
    .max(LIMITS.goals)
    .optional()
    .describe('What balanced means. A run that misses one exits with 1, and tuning aims to meet them all'),
  export: gameNumber.optional().describe('Also write the game of this number as an input for sim run'),
});

export type CommonFields = z.output<typeof COMMON_FIELDS>;

/** The shape of an experiment file for one game. */
export function experimentSchema(game: Game): z.ZodObject {
  const options = game.experimentOptions.shape;
  return z.strictObject({
    ...COMMON_FIELDS.shape,
    ...options,
    variants: z
      .record(z.string(), z.strictObject({ rules: RULES, ...options }))
      .optional()
      .describe('Changes to compare with the baseline, by name'),
  });
}
