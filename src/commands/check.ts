import * as z from 'zod';
import type { GameInput } from '../core/game-input.ts';
import type { Game } from '../core/game.ts';
import { InputError, type Warn } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { readArgument, readOptions } from '../core/option-schemas.ts';
import {
  fillDefaults,
  findGivenFlag,
  PATH,
  pickValues,
  SWITCH,
  type FlagValues,
  type LibraryOptions,
  type OptionTable,
  type OptionValues,
} from '../core/options.ts';
import { DEFAULT_GAME, detectGame, runInput } from '../games/registry.ts';
import { checkSuite, type CheckedCase, type CheckRequest } from '../grading/check.ts';
import type { ProgramCase, ProgramCheck } from '../grading/check-program.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { requireSameGame, withLoader } from '../loader/loader.ts';
import { loadGameObject } from '../loader/own-game.ts';
import type { TestResult } from '../reports/junit.ts';
import { printable } from '../reports/printable.ts';
import { defineCommand } from './command.ts';
import { OWN_PROGRAM_OPTIONS, readOwnCourse, reportingMachineFaults } from './own-program.ts';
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

function describeCase({ name, expected, status, reason, diff = '' }: ProgramCase): string {
  if (status === 'updated') return `updated ${expected}\n`;
  if (status === 'passed') return '';
  const heading = reason === undefined ? `(- ${expected}, + sim)` : `(- ${expected}, + yours): ${reason}`;
  return `FAIL ${name} ${heading}\n${diff}\n`;
}

const toTestResult = ({
  name,
  expected,
  reason = `differs from ${expected}`,
  diff,
}: ProgramCase): TestResult => ({
  name,
  fault: diff === undefined ? undefined : { kind: 'failure', message: reason, detail: diff },
});

/** The options that only concern `sim`'s own play, and those that only concern a program of the user's. */
const FOR_PLAY = { ...INPUT_OPTIONS, ...RULE_OPTIONS, ...SOURCE_OPTIONS };
const FOR_PROGRAM = {
  ...OWN_PROGRAM_OPTIONS,
  checker: { ...COURSE_OPTIONS.checker, heading: OWN_PROGRAM_OPTIONS.run.heading },
} as const;

const COMMAND_OPTIONS = {
  inputs: { type: PATH, help: INPUTS_OPTION.help, positional: true },
  expected: { type: PATH, help: 'Its expected file, or their folder', positional: true },
  ...CHECK_OPTIONS,
  compare: COURSE_OPTIONS.compare,
  ...SOURCE_OPTIONS,
  ...FOR_PROGRAM,
} as const satisfies OptionTable;

type CommandOptions = FlagValues<typeof COMMAND_OPTIONS>;

function refuseFlags(table: OptionTable, options: CommandOptions, reason: string): void {
  const flag = findGivenFlag(table, options);
  if (flag !== undefined) throw new InputError(`${flag} ${reason}`);
}

function requireSuite({ inputs, expected }: Pick<CommandOptions, 'inputs' | 'expected'>): [string, string] {
  if (inputs !== undefined && expected !== undefined) return [inputs, expected];
  throw new InputError('name the inputs and their expected files, as in: sim check in res');
}

async function checkPlay(options: CommandOptions, onWarning: Warn): Promise<ProgramCheck> {
  const suite = requireSuite(options);
  refuseFlags(FOR_PROGRAM, options, 'needs --run or --language');
  if (options.compare === 'json') throw new InputError('--compare json needs --run or --language');
  const cases = await withLoader(toSources(options), (loader) => {
    const request = { ...options, alsoRead: given(options.rules, ...loader.paths), onWarning };
    return runCheck(...suite, request, (input) => loader.findInputGame(input));
  });
  return { cases, notes: [] };
}

async function checkOwnProgram(options: CommandOptions, onWarning: Warn): Promise<ProgramCheck> {
  refuseFlags(FOR_PLAY, options, 'has no effect on a program of your own');
  const { checkProgram } = await import('../grading/check-program.ts');
  const { course } = readOwnCourse(options);
  const request = {
    parts: DEFAULT_GAME.parts,
    update: options.update,
    alsoWritten: given(options.junit),
    onWarning,
  };
  return checkProgram(...requireSuite(course), course, request);
}

export const checkCommand = defineCommand({
  name: 'check',
  summary: "Compare sim's reports, or your program's outputs, with expected files",
  options: COMMAND_OPTIONS,
  examples: {
    'Check every input under in/': 'sim check in res',
    'Byte for byte, with a report for CI': 'sim check in res --compare exact --junit report.xml',
    'Write the outputs of changed rules': 'sim check in res --update --rules mine.csv',
    'Check the program in this folder as the course will': 'sim check --course course.yaml',
    'Write the outputs of your solution': 'sim check in res --language java --update',
  },
  run: reportingMachineFaults(async (options, terminal) => {
    const { update, junit, run, language, course } = options;
    const hasProgram = (run ?? language ?? course) !== undefined;
    const { cases, obstacle, notes } = await (hasProgram ? checkOwnProgram : checkPlay)(
      options,
      terminal.warn,
    );
    const count = (status: CheckedCase['status']): number =>
      cases.filter((one) => one.status === status).length;
    const others = update ? 'updated' : 'failed';
    const totals = `${count('passed')} passed, ${count(others)} ${others}\n`;
    const failures = obstacle === undefined ? cases.map(describeCase).join('') : `${obstacle}\n\n`;

    for (const note of notes) terminal.printAside(`${printable(note)}\n`);
    if (junit !== '-') terminal.print(failures + totals);
    if (junit !== undefined) {
      const { formatJUnit } = await import('../reports/junit.ts');
      terminal.writeOutput(junit, formatJUnit('sim check', cases.map(toTestResult)), []);
    }
    if (count('failed') > 0) terminal.fail();
  }),
});
