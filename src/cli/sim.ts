#!/usr/bin/env node
import { isScenarioPath } from '../core/scenario-path.ts';
import { runPlain } from '../games/league/plain-run.ts';
import { isCommandName } from './command-names.ts';
import { formatSuggestedBy } from './commands/run-format.ts';
import { reportFailure } from './failure.ts';
import { readInput, writeOutput } from './streams.ts';

const args = process.argv.slice(2);
const paths = args[0] === 'run' ? args.slice(1) : args;
const [input, output] = paths;

// Loading yargs alone takes longer than most games, so the pipeline's plain `sim <input> [output]` goes around it.
const isPlainRun =
  input !== undefined &&
  paths.length <= 2 &&
  paths.every((path) => /^(-$|[^-])/.test(path)) &&
  !isCommandName(input) &&
  !isScenarioPath(input) &&
  !formatSuggestedBy(output);

if (isPlainRun) {
  try {
    writeOutput(output, runPlain(readInput(input)), [input]);
  } catch (error) {
    reportFailure(error);
  }
} else {
  import('./main.js').then(({ main }) => main(args)).catch(reportFailure);
}
