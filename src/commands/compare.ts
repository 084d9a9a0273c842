import { InputError } from '../core/input-error.ts';
import { oneOf, PATH, SWITCH, TEXT } from '../core/options.ts';
import { formatJson } from '../reports/json.ts';
import { defineCommand } from './command.ts';

export const compareCommand = defineCommand({
  name: 'compare',
  summary: 'Show what changed between two results of sim balance',
  options: {
    before: { type: PATH, help: 'The --out folder of one run', positional: true, required: true },
    after: { type: PATH, help: 'The --out folder of the other', positional: true, required: true },
    beforeVariant: { type: TEXT, help: 'Compare only this variant of the first run' },
    afterVariant: { type: TEXT, help: 'Compare only this variant of the second run' },
    all: { type: SWITCH, help: 'Also show the figures that have not clearly changed' },
    format: { type: oneOf(['text', 'json']), help: 'How to print it', default: 'text' },
  },
  examples: {
    'See what a change of the rules did': 'sim compare before after',
    'Compare a baseline with tuned rules': 'sim compare report tuned --after-variant tuned',
  },
  async run(options, { print, warn }) {
    if (options.all && options.format === 'json')
      throw new InputError('--all is for text; JSON always has every figure');
    const { readRun } = await import('../balance/compare/saved-run.ts');
    const { compareRuns } = await import('../balance/compare/compare.ts');
    const { formatComparison } = await import('../balance/compare/summary.ts');
    const runs = { before: readRun(options.before, warn), after: readRun(options.after, warn) };
    const comparison = compareRuns(runs.before, runs.after, options);
    print(options.format === 'json' ? formatJson(comparison) : formatComparison(comparison, runs, options));
  },
});
