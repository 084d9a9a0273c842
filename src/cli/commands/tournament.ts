import type { Argv } from 'yargs';
import type { Experiment } from '../../balance/experiment/experiment.ts';
import { LIMITS } from '../../balance/experiment/schema.ts';
import type { RunOptions } from '../../balance/play/journal.ts';
import type { Estimates } from '../../balance/statistics/estimates.ts';
import { checkTournament, USUAL_GAMES } from '../../balance/tournament/check.ts';
import { Fields } from '../../core/fields.ts';
import { fileHost } from '../../core/file-host.ts';
import { given } from '../../core/lists.ts';
import type { Destination, OutFolder } from '../../core/out-folder.ts';
import { withLoader } from '../../loader/loader.ts';
import { examples } from '../examples.ts';
import { warn } from '../log.ts';
import { RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { SEED_OPTION, SHARD_OPTION } from '../shared-options.ts';
import { progressBar } from '../progress.ts';
import { GAME_OPTION, SOURCE_OPTIONS, sourcesFrom } from '../source-options.ts';
import { print } from '../streams.ts';
import { countOption, FIELD_OPTIONS, FRESH_OPTION, playShard } from './balance.ts';

export async function reportTournament(
  experiment: Experiment,
  estimates: Estimates,
  out: OutFolder,
): Promise<void> {
  const { tournamentResults } = await import('../../balance/tournament/results.ts');
  const { formatSummary, writeTournament } = await import('../../balance/tournament/report.ts');
  const results = tournamentResults(experiment, estimates);
  await writeTournament(experiment.game, results, out);
  print(formatSummary(experiment.game, results, out.folder));
}

async function playWhole(
  experiment: Experiment,
  destination: Destination,
  options: RunOptions,
): Promise<void> {
  const { withJournal } = await import('../../balance/play/journal.ts');
  const { playRange } = await import('../../balance/play/scheduler.ts');
  const { REPORT_NAMES } = await import('../../balance/tournament/report.ts');
  await withJournal(experiment, destination, REPORT_NAMES, options, async (journal, out) => {
    const { update: onProgress, stop } = progressBar('deals');
    const deals = { first: 1, last: experiment.games };
    const estimates = await playRange(experiment, deals, { onProgress, journal }).finally(stop);
    await reportTournament(experiment, estimates, out);
  });
}

export const tournamentCommand = (cli: Argv): Argv =>
  cli.command(
    'tournament',
    'Play bots against each other, and rate them',
    (command) =>
      command
        .options({
          out: { ...textOption('out', 'The folder for the results'), demandOption: true },
          ...SOURCE_OPTIONS,
          game: { ...GAME_OPTION, describe: 'A turn game, or the path of a game module', demandOption: true },
          bots: {
            ...FIELD_OPTIONS.bots,
            describe: 'The bots that play, as a,b,c (default: all of your own)',
          },
          games: countOption('games', `The games of each pair (default: ${USUAL_GAMES})`, LIMITS.games),
          seed: SEED_OPTION,
          workers: FIELD_OPTIONS.workers,
          ...RULE_OPTIONS,
          fresh: FRESH_OPTION,
          shard: SHARD_OPTION,
        })
        .example(
          examples({
            'Rate three bots': 'sim tournament --game duel --bots first,random,greedy --out ladder',
            'Rate your own': 'sim tournament --game ./pig.mjs --bot a=a.mjs --bot b=b.mjs --out ladder',
          }),
        ),
    async (args) => {
      const { bots, games, seed, workers, fresh } = args;
      const fields = new Fields({ bots, games, seed, workers }, ([flag]) => ({ file: `--${String(flag)}` }));
      await withLoader({ ...sourcesFrom(args), keepsBrokenBots: true }, (loader) => {
        const host = fileHost('.', warn);
        const experiment = checkTournament(
          loader.gameIn(fields),
          fields,
          loader.botNames,
          settingsFrom(args),
          host,
        );
        loader.warnOfIdleBots(warn);

        const destination = { folder: args.out, inputs: given(args.rules, ...loader.paths), onWarning: warn };
        return args.shard
          ? playShard('tournament', experiment, args.shard, destination, { fresh })
          : playWhole(experiment, destination, { fresh });
      });
    },
  );
