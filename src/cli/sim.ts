#!/usr/bin/env node
import { isScenarioPath } from '../core/game-input.ts';
import { isCommandName } from './command-names.ts';
import { reportFailure } from './failure.ts';
import { loadQuickRun } from './run/precompiled.ts';

const args = process.argv.slice(2);
const [first = ''] = args[0] === 'run' ? args.slice(1) : args;
const runsIn = (bundle: string): boolean =>
  loadQuickRun(`${__dirname}/${bundle}.cjs`, require).quickRun(args);

// Each bundle leaves alone what is not its own. These guesses only spare the loading of one.
const isDone =
  !isCommandName(first) &&
  ((!isScenarioPath(first) && runsIn('quick-league')) ||
    (args.some((word) => isScenarioPath(word) || word.startsWith('--format')) && runsIn('quick-games')));

if (!isDone) import('./main.js').then(({ main }) => main(args)).catch(reportFailure);
