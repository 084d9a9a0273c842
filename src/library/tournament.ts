import * as z from 'zod';
import { withJournal, type GameJournal } from '../balance/play/journal.ts';
import { playRange } from '../balance/play/scheduler.ts';
import { checkTournament, TOURNAMENT_FIELDS } from '../balance/tournament/check.ts';
import { REPORT_NAMES, writeTournament } from '../balance/tournament/report.ts';
import { tournamentResults, type TournamentResults } from '../balance/tournament/results.ts';
import { Fields } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { withLoader } from '../loader/loader.ts';
import { ON_PROGRESS, ON_WARNING, readOptions, RULES } from './arguments.ts';
import { SOURCE_OPTIONS, type SourceOptions } from './sources.ts';

export interface TournamentOptions extends SourceOptions {
  readonly game: NonNullable<SourceOptions['game']>;
  /** The names of those that play. Default: all of `botModules` and `botPrograms`. */
  readonly bots?: readonly string[];
  /** Of each pair. Default 100. */
  readonly games?: number;
  readonly seed?: number;
  readonly workers?: number;
  readonly rules?: RuleValues;
  /** A folder for all that `sim tournament` writes. Without it, nothing is written. */
  readonly out?: string;
  /** Plays again even the games that an interrupted run saved in `out`. */
  readonly fresh?: boolean;
  /** Counts the deals, each of which every pair plays twice. */
  readonly onProgress?: (played: number, total: number) => void;
  readonly onWarning?: (message: string) => void;
}

const OPTIONS = {
  ...SOURCE_OPTIONS,
  game: SOURCE_OPTIONS.game.unwrap(),
  ...TOURNAMENT_FIELDS.shape,
  rules: RULES,
  out: z.string().optional(),
  fresh: z.boolean().optional(),
  onProgress: ON_PROGRESS,
  onWarning: ON_WARNING,
};

/** Plays a tournament as `sim tournament` does. A bad one is an `InputError`, before any game is played. */
export async function tournament(options: TournamentOptions): Promise<TournamentResults> {
  const { bots, games, seed, workers, rules, out, fresh, onProgress, onWarning, ...sources } = readOptions(
    options,
    OPTIONS,
  );
  const fields = new Fields({ bots, games, seed, workers });
  return withLoader({ ...sources, keepsBrokenBots: true }, async (loader) => {
    const game = loader.gameIn(fields);
    const experiment = checkTournament(
      game,
      fields,
      loader.botNames,
      toSettings(rules),
      fileHost('.', onWarning),
    );
    loader.warnOfIdleBots(onWarning);

    const deals = { first: 1, last: experiment.games };
    const play = async (journal?: GameJournal): Promise<TournamentResults> =>
      tournamentResults(experiment, await playRange(experiment, deals, { onProgress, journal }));
    if (out === undefined) return play();
    const destination = { folder: out, inputs: loader.paths, onWarning };
    return withJournal(experiment, destination, REPORT_NAMES, { fresh }, async (journal, folder) => {
      const results = await play(journal);
      await writeTournament(game, results, folder);
      return results;
    });
  });
}
