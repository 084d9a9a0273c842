import type { Argv } from 'yargs';
import { InputError } from '../../core/input-error.ts';
import { formatJson } from '../../reports/json.ts';
import { examples } from '../examples.ts';
import { warn } from '../log.ts';
import { choiceOption, switchOption, textOption } from '../options.ts';
import { print } from '../streams.ts';

export const compareCommand = (cli: Argv): Argv =>
  cli.command(
    'compare <before> <after>',
    'Show what changed between two results of sim balance',
    (command) =>
      command
        .positional('before', { type: 'string', demandOption: true, describe: 'The --out folder of one run' })
        .positional('after', { type: 'string', demandOption: true, describe: 'That of the other' })
        .options({
          'before-variant': textOption('before-variant', 'Compare only this variant of the first run'),
          'after-variant': textOption('after-variant', 'Compare only this variant of the second run'),
          all: switchOption('Also show the figures that have not clearly changed'),
          format: choiceOption('format', 'How to print it (default: text)', ['text', 'json']),
        })
        .example(
          examples({
            'See what a change of the rules did': 'sim compare before after',
            'Compare a baseline with tuned rules': 'sim compare report tuned --after-variant tuned',
          }),
        ),
    async (args) => {
      if (args.all && args.format === 'json')
        throw new InputError('--all is for text; JSON always has every figure');
      const { readRun } = await import('../../balance/compare/saved-run.ts');
      const { compareRuns } = await import('../../balance/compare/compare.ts');
      const { formatComparison } = await import('../../balance/compare/summary.ts');
      const runs = { before: readRun(args.before, warn), after: readRun(args.after, warn) };
      const comparison = compareRuns(runs.before, runs.after, args);
      print(args.format === 'json' ? formatJson(comparison) : formatComparison(comparison, runs, args));
    },
  );
