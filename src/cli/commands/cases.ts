import type { Argv } from 'yargs';
import { refuseToOverwrite } from '../../core/files.ts';
import { given } from '../../core/lists.ts';
import { DEFAULT_GAME } from '../../games/registry.ts';
import { Problem } from '../../grading/cases/problem.ts';
import { DEFAULT_TIMEOUT, SECONDS } from '../../grading/course/limits.ts';
import { examples } from '../examples.ts';
import { INPUT_OPTIONS } from '../game-options.ts';
import { log, warn } from '../log.ts';
import { choiceOption, numberOption, RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { COMPARE_OPTION, INPUTS_POSITIONAL, SEED_OPTION } from '../shared-options.ts';
import { progressBar } from '../progress.ts';
import { print, readInput, writeOutput } from '../streams.ts';

const DEFAULT_SEED = 1;
const DEFAULT_MAX_RUNS = 2000;

const generateCommand = (cli: Argv): Argv =>
  cli.command(
    'generate',
    'Write small, fair cases that notice every change of the rules',
    (command) =>
      command
        .options({
          out: { ...textOption('out', 'The folder for in/ and res/'), demandOption: true },
          seed: { ...SEED_OPTION, describe: `Each seed gives its own suite (default: ${DEFAULT_SEED})` },
          ...INPUT_OPTIONS.flags,
          stage: { ...INPUT_OPTIONS.flags.stage, describe: 'The stage of the cases, 1 or 2 (default: 2)' },
          ...RULE_OPTIONS,
        })
        .example(
          examples({
            'A suite for the standard rules': 'sim cases generate --out suite',
            'One for numbers of your own': 'sim cases generate --out secret --seed 2026 --rules mine.csv',
          }),
        ),
    async (args) => {
      const { seed = DEFAULT_SEED } = args;
      const { generateSuite } = await import('../../grading/cases/generate.ts');
      const { OutFolder } = await import('../../core/out-folder.ts');
      const { SUITE_LAYOUT, writeSuite } = await import('../../grading/cases/suite-folder.ts');
      const { formatSuite } = await import('../../grading/cases/summaries.ts');
      const problem = new Problem(DEFAULT_GAME, settingsFrom(args));
      const destination = { folder: args.out, inputs: given(args.rules), onWarning: warn };
      await OutFolder.open(destination, SUITE_LAYOUT, async (out) => {
        const progress = progressBar('changes');
        const suite = await generateSuite(problem, {
          seed,
          options: INPUT_OPTIONS.valuesIn(args),
          onProgress: progress.update,
        }).finally(progress.stop);
        writeSuite(out, suite.cases);
        print(formatSuite(suite));
      });
    },
  );

const coverageCommand = (cli: Argv): Argv =>
  cli.command(
    'coverage <inputs>',
    'List the changes of the rules that a suite misses, and its unfair cases',
    (command) =>
      command
        .positional('inputs', INPUTS_POSITIONAL)
        .options({
          format: choiceOption('format', 'The form of the report (default: text)', ['text', 'json']),
          ...INPUT_OPTIONS.flags,
          ...RULE_OPTIONS,
        })
        .example(
          examples({
            'See what a wrong program could get away with': 'sim cases coverage suite/in',
          }),
        ),
    async (args) => {
      const { coverageOf } = await import('../../grading/cases/coverage.ts');
      const { formatCoverage, formatCoverageJson } = await import('../../grading/cases/summaries.ts');
      const problem = new Problem(DEFAULT_GAME, settingsFrom(args));
      const progress = progressBar('changes');
      const coverage = coverageOf(args.inputs, problem, {
        options: INPUT_OPTIONS.valuesIn(args),
        onProgress: progress.update,
      });
      progress.stop();
      print(args.format === 'json' ? formatCoverageJson(coverage) : formatCoverage(coverage));
    },
  );

const shrinkCommand = (cli: Argv): Argv =>
  cli.command(
    'shrink <input>',
    'Cut an input down while a program still gets it wrong',
    (command) =>
      command
        .positional('input', {
          type: 'string',
          demandOption: true,
          describe: 'An input that the program fails, or - for stdin',
        })
        .nargs({ input: 1 })
        .options({
          run: {
            ...textOption('run', 'The shell command, with {input} and {output} or else stdin and stdout'),
            demandOption: true,
          },
          o: textOption('o', 'Where the small input goes (default: stdout)'),
          timeout: numberOption('timeout', 'Seconds a run (default: 10)', SECONDS),
          'max-runs': numberOption(
            'max-runs',
            `The most runs of the program (default: ${DEFAULT_MAX_RUNS})`,
            {
              kind: 'whole',
              min: 1,
              max: 1_000_000,
            },
          ),
          compare: COMPARE_OPTION,
          ...INPUT_OPTIONS.flags,
          ...RULE_OPTIONS,
        })
        .example(
          examples({
            'Shrink for a program that is built in this folder':
              "sim cases shrink in/dense.in --run 'java main.Main {input} {output}' -o small.in",
          }),
        ),
    async (args) => {
      const { shrink } = await import('../../grading/cases/shrink.ts');
      const { formatShrunk } = await import('../../grading/cases/summaries.ts');
      const { timeout = DEFAULT_TIMEOUT, compare = 'tokens', maxRuns = DEFAULT_MAX_RUNS } = args;
      const inputs = given(args.input, args.rules);
      refuseToOverwrite(given(args.o), inputs);
      const shrunk = await shrink(readInput(args.input), new Problem(DEFAULT_GAME, settingsFrom(args)), {
        program: { command: args.run, folder: process.cwd(), timeout },
        compare,
        options: INPUT_OPTIONS.valuesIn(args),
        maxRuns,
        onProgress: (size) => log.info('down to %s', size),
      });
      writeOutput(args.o, shrunk.input, inputs);
      // The small input may be on stdout.
      process.stderr.write(formatShrunk(shrunk));
    },
  );

export const casesCommand = (cli: Argv): Argv =>
  cli.command('cases', "Make, measure and shrink League's test cases", (command) =>
    [generateCommand, coverageCommand, shrinkCommand]
      .reduce((parser, add) => add(parser), command)
      .demandCommand(1, 'name what to do: generate, coverage or shrink')
      .example(
        examples({
          'Make a suite': 'sim cases generate --out suite',
          'See what a suite would let pass': 'sim cases coverage suite/in',
        }),
      ),
  );
