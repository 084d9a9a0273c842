#!/usr/bin/env node
import { isScenarioPath } from '../core/scenario-path.ts';
import { isCommandName } from './command-names.ts';
import { formatSuggestedBy } from './commands/run-format.ts';
import { reportFailure } from './failure.ts';
import { loadPlainRun } from './precompiled.ts';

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

if (isPlainRun) loadPlainRun(`${__dirname}/plain-run.cjs`, require).plainRun(input, output);
else import('./main.js').then(({ main }) => main(args)).catch(reportFailure);
