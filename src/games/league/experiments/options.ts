import * as z from 'zod';

export const MAX_SIDE = 1000;
export const ARENA_ROUNDS = 28;
export const MATCHUP_ROUNDS = 100;
const MAX_LEVEL = 100;

const count = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);

export const OPTIONS = z.strictObject({
  setup: z
    .enum(['arena', 'matchups'])
    .default('arena')
    .describe('arena: a crowd on random walks; matchups: each pair of classes, one on one'),
  rows: count(1, MAX_SIDE).default(20).describe("The rows of the arena's random map"),
  cols: count(1, MAX_SIDE).default(20).describe("The columns of the arena's random map"),
  platform: z.string().min(1).optional().describe('A platform file that replaces the random map'),
  heroes: count(1, 10_000).default(48).describe('The heroes in the arena'),
  angels: count(0, 1000).default(6).describe('The angels of each round in the arena'),
  rounds: count(1, 10_000)
    .optional()
    .describe(`The rounds of an arena game (${ARENA_ROUNDS}), or the most of a matchup (${MATCHUP_ROUNDS})`),
  levels: z
    .array(count(0, MAX_LEVEL))
    .min(1)
    .max(MAX_LEVEL + 1)
    .default(Array.from({ length: 11 }, (_, level) => level))
    .describe('The levels at which the matchups are fought'),
});
