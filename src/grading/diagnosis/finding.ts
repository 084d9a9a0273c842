import * as z from 'zod';
import { ruleValuesSchema } from '../../core/fields.ts';

export const findingSchema = z.object({
  kind: z.enum(['rule', 'text', 'crash', 'open']),
  title: z.string(),
  /** The same words for every student who has this kind of mistake, so that the class page can count them. */
  topic: z.string(),
  example: z.object({ input: z.string(), expected: z.string(), actual: z.string() }),
  /** The rule that the program breaks, where the title does not say it. */
  rule: z.string().optional(),
  /** What is wrong in the example's output. A line is missing where that output has none to set beside the other. */
  difference: z
    .object({ expected: z.string().optional(), actual: z.string().optional(), note: z.string().optional() })
    .optional(),
  /** The arithmetic behind the right line, or what a program printed as it crashed. */
  details: z.array(z.string()).readonly().optional(),
  /** What to put after `sim run <input>` to see the right game. */
  view: z.string().optional(),
  /** The failed cases that it bears on. */
  cases: z.array(z.string()).readonly(),
  set: ruleValuesSchema.optional(),
  /** What the probes could not settle. */
  doubt: z.string().optional(),
});

/** One mistake of a program, with a tiny input that shows it. */
export type Finding = z.infer<typeof findingSchema>;
