import * as z from 'zod';
import type { GameInput } from '../core/game-input.ts';
import type { Game } from '../core/game.ts';
import { given } from '../core/lists.ts';
import { readArgument, readOptions } from '../core/option-schemas.ts';
import {
  fillDefaults,
  PATH,
  pickValues,
  SWITCH,
  type LibraryOptions,
  type OptionTable,
  type OptionValues,
} from '../core/options.ts';
import { DEFAULT_GAME, detectGame, runInput } from '../games/registry.ts';
import { checkSuite, type CheckedCase, type CheckRequest } from '../grading/check.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { requireSameGame, withLoader } from '../loader/loader.ts';
import { loadGameObject } from '../loader/own-game.ts';
import type { TestResult } from '../reports/junit.ts';
import { defineCommand } from './command.ts';
import { readSettings, RULE_OPTIONS } from './rule-options.ts';
import {
  COMPARE_OPTION,
  GAME_MODULE,
  INPUT_OPTIONS,
  INPUTS_OPTION,
  ON_WARNING_OPTION,
  SOURCE_OPTIONS,
  STAGE_OPTION,
  toSources,
} from './shared-options.ts';

const CHECK_OPTIONS = {
  inputNames: COURSE_OPTIONS.inputNames,
  expectedNames: COURSE_OPTIONS.expectedNames,
  compare: { ...COMPARE_OPTION, dataHelp: 'What counts as the same output; `json` is refused' },
  tolerance: COURSE_OPTIONS.tolerance,
  update: { type: SWITCH, help: 'Write the expected files that differ or are missing' },
  junit: { type: PATH, help: 'Also write the results to this JUnit XML file', notInLibrary: true },
  ...INPUT_OPTIONS,
  stage: STAGE_OPTION,
  ...RULE_OPTIONS,
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

/** `findGame` gives the game of each input, since a suite may mix games. */
function runCheck(
  inputs: string,
  expected: string,
  options: OptionValues<typeof CHECK_OPTIONS> & Pick<CheckRequest, 'alsoRead'>,
  findGame: (input: GameInput) => Game,
): CheckedCase[] {
  const settings = readSettings(options);
  const request = { format: 'text', settings, options: pickValues(INPUT_OPTIONS, options) } as const;
  return checkSuite(inputs, expected, {
    ...fillDefaults(CHECK_OPTIONS, options),
    parts: DEFAULT_GAME.parts,
    play: (input, host) => runInput(input, request, host, findGame(input)),
    alsoWritten: given(options.junit),
  });
}

/** The library's `check` returns at once, so it cannot wait for a module to load from its path. */
const CHECK_CALL_OPTIONS = {
  game: { type: GAME_MODULE, help: 'A game of your own, which all the inputs are of' },
  ...CHECK_OPTIONS,
} as const satisfies OptionTable;

export type CheckOptions = LibraryOptions<typeof CHECK_CALL_OPTIONS>;

/** Plays one input, or every input under a folder, and compares each report with its expected file. */
export function check(inputs: string, expected: string, options: CheckOptions = {}): CheckedCase[] {
  const { game, ...checked } = readOptions(options, CHECK_CALL_OPTIONS);
  return runCheck(
    readArgument('inputs', inputs, z.string()),
    readArgument('expected', expected, z.string()),
    checked,
    (input) => (game ? requireSameGame(loadGameObject(game).game, input) : detectGame(input)),
  );
}

function describeCase({ name, expected, status, diff = '' }: CheckedCase): string {
  if (status === 'updated') return `updated ${expected}\n`;
  return status === 'failed' ? `FAIL ${name} (- ${expected}, + sim)\n${diff}\n` : '';
}

const toTestResult = ({ name, expected, diff }: CheckedCase): TestResult => ({
  name,
  fault:
    diff === undefined ? undefined : { kind: 'failure', message: `differs from ${expected}`, detail: diff },
});

export const checkCommand = defineCommand({
  name: 'check',
  summary: 'Play inputs and compare the reports with expected files',
  options: {
    inputs: INPUTS_OPTION,
    expected: { type: PATH, help: 'Its expected file, or their folder', positional: true, required: true },
    ...CHECK_OPTIONS,
    ...SOURCE_OPTIONS,
  },
  examples: {
    'Check every input under in/': 'sim check in res',
    'Byte for byte, with a report for CI': 'sim check in res --compare exact --junit report.xml',
    'Write the outputs of changed rules': 'sim check in res --update --rules mine.csv',
  },
  async run({ inputs, expected, ...options }, terminal) {
    const { update, junit } = options;
    const cases = await withLoader(toSources(options), (loader) => {
      const request = {
        ...options,
        alsoRead: given(options.rules, ...loader.paths),
        onWarning: terminal.warn,
      };
      return runCheck(inputs, expected, request, (input) => loader.findInputGame(input));
    });
    const count = (status: CheckedCase['status']): number =>
      cases.filter((one) => one.status === status).length;
    const others = update ? 'updated' : 'failed';
    const totals = `${count('passed')} passed, ${count(others)} ${others}\n`;

    if (junit !== '-') terminal.print(cases.map(describeCase).join('') + totals);
    if (junit !== undefined) {
      const { formatJUnit } = await import('../reports/junit.ts');
      terminal.writeOutput(junit, formatJUnit('sim check', cases.map(toTestResult)), []);
    }
    if (count('failed') > 0) terminal.fail();
  },
});
