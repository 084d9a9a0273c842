import { refuseToOverwrite } from '../core/files.ts';
import { given } from '../core/lists.ts';
import {
  countUpTo,
  fillDefaults,
  numberWithin,
  oneOf,
  PATH,
  pickValues,
  type OptionTable,
} from '../core/options.ts';
import { SEEDS } from '../core/random.ts';
import { DEFAULT_GAME } from '../games/registry.ts';
import { Problem } from '../grading/cases/problem.ts';
import { defineCommand, type CommandGroup } from './command.ts';
import { readSettings, RULE_OPTIONS } from './rule-options.ts';
import { INPUT_OPTIONS, INPUTS_OPTION, PROGRAM_OPTIONS, STAGE_OPTION } from './shared-options.ts';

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
    const { generateSuite } = await import('../grading/cases/generate.ts');
    const { OutFolder } = await import('../core/out-folder.ts');
    const { SUITE_LAYOUT, writeSuite } = await import('../grading/cases/generate.ts');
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

const SHRINK_OPTIONS = {
  input: {
    type: PATH,
    help: 'An input that the program fails, or - for stdin',
    positional: true,
    required: true,
  },
  ...PROGRAM_OPTIONS,
  o: { type: PATH, help: 'Where the small input goes (default: stdout)' },
  maxRuns: { type: countUpTo(1_000_000), help: 'The most runs of the program', default: 2000 },
  ...INPUT_OPTIONS,
  ...RULE_OPTIONS,
} as const satisfies OptionTable;

const shrinkCommand = defineCommand({
  name: 'shrink',
  summary: 'Cut an input down while a program still gets it wrong',
  options: SHRINK_OPTIONS,
  examples: {
    'Shrink for a program that is built in this folder':
      "sim cases shrink in/dense.in --run 'java main.Main {input} {output}' -o small.in",
  },
  async run(options, terminal) {
    const { shrink } = await import('../grading/cases/shrink.ts');
    const { formatShrunk } = await import('../grading/cases/summaries.ts');
    const { input, o: output, run, timeout, compare, maxRuns } = fillDefaults(SHRINK_OPTIONS, options);
    const inputs = given(input, options.rules);
    refuseToOverwrite(given(output), inputs);
    const shrunk = await shrink(terminal.readInput(input), new Problem(DEFAULT_GAME, readSettings(options)), {
      program: { command: run, folder: process.cwd(), timeout },
      compare,
      options: pickValues(INPUT_OPTIONS, options),
      maxRuns,
      onProgress: (size) => terminal.info(`down to ${size}`),
    });
    terminal.writeOutput(output, shrunk.input, inputs);
    terminal.printAside(formatShrunk(shrunk));
  },
});

export const casesCommands: CommandGroup = {
  name: 'cases',
  summary: "Make, measure and shrink League's test cases",
  commands: [generateCommand, coverageCommand, shrinkCommand],
  examples: {
    'Make a suite': 'sim cases generate --out suite',
    'See what a suite would let pass': 'sim cases coverage suite/in',
  },
};
