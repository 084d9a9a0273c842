// The library's functions for a League input: `parse`, `print` and `simulate`.
import * as z from 'zod';
import { readArgument, readOptions } from '../core/option-schemas.ts';
import {
  fillDefaults,
  RULES,
  SWITCH,
  TEXT_OR_EMPTY,
  type LibraryOptions,
  type OptionTable,
} from '../core/options.ts';
import { toSettings } from '../core/rule-table.ts';
import { STANDARD_KINDS } from '../games/league/angels.ts';
import { Rulebook } from '../games/league/engine/rulebook.ts';
import { loadInput, printInput } from '../games/league/input/loader.ts';
import { recordGame, type LeagueResult } from '../games/league/output/result.ts';
import { LEAGUE_RULES, listAngelKinds } from '../games/league/rules/table.ts';
import { detectStage, HERO_CLASSES, type LeagueInput } from '../games/league/vocabulary.ts';
import { RULE_OPTIONS } from './rule-options.ts';
import { STAGE_OPTION } from './shared-options.ts';

const PARSE_OPTIONS = {
  name: { type: TEXT_OR_EMPTY, help: 'What errors call the text', default: '<input>' },
  stage: STAGE_OPTION,
  rules: { type: RULES, help: 'Changes to the rule table, which matter here only where they add angels' },
} as const satisfies OptionTable;

const SIMULATE_OPTIONS = {
  rules: RULE_OPTIONS.rules,
  explain: { type: SWITCH, help: 'Adds every hit, effect and strategy to the events and to the text' },
} as const satisfies OptionTable;

export type ParseOptions = LibraryOptions<typeof PARSE_OPTIONS>;
export type SimulateOptions = LibraryOptions<typeof SIMULATE_OPTIONS>;

export interface Simulation extends LeagueResult {
  /** What `sim` writes for this input. */
  readonly text: string;
}

// Data may spell a value as a file may: a number as digits, a class as its initial, and names in any letter case.
const INDEX = z.preprocess((value) => (/^\d+$/.test(String(value)) ? Number(value) : value), z.int());
const CELL = { row: INDEX, col: INDEX };
const LINE = z.string().refine((line) => !/[\n\r]/.test(line.trim()), 'must be one line');

function nameSchema<const Name extends string>(names: readonly Name[], hasInitials = false): z.ZodType<Name> {
  const spells = (word: unknown, name: string): boolean =>
    String(word).toLowerCase() === name.toLowerCase() ||
    (hasInitials && String(word).toLowerCase() === name[0]);
  return z.preprocess((word) => names.find((name) => spells(word, name)) ?? word, z.enum(names));
}

// The loader knows which other angels the rules add.
const ANGEL = z.union([nameSchema(STANDARD_KINDS), z.string().regex(/^\w+$/)]);

/** Checks only the shape. The data is then written as text, which the loader checks. */
const INPUT = z.object({
  terrain: z.array(LINE),
  heroes: z.array(z.object({ class: nameSchema(HERO_CLASSES, true), ...CELL })),
  moves: z.array(LINE),
  angels: z.array(z.array(z.object({ kind: ANGEL, ...CELL }))).optional(),
});

/** Reads a League input, or throws an `InputError`. */
export function parse(text: string, options: ParseOptions = {}): LeagueInput {
  const { name, stage, rules } = fillDefaults(PARSE_OPTIONS, readOptions(options, PARSE_OPTIONS));
  return loadInput({ name, text: readArgument('the text', text, z.string()) }, stage, listAngelKinds(rules));
}

/** Writes a League input as the text that `parse` reads. */
export const print = (input: LeagueInput): string => printInput(readArgument('the input', input, INPUT));

/** Plays a League input, given as text or as data. Either is checked, and a fault is an `InputError`. */
export function simulate(source: string | LeagueInput, options: SimulateOptions = {}): Simulation {
  const { rules, explain } = readOptions(options, SIMULATE_OPTIONS);
  const input =
    typeof source === 'string'
      ? parse(source, { rules })
      : parse(print(source), { stage: detectStage(source), rules });
  return recordGame(input, new Rulebook(LEAGUE_RULES.resolve(toSettings(rules))), explain);
}
