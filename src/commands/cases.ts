import { refuseToOverwrite } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import {
  countUpTo,
  fillDefaults,
  findGivenFlag,
  numberWithin,
  oneOf,
  PATH,
  pickValues,
  type OptionTable,
} from '../core/options.ts';
import { SEEDS } from '../core/random.ts';
import { DEFAULT_GAME } from '../games/registry.ts';
import { Problem } from '../grading/cases/problem.ts';
import type { PartialCourse } from '../grading/course/course.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { defineCommand, type CommandGroup } from './command.ts';
import { OWN_PROGRAM_OPTIONS, readOwnCourse, reportingMachineFaults } from './own-program.ts';
import { mergeRuleChanges, readRuleChanges, readSettings, RULE_OPTIONS } from './rule-options.ts';
import { INPUT_OPTIONS, INPUTS_OPTION, STAGE_OPTION } from './shared-options.ts';

const GENERATE_OPTIONS = {
  out: { type: PATH, help: 'The folder for in/, res/ and statement.md', required: true },
  seed: { type: numberWithin(SEEDS), help: 'Each seed gives its own suite', default: 1 },
  ...INPUT_OPTIONS,
  stage: { ...STAGE_OPTION, help: 'The stage of the cases, 1 or 2 (default: 2)' },
  ...RULE_OPTIONS,
} as const satisfies OptionTable;

const generateCommand = defineCommand({
  name: 'generate',
  summary: 'Write small, fair cases that notice every change of the rules',
  options: GENERATE_OPTIONS,
  examples: {
    'A suite for the standard rules': 'sim cases generate --out suite',
    'One for numbers of your own': 'sim cases generate --out secret --seed 2026 --rules mine.csv',
  },
  async run(options, terminal) {
    const { OutFolder } = await import('../core/out-folder.ts');
    const { generateSuite, SUITE_LAYOUT, writeSuite } = await import('../grading/cases/generate.ts');
    const { formatSuite } = await import('../grading/cases/summaries.ts');
    const { seed } = fillDefaults(GENERATE_OPTIONS, options);
    const problem = new Problem(DEFAULT_GAME, readSettings(options));
    const destination = { folder: options.out, inputs: given(options.rules), onWarning: terminal.warn };
    await OutFolder.open(destination, SUITE_LAYOUT, async (out) => {
      const suite = await terminal.withProgress('changes', (onProgress) =>
        generateSuite(problem, { seed, options: pickValues(INPUT_OPTIONS, options), onProgress }),
      );
      writeSuite(out, suite);
      terminal.print(formatSuite(suite));
    });
  },
});

const coverageCommand = defineCommand({
  name: 'coverage',
  summary: 'List the changes of the rules that a suite misses, and its unfair cases',
  options: {
    inputs: INPUTS_OPTION,
    format: { type: oneOf(['text', 'json']), help: 'The form of the report', default: 'text' },
    ...INPUT_OPTIONS,
    ...RULE_OPTIONS,
  },
  examples: { 'See what a wrong program could get away with': 'sim cases coverage suite/in' },
  async run(options, terminal) {
    const { measureCoverage } = await import('../grading/cases/coverage.ts');
    const { formatCoverage, formatCoverageJson } = await import('../grading/cases/summaries.ts');
    const problem = new Problem(DEFAULT_GAME, readSettings(options));
    const coverage = await terminal.withProgress('changes', (onProgress) =>
      measureCoverage(options.inputs, problem, { options: pickValues(INPUT_OPTIONS, options), onProgress }),
    );
    terminal.print(options.format === 'json' ? formatCoverageJson(coverage) : formatCoverage(coverage));
  },
});

const heading = 'For any assignment:';

const REFERENCE_OPTIONS = {
  reference: {
    ...COURSE_OPTIONS.reference,
    help: 'The folder of a right program, which is run as yours is',
    heading,
  },
  inputs: { type: PATH, help: 'The folder of the inputs that show what a valid one is like', heading },
  validator: { ...COURSE_OPTIONS.validator, heading },
  tolerance: { ...COURSE_OPTIONS.tolerance, heading },
  checker: { ...COURSE_OPTIONS.checker, heading },
} as const satisfies OptionTable;

const GAME_OPTIONS = { ...INPUT_OPTIONS, ...RULE_OPTIONS } as const satisfies OptionTable;

const SHRINK_OPTIONS = {
  input: {
    type: PATH,
    help: 'An input that the program fails, or - for stdin',
    positional: true,
    required: true,
  },
  o: { type: PATH, help: 'Where the small input goes (default: stdout)' },
  maxRuns: { type: countUpTo(1_000_000), help: 'The most runs of the program', default: 2000 },
  compare: COURSE_OPTIONS.compare,
  ...OWN_PROGRAM_OPTIONS,
  ...REFERENCE_OPTIONS,
  ...GAME_OPTIONS,
} as const satisfies OptionTable;

/** Without a reference, `sim` plays the right game itself. Each way has options that the other has no use for. */
function refuseIdleOptions(options: object, { reference, compare, tolerance, checker }: PartialCourse): void {
  const idle = findGivenFlag(reference.length > 0 ? GAME_OPTIONS : REFERENCE_OPTIONS, options);
  if (idle !== undefined)
    throw new InputError(`${idle} ${reference.length > 0 ? 'cannot go with' : 'needs'} --reference`);
  if (reference.length === 0 && (compare === 'json' || (tolerance ?? checker) !== undefined))
    throw new InputError('outputs that are not compared line by line need --reference');
}

const shrinkCommand = defineCommand({
  name: 'shrink',
  summary: 'Cut an input down while a program still gets it wrong',
  options: SHRINK_OPTIONS,
  examples: {
    'Shrink for a League program that is built in this folder':
      "sim cases shrink in/dense.in --run 'java main.Main {input} {output}' -o small.in",
    'For any assignment, with a right program':
      'sim cases shrink in/big.json --language java --compare json --reference ../solution --inputs in',
  },
  run: reportingMachineFaults(async (options, terminal) => {
    const { shrinkByGame } = await import('../grading/cases/shrink-game.ts');
    const { formatShrunk } = await import('../grading/cases/summaries.ts');
    const { withOwnProgram } = await import('../grading/marking/own-program.ts');
    const { shrinkByReferences } = await import('../grading/references/shrink-input.ts');
    const { input, o: output, maxRuns } = fillDefaults(SHRINK_OPTIONS, options);
    const { course, file: courseFile } = readOwnCourse(options, REFERENCE_OPTIONS);
    refuseIdleOptions(options, course);
    const changes = mergeRuleChanges(options, courseFile);
    const inputs = given(input, changes.ruleFile, options.course);
    refuseToOverwrite(given(output), inputs);

    const file = terminal.readInput(input);
    const job = { course, cases: [], onWarning: terminal.warn };
    const request = { maxRuns, onProgress: (size: string) => terminal.info(`down to ${size}`) };
    const shrunk = await withOwnProgram(job, (program) => {
      if (course.reference.length > 0)
        return shrinkByReferences(file, program, {
          ...job,
          ...request,
          path: input === '-' ? undefined : input,
        });
      const settings = readRuleChanges(changes);
      const kind = { compare: course.compare, options: pickValues(INPUT_OPTIONS, options) };
      return shrinkByGame(file, new Problem(DEFAULT_GAME, settings), { ...request, ...kind, program });
    });
    terminal.writeOutput(output, shrunk.input, inputs);
    terminal.printAside(formatShrunk(shrunk));
  }),
});

export const casesCommands: CommandGroup = {
  name: 'cases',
  summary: "Make and measure League's test cases, and shrink any that a program fails",
  commands: [generateCommand, coverageCommand, shrinkCommand],
  examples: {
    'Make a suite': 'sim cases generate --out suite',
    'See what a suite would let pass': 'sim cases coverage suite/in',
  },
};
