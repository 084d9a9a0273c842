import type { Argv } from 'yargs';
import type { Experiment } from '../../balance/experiment/experiment.ts';
import type { Estimates } from '../../balance/statistics/estimates.ts';
import type { Draft } from '../../core/drafts.ts';
import { InputError } from '../../core/input-error.ts';
import type { OutFolder } from '../../core/out-folder.ts';
import { describeMissingShards, loadShards } from '../../core/shards.ts';
import { withLoader } from '../../loader/loader.ts';
import { gameOfShard } from '../../loader/own-game.ts';
import { examples } from '../examples.ts';
import { EXIT } from '../failure.ts';
import { log, warn } from '../log.ts';
import { switchOption, textOption } from '../options.ts';
import { GAME_OPTION } from '../source-options.ts';
import { printReport } from './balance.ts';
import { printGrades } from './grade.ts';
import { reportTournament } from './tournament.ts';

async function reportMerged(
  experiment: Experiment,
  estimates: Estimates,
  out: OutFolder,
  rows?: Draft,
): Promise<void> {
  const { writeReport } = await import('../../balance/report/write.ts');
  const { withFinding } = await import('../../balance/results/finding.ts');
  const { measure } = await import('../../balance/results/measure.ts');
  const results = withFinding(measure(experiment, estimates));
  await printReport(await writeReport(experiment, results, estimates, out, rows));
}

export const mergeCommand = (cli: Argv): Argv =>
  cli.command(
    'merge <shards..>',
    'Join the shards of a grade, balance or tournament run',
    (command) =>
      command
        .positional('shards', {
          type: 'string',
          array: true,
          demandOption: true,
          describe: 'The --out folder of every shard',
        })
        .option('out', { ...textOption('out', 'The folder for the results'), demandOption: true })
        .option('game', {
          ...GAME_OPTION,
          describe: 'The game module that the shards must have been played with',
        })
        .option(
          'partial',
          switchOption('Write the grades of the shards that finished, and exit 3 if any did not'),
        )
        .example(
          examples({
            'Write what one unsharded run would have': 'sim merge shard-* --out report',
          }),
        ),
    async ({ shards: folders, out, partial, ...flags }) => {
      const shards = loadShards(folders, { partial });
      const { command, game: name, userCode, path } = shards[0]!;
      const game = gameOfShard(name, userCode, { file: path });
      if (flags.game !== undefined)
        await withLoader({ game: flags.game }, (loader) => loader.refuseOtherShard(shards[0]!));
      const destination = { folder: out, onWarning: warn };
      if (command === 'grade') {
        const { mergeGrades } = await import('../../grading/merge.ts');
        await printGrades(await mergeGrades(game, shards, destination), out);
        const gap = describeMissingShards(shards);
        if (gap === undefined) return;
        log.error('%s; their students are in none of the results', gap);
        process.exitCode = EXIT.fault;
      } else {
        if (partial) throw new InputError('--partial is for grades; an experiment needs all its games');
        const { mergeShards } = await import('../../balance/play/shards.ts');
        const report = command === 'balance' ? reportMerged : reportTournament;
        await mergeShards(game, shards, destination, report);
      }
    },
  );
