import { SEEDS } from '../core/random.ts';
import { readShard } from '../core/shards.ts';
import { LINE_COMPARISONS } from '../grading/suite/compare.ts';
import { choiceOption, numberOption, valueOption } from './options.ts';

export const INPUTS_POSITIONAL = {
  type: 'string',
  demandOption: true,
  describe: 'An input, or a folder of them',
} as const;

export const SEED_OPTION = numberOption('seed', 'The seed of all chance', SEEDS);

export const COMPARE_OPTION = choiceOption(
  'compare',
  'What counts as the same output (default: tokens)',
  LINE_COMPARISONS,
);

export const SHARD_OPTION = valueOption(
  'shard',
  'Do only part i of n, as i/n, for sim merge to join',
  readShard,
);
