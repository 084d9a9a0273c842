import type { Experiment } from '../balance/experiment/experiment.ts';
import type { GameJournal } from '../balance/play/journal.ts';
import type { Estimates } from '../balance/statistics/estimates.ts';
import { checkTournament, TOURNAMENT_FIELDS } from '../balance/tournament/check.ts';
import type { TournamentResults } from '../balance/tournament/standings.ts';
import { Fields } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import type { Game } from '../core/game.ts';
import { given } from '../core/lists.ts';
import { readOptions } from '../core/option-schemas.ts';
import { pickValues, type LibraryOptions, type OptionTable, type OptionValues } from '../core/options.ts';
import type { OutFolder } from '../core/out-folder.ts';
import { withLoader } from '../loader/loader.ts';
import { playShard } from './balance.ts';
import { defineCommand, type Terminal } from './command.ts';
import { findRuleFile, readSettings, RULE_OPTIONS } from './rule-options.ts';
import {
  LONG_RUN_OPTIONS,
  ON_PROGRESS,
  ON_WARNING_OPTION,
  OUT_OPTION,
  SOURCE_OPTIONS,
  toFlagFields,
  toSources,
} from './shared-options.ts';

const TOURNAMENT_OPTIONS = {
  out: OUT_OPTION,
  ...SOURCE_OPTIONS,
  game: { ...SOURCE_OPTIONS.game, help: 'A turn game, or the path of a game module', required: true },
  ...TOURNAMENT_FIELDS,
  ...RULE_OPTIONS,
  ...LONG_RUN_OPTIONS,
  onProgress: { type: ON_PROGRESS, help: 'Counts the deals, each of which every pair plays twice' },
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

interface TournamentRequest extends OptionValues<typeof TOURNAMENT_OPTIONS> {
  /** The values of `TOURNAMENT_FIELDS`, with the places that errors name. */
  readonly fields: Fields;
}

interface RatedTournament {
  readonly game: Game;
  readonly results: TournamentResults;
}

/** Checks the tournament, and hands it to `play` with the files that it was read from. */
function withTournament<Result>(
  request: TournamentRequest,
  play: (experiment: Experiment, inputs: readonly string[]) => Promise<Result>,
): Promise<Result> {
  const { fields, onWarning } = request;
  return withLoader({ ...toSources(request), keepsBrokenBots: true }, (loader) => {
    const game = loader.findExperimentGame(fields);
    const host = fileHost('.', onWarning);
    const experiment = checkTournament(game, fields, loader.botNames, readSettings(request), host);
    loader.warnOfIdleBots(onWarning);
    return play(experiment, given(findRuleFile(request), ...loader.paths));
  });
}

/** Rates the bots by the games that were played, and writes the report if there is a folder for it. */
export async function rateBots(
  experiment: Experiment,
  estimates: Estimates,
  out?: OutFolder,
): Promise<RatedTournament> {
  const { buildTournamentResults } = await import('../balance/tournament/results.ts');
  const { writeTournament } = await import('../balance/tournament/report.ts');
  const results = buildTournamentResults(experiment, estimates);
  if (out) await writeTournament(experiment.game, results, out);
  return { game: experiment.game, results };
}

/** Plays a whole tournament. With `out`, it resumes an interrupted run there, and writes the report. */
function runTournament(request: TournamentRequest): Promise<RatedTournament> {
  const { out, fresh, onProgress, onWarning } = request;
  return withTournament(request, async (experiment, inputs) => {
    const { withJournal } = await import('../balance/play/journal.ts');
    const { playRange } = await import('../balance/play/scheduler.ts');
    const { REPORT_NAMES } = await import('../balance/tournament/report.ts');
    const deals = { first: 1, last: experiment.games };
    const play = async (journal?: GameJournal, folder?: OutFolder): Promise<RatedTournament> =>
      rateBots(experiment, await playRange(experiment, deals, { onProgress, journal }), folder);
    if (out === undefined) return play();
    return withJournal(experiment, { folder: out, inputs, onWarning }, REPORT_NAMES, { fresh }, play);
  });
}

export type TournamentOptions = LibraryOptions<typeof TOURNAMENT_OPTIONS>;

/** Plays a tournament as `sim tournament` does. Without `out`, nothing is written. Bad options are an `InputError`. */
export async function tournament(options: TournamentOptions): Promise<TournamentResults> {
  const checked = readOptions(options, TOURNAMENT_OPTIONS);
  const fields = new Fields(pickValues(TOURNAMENT_FIELDS, checked));
  return (await runTournament({ ...checked, fields })).results;
}

export async function printRatings(
  terminal: Terminal,
  { game, results }: RatedTournament,
  out: string,
): Promise<void> {
  const { formatSummary } = await import('../balance/tournament/report.ts');
  terminal.print(formatSummary(game, results, out));
}

export const tournamentCommand = defineCommand({
  name: 'tournament',
  summary: 'Play bots against each other, and rate them',
  options: TOURNAMENT_OPTIONS,
  examples: {
    'Rate three bots': 'sim tournament --game duel --bots first,random,greedy --out ladder',
    'Rate your own': 'sim tournament --game ./pig.mjs --bot a=a.mjs --bot b=b.mjs --out ladder',
  },
  async run({ shard, ...options }, terminal) {
    const fields = toFlagFields(pickValues(TOURNAMENT_FIELDS, options));
    const request = { ...options, fields, onWarning: terminal.warn };
    if (shard) {
      return withTournament(request, (experiment, inputs) =>
        playShard(terminal, 'tournament', experiment, inputs, { ...options, shard }),
      );
    }
    const rated = await terminal.withProgress('deals', (onProgress) =>
      runTournament({ ...request, onProgress }),
    );
    return printRatings(terminal, rated, options.out);
  },
});
