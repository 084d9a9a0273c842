import * as z from 'zod';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { DEFAULT_GAME, runInput } from '../games/registry.ts';
import { checkSuite, type CheckedCase } from '../grading/check.ts';
import { TOLERANCES, within } from '../grading/course/limits.ts';
import { LINE_COMPARISONS, type Comparison } from '../grading/suite/compare.ts';
import type { AnyGameModule } from '../loader/game-module.ts';
import { matching } from '../loader/loader.ts';
import { gameFrom } from '../loader/own-game.ts';
import { MODULE, ON_WARNING, readArgument, readOptions, RULES } from './arguments.ts';

export interface CheckOptions {
  /** A game of your own, which all the inputs are of. */
  readonly game?: AnyGameModule | undefined;
  /** Default `tokens`. Reports are text, so `json` is refused. */
  readonly compare?: Comparison | undefined;
  /** How far a number may be from the expected one, absolutely or relatively. */
  readonly tolerance?: number | undefined;
  /** The names of the inputs, as `input_*`. */
  readonly inputNames?: string | undefined;
  /** The names of their expected files, as `ref_*`. */
  readonly expectedNames?: string | undefined;
  /** Writes the expected files that differ or are missing. */
  readonly update?: boolean | undefined;
  /** Changes to the rule table, by key. */
  readonly rules?: RuleValues | undefined;
  /** Makes a League input of the other stage an error. */
  readonly stage?: 1 | 2 | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

const OPTIONS = {
  game: MODULE,
  compare: z.enum(LINE_COMPARISONS).optional(),
  tolerance: within(TOLERANCES).optional(),
  inputNames: z.string().min(1).optional(),
  expectedNames: z.string().min(1).optional(),
  update: z.boolean().optional(),
  rules: RULES,
  stage: z.literal([1, 2]).optional(),
  onWarning: ON_WARNING,
};

/** Plays one input, or every input under a folder, and compares each report with its expected file. */
export function check(inputs: string, expected: string, options: CheckOptions = {}): CheckedCase[] {
  const { game, rules, stage, ...rest } = readOptions(options, OPTIONS);
  const request = { format: 'text', settings: toSettings(rules), options: { stage } } as const;
  return checkSuite(
    readArgument('inputs', inputs, z.string()),
    readArgument('expected', expected, z.string()),
    {
      ...rest,
      parts: DEFAULT_GAME.parts,
      play: (input, host) => runInput(input, request, host, game && matching(gameFrom(game).game, input)),
    },
  );
}
