#!/usr/bin/env node
import { isScenarioPath } from '../core/game-input.ts';
import { isCommandName } from './command-names.ts';
import { reportFailure } from './failure.ts';
import { loadQuickRun } from './run/precompiled.ts';

const args = process.argv.slice(2);
const [first = ''] = args[0] === 'run' ? args.slice(1) : args;
const tryBundle = (bundle: string): boolean =>
  loadQuickRun(`${__dirname}/${bundle}.cjs`, require).quickRun(args);

// A bundle returns false for a command that it cannot do. These conditions only avoid loading one in vain.
const isDone =
  !isCommandName(first) &&
  ((!isScenarioPath(first) && tryBundle('quick-league')) ||
    (args.some((word) => isScenarioPath(word) || word.startsWith('--format')) && tryBundle('quick-games')));

if (!isDone) import('./main.js').then(({ main }) => main(args)).catch(reportFailure);
