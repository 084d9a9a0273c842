import type { Argv } from 'yargs';
import { checkExperiment } from '../../balance/experiment/check.ts';
import type { Experiment } from '../../balance/experiment/experiment.ts';
import { readExperimentFields } from '../../balance/experiment/fields.ts';
import { experimentSchema, LIMITS } from '../../balance/experiment/schema.ts';
import type { RunOptions } from '../../balance/play/journal.ts';
import type { Report } from '../../balance/report/write.ts';
import { Fields } from '../../core/fields.ts';
import { fileHost } from '../../core/file-host.ts';
import { given } from '../../core/lists.ts';
import type { Destination } from '../../core/out-folder.ts';
import type { Shard } from '../../core/shards.ts';
import { grouped } from '../../core/wording.ts';
import { refuseOtherFlags } from '../../games/registry.ts';
import { withLoader } from '../../loader/loader.ts';
import { examples } from '../examples.ts';
import { EXIT } from '../failure.ts';
import { warn } from '../log.ts';
import {
  numberOption,
  repeatableOption,
  RULE_OPTIONS,
  settingsFrom,
  switchOption,
  textOption,
  valueOption,
  type ValueOption,
} from '../options.ts';
import { SEED_OPTION, SHARD_OPTION } from '../shared-options.ts';
import { progressBar } from '../progress.ts';
import { SOURCE_OPTIONS, sourcesFrom } from '../source-options.ts';
import { print } from '../streams.ts';

export const countOption = (flag: string, describe: string, max: number): ValueOption<number> =>
  numberOption(flag, describe, { kind: 'whole', min: 1, max });

/** Each replaces the experiment file's field of the same name. */
export const FIELD_OPTIONS = {
  games: countOption('games', 'The games of each variant; with --precision, the most', LIMITS.games),
  seed: SEED_OPTION,
  workers: countOption('workers', 'How many threads play (default: one a core)', LIMITS.workers),
  precision: textOption('precision', 'Play until every rate is known this closely, as 0.005 or 0.5%'),
  sweep: repeatableOption('Values to try, as key=from:to:step or key=a,b,c; several keys make a grid'),
  sensitivity: repeatableOption('Rank the rules that match a pattern by the effect of a small change'),
  strength: switchOption('Measure what each card, item or angel adds to the rate of a side'),
  tune: repeatableOption(
    'Search key=low:high for values that meet the goals, or else even the rates, and write tuned.csv',
  ),
  aim: repeatableOption('Tune towards rate=share instead of even rates'),
  setup: valueOption('setup', "Which of the game's experiments to run", (text) => text.toLowerCase()),
  bots: valueOption('bots', 'One a seat, as a,b: first, random, naive, greedy, search', (text) =>
    text.split(',').map((name) => name.trim()),
  ),
  paired: switchOption('Deal the same games again to your own bots, if they remember no earlier game'),
  export: countOption('export', 'Also write the game of this number as an input for sim run', LIMITS.games),
};

export const FRESH_OPTION = switchOption('Play again even the games that an interrupted run saved');

export async function printReport(report: Report): Promise<void> {
  const { formatSummary } = await import('../../balance/report/summary.ts');
  print(formatSummary(report));
  if (report.results.goals?.some(({ met }) => !met)) process.exitCode = EXIT.difference;
}

async function playWhole(
  experiment: Experiment,
  destination: Destination,
  options: RunOptions,
): Promise<void> {
  const { runInto } = await import('../../balance/play/run.ts');
  const { update: onProgress, stop } = progressBar('games');
  await printReport(await runInto(experiment, destination, { ...options, onProgress }).finally(stop));
}

export async function playShard(
  command: 'balance' | 'tournament',
  experiment: Experiment,
  shard: Shard,
  destination: Destination,
  options: RunOptions,
): Promise<void> {
  const { rangeOf, runShard } = await import('../../balance/play/shards.ts');
  const { first, last } = rangeOf(experiment, shard);
  const unit = command === 'balance' ? 'games' : 'deals';
  const { update: onProgress, stop } = progressBar(unit);
  await runShard(command, experiment, shard, destination, { ...options, onProgress }).finally(stop);
  const part = first > last ? `no ${unit}` : `${unit} ${grouped(first)} to ${grouped(last)}`;
  print(`Saved shard ${shard.index}/${shard.count} (${part}) in ${destination.folder}, for sim merge\n`);
}

export const balanceCommand = (cli: Argv): Argv =>
  cli.command(
    'balance [experiment]',
    'Measure a game, compare changes to it, and tune its numbers',
    (command) =>
      command
        .positional('experiment', { type: 'string', describe: 'A YAML or JSON file of options and variants' })
        .options({
          out: { ...textOption('out', 'The folder for the results'), demandOption: true },
          ...SOURCE_OPTIONS,
          ...FIELD_OPTIONS,
          ...RULE_OPTIONS,
          'per-game': switchOption('Also write per-game.csv, with a row for each game'),
          fresh: FRESH_OPTION,
          shard: SHARD_OPTION,
        })
        .example(
          examples({
            'Find the strongest side': 'sim balance --out report',
            'Find the numbers that matter': "sim balance --sensitivity 'knight.*' --out report",
            'Try a range of values': 'sim balance --sweep knight.hp=600:900:50 --out report',
            'Let sim find the value': 'sim balance --tune knight.hp=300:1000 --out report',
            'Measure a game of your own': 'sim balance --game ./pig.mjs --out report',
            'Compare named variants': 'sim balance ideas.yaml --out report',
          }),
        ),
    async (args) => {
      const flags = Object.fromEntries(Object.keys(FIELD_OPTIONS).map((field) => [field, args[field]]));
      const fields = readExperimentFields(
        args.experiment,
        new Fields(flags, ([flag]) => ({ file: `--${String(flag)}` })),
      );
      await withLoader(sourcesFrom(args), (loader) => {
        const game = loader.gameIn(fields);
        refuseOtherFlags(game, flags, experimentSchema(game).shape);
        const host = fileHost(args.experiment ?? '.', warn);
        const experiment = checkExperiment(game, fields, settingsFrom(args), host);
        loader.warnOfIdleBots(warn);

        const inputs = given(args.experiment, args.rules, ...host.paths, ...loader.paths);
        const destination = { folder: args.out, inputs, onWarning: warn };
        const options = { perGame: args.perGame, fresh: args.fresh };
        return args.shard
          ? playShard('balance', experiment, args.shard, destination, options)
          : playWhole(experiment, destination, options);
      });
    },
  );
