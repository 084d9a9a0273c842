import * as z from 'zod';
import type { Config, Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { distinct } from '../../../core/lists.ts';
import type { Sampler } from '../../../core/sampler.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { grouped } from '../../../core/wording.ts';
import { loadPlatform } from '../input/parts-loader.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type ByClass } from '../vocabulary.ts';
import { createArenaSampler } from './arena.ts';
import { createMatchupSampler } from './matchups.ts';
import { MOVEMENTS, type Movement } from './movement.ts';

const MAX_SIDE = 1000;
const ARENA_ROUNDS = 28;
const MATCHUP_ROUNDS = 100;
const MAX_LEVEL = 100;

const count = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);

const movement = z.enum(MOVEMENTS);

const ARENA_OPTIONS = ['rows', 'cols', 'platform', 'heroes', 'angels', 'level', 'movement'];
const MATCHUP_OPTIONS = ['levels'];

export const EXPERIMENT_OPTIONS = z.strictObject({
  setup: z
    .enum(['arena', 'matchups'])
    .default('arena')
    .describe('arena: a crowd among angels; matchups: each pair of classes, one on one'),
  rows: count(1, MAX_SIDE).default(20).describe("The rows of the arena's random map"),
  cols: count(1, MAX_SIDE).default(20).describe("The columns of the arena's random map"),
  platform: z.string().min(1).optional().describe('A platform file that replaces the random map'),
  heroes: count(1, 10_000).default(48).describe('The heroes in the arena'),
  angels: count(0, 1000).default(6).describe('The angels of each round in the arena'),
  level: count(0, MAX_LEVEL).optional().describe("The level at which the arena's heroes start (0)"),
  movement: z
    .union([movement, z.partialRecord(z.enum(HERO_CLASSES), movement)])
    .optional()
    .describe("How the arena's heroes move, all alike or by class: random, hunt, flee or terrain"),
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

function readPlatform(file: TextFile): { platform: string[]; rows: number; cols: number } {
  const platform = loadPlatform(file);
  const [rows, cols] = [platform.length, platform[0]!.length];
  if (Math.max(rows, cols) <= MAX_SIDE) return { platform, rows, cols };
  const reason = `the map is ${rows} by ${cols}, and an arena's sides are at most ${grouped(MAX_SIDE)}`;
  throw new InputError(reason, { file: file.name });
}

const listRefusals = (options: readonly string[], owner: string, setup: string): [string, string][] =>
  options.map((option) => [
    option,
    `${option} is an option of the setup "${owner}", and has no effect in "${setup}"`,
  ]);

export function createSampler(config: Config, host: Host): Sampler {
  const rules = config.rules as LeagueRules;
  const {
    setup,
    platform,
    rounds,
    levels,
    level = 0,
    movement,
    ...sizes
  } = EXPERIMENT_OPTIONS.parse(config.options);
  if (setup === 'matchups') {
    const refusals = new Map(listRefusals(ARENA_OPTIONS, 'arena', setup));
    return { ...createMatchupSampler(rules, distinct(levels), rounds ?? MATCHUP_ROUNDS), refusals };
  }

  const map = platform === undefined ? {} : readPlatform(host.read(platform));
  const movements = Object.fromEntries(
    HERO_CLASSES.map((name) => [
      name,
      (typeof movement === 'object' ? movement[name] : movement) ?? 'random',
    ]),
  ) as ByClass<Movement>;
  const refusals = new Map(listRefusals(MATCHUP_OPTIONS, 'matchups', setup));
  if (level > 0)
    refusals.set(
      'export',
      "an input's heroes start at level 0, so an arena at a higher level cannot be exported",
    );
  return {
    ...createArenaSampler(rules, { ...sizes, ...map, rounds: rounds ?? ARENA_ROUNDS, level, movements }),
    refusals,
  };
}
