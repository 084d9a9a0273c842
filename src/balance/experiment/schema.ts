import * as z from 'zod';
import { ruleValuesSchema } from '../../core/fields.ts';
import type { Game } from '../../core/game.ts';
import { MAX_SEED } from '../../core/random.ts';

export const LIMITS = { games: 1_000_000_000, variants: 1000, workers: 256, tunedKeys: 20 } as const;

const value = z.union([z.number(), z.string()]);
const gameNumber = z.int().min(1).max(LIMITS.games);

/** Values by key, or the `key=value` texts that the flag of the same name takes. */
const byKey = <Value extends z.ZodType>(
  values: Value,
): z.ZodUnion<readonly [z.ZodRecord<z.ZodString, Value>, z.ZodArray<z.ZodString>, z.ZodString]> =>
  z.union([z.record(z.string(), values), z.array(z.string()), z.string()]);

const RULES = ruleValuesSchema.optional().describe('Changes to the rule table, by key');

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
    .describe('Measure what each card, item or angel adds to the rate of a side'),
  tune: byKey(z.union([z.string(), z.array(value)]))
    .optional()
    .describe('The range in which to search for the best value of a rule: "low:high" or [low, high]'),
  aim: byKey(value).optional().describe('The value that tuning should give a rate, in place of even rates'),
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
