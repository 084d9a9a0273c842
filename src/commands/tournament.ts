import type { Experiment } from '../balance/experiment/experiment.ts';
import type { GameJournal } from '../balance/play/journal.ts';
import type { Estimates } from '../balance/statistics/estimates.ts';
import { checkTournament, TOURNAMENT_FIELDS } from '../balance/tournament/check.ts';
import type { AbsentBot, TournamentResults } from '../balance/tournament/standings.ts';
import { Fields } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import type { Game } from '../core/game.ts';
import { given } from '../core/lists.ts';
import { readOptions } from '../core/option-schemas.ts';
import { pickValues, type LibraryOptions, type OptionTable, type OptionValues } from '../core/options.ts';
import type { OutFolder } from '../core/out-folder.ts';
import { SHARD_FILE } from '../core/shards.ts';
import { withLoader } from '../loader/loader.ts';
import { createOwnBot } from '../turns/bots.ts';
import { withBots } from '../turns/descriptor.ts';
import { playShard } from './balance.ts';
import { CLASS_OPTIONS, findClass, listAbsent, readClassCourse, withClassBots } from './class-of-bots.ts';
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
  ...CLASS_OPTIONS,
  onProgress: { type: ON_PROGRESS, help: 'Counts the deals, each of which every pair plays twice' },
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

interface TournamentRequest extends OptionValues<typeof TOURNAMENT_OPTIONS> {
  /** The values of `TOURNAMENT_FIELDS`, with the places that errors name. */
  readonly fields: Fields;
  /** Shows how many of a class's bots are built, and how many have been tried. */
  readonly withProgress?: Terminal['withProgress'];
}

interface RatedTournament {
  readonly game: Game;
  readonly results: TournamentResults;
}

/** Refuses an `--out` that cannot take the results, and leaves it as it was. */
async function checkOutFolder({ out, shard }: TournamentRequest, inputs: readonly string[]): Promise<void> {
  if (out === undefined) return;
  const { OutFolder } = await import('../core/out-folder.ts');
  const { describeLayout } = await import('../balance/report/folder.ts');
  const { REPORT_NAMES } = await import('../balance/tournament/report.ts');
  await OutFolder.open({ folder: out, inputs }, describeLayout(out), (folder) =>
    folder.claim(shard ? [SHARD_FILE] : REPORT_NAMES),
  );
}

/** Checks the tournament, and hands it to `play` with the files that it was read from. */
function withTournament<Result>(
  request: TournamentRequest,
  play: (experiment: Experiment, inputs: readonly string[]) => Promise<Result>,
): Promise<Result> {
  const { fields, onWarning } = request;
  const students = (request.class ?? request.submissions) === undefined ? undefined : [];
  return withLoader({ ...toSources(request), students, keepsBrokenBots: true }, async (loader) => {
    const [game, own, settings] = [loader.findExperimentGame(fields), loader.botNames, readSettings(request)];
    const ownFiles = given(findRuleFile(request), ...loader.paths);
    const course = readClassCourse(request, ownFiles);
    const submissions = course ? await findClass(course, game, onWarning) : [];
    const names = submissions.map(({ name }) => name);
    // All that can be refused is refused before any build, so the students' bots are still without code.
    const unbuilt = withBots(
      game,
      names.map((name) => createOwnBot(name, () => undefined)),
    );
    const planned = checkTournament(
      unbuilt,
      fields,
      { own, students: names },
      settings,
      fileHost('.', onWarning),
    );
    loader.warnOfIdleBots(onWarning);
    if (!course) return play(planned, ownFiles);

    const inputs = [...ownFiles, ...course.include, ...given(course.class), ...(course.submissions ?? [])];
    await checkOutFolder(request, inputs);
    return withClassBots(course, submissions, planned, request, async (bots) => {
      loader.enterClass(bots);
      const entered = { own, students: loader.botNames.slice(own.length) };
      const experiment = checkTournament(
        loader.findExperimentGame(fields),
        fields,
        entered,
        settings,
        fileHost('.'),
      );
      // The bots end before their files go.
      return play({ ...experiment, absent: listAbsent(bots) }, inputs).finally(() => loader.close());
    });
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
  reportMachineFaults(terminal, results.absent);
}

/** A fault of the machine fails the command, but a bot that does not build does not. */
function reportMachineFaults(terminal: Terminal, absent: readonly AbsentBot[] = []): void {
  for (const { bot, verdict, reason } of absent)
    if (verdict === 'grader-error') terminal.reportFault(`${bot}: ${reason}`);
}

export const tournamentCommand = defineCommand({
  name: 'tournament',
  summary: 'Play bots against each other, and rate them',
  options: TOURNAMENT_OPTIONS,
  examples: {
    'Rate three bots': 'sim tournament --game duel --bots first,random,greedy --out ladder',
    'Rate your own': 'sim tournament --game ./pig.mjs --bot a=a.mjs --bot b=b.mjs --out ladder',
    'Rank a class': 'sim tournament --game ./pig.mjs --class class.zip --language java --out ladder',
  },
  async run(options, terminal) {
    const { shard } = options;
    const fields = toFlagFields(pickValues(TOURNAMENT_FIELDS, options));
    const request = { ...options, fields, onWarning: terminal.warn, withProgress: terminal.withProgress };
    if (shard) {
      return withTournament(request, async (experiment, inputs) => {
        await playShard(terminal, 'tournament', experiment, inputs, { ...options, shard });
        reportMachineFaults(terminal, experiment.absent);
      });
    }
    const rated = await terminal.withProgress('deals', (onProgress) =>
      runTournament({ ...request, onProgress }),
    );
    return printRatings(terminal, rated, options.out);
  },
});
