import { checkExperiment } from '../balance/experiment/check.ts';
import type { Experiment } from '../balance/experiment/experiment.ts';
import {
  buildExperimentSchema,
  EXPERIMENT_OPTIONS,
  readExperimentFields,
} from '../balance/experiment/fields.ts';
import type { ExperimentRunOptions } from '../balance/play/journal.ts';
import type { Report } from '../balance/report/write.ts';
import type { Results } from '../balance/results/results.ts';
import { Fields } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import { InputError } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { readOptions } from '../core/option-schemas.ts';
import {
  countUpTo,
  NAMES,
  parsedWith,
  PATH,
  pickValues,
  SWITCH,
  type LibraryOptions,
  type OptionTable,
  type OptionValues,
} from '../core/options.ts';
import type { Destination } from '../core/out-folder.ts';
import type { RuleValues } from '../core/rule-table.ts';
import type { Shard } from '../core/shards.ts';
import { grouped } from '../core/wording.ts';
import { refuseOtherFlags } from '../games/registry.ts';
import { withLoader } from '../loader/loader.ts';
import { MOST_SEATS } from '../turns/match.ts';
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

/** Each of these replaces the experiment file's field of the same name. Only some games have the last four. */
const FIELD_OPTIONS = {
  ...EXPERIMENT_OPTIONS,
  setup: { type: parsedWith((text) => text.toLowerCase()), help: "Which of the game's experiments to run" },
  bots: { type: NAMES, help: 'One a seat, as a,b: first, random, naive, greedy, search' },
  seats: {
    type: countUpTo(MOST_SEATS),
    help: 'The number of players (default: one for each bot, or else two)',
  },
  paired: {
    type: SWITCH,
    help: 'Deal the same games again to your own bots, if they remember no earlier game',
  },
} as const satisfies OptionTable;

const BALANCE_OPTIONS = {
  file: {
    type: PATH,
    help: 'A YAML or JSON file of options and variants',
    flag: 'experiment',
    positional: true,
    dataHelp: 'An experiment file. The other options replace its fields, but `rules` adds to its rules',
  },
  out: OUT_OPTION,
  ...SOURCE_OPTIONS,
  ...FIELD_OPTIONS,
  ...RULE_OPTIONS,
  perGame: { type: SWITCH, help: 'Also write per-game.csv, with a row for each game' },
  ...LONG_RUN_OPTIONS,
  onProgress: {
    type: ON_PROGRESS,
    help: 'Counts the games of all variants. The total is a forecast, and may change',
  },
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

type OtherOptions = Omit<typeof BALANCE_OPTIONS, keyof typeof FIELD_OPTIONS>;

interface BalanceRequest extends OptionValues<OtherOptions> {
  /** The fields that replace those of the experiment file. */
  readonly fields: Fields;
  /** Those fields again if they came from flags, so that one which the game lacks is refused as a flag. */
  readonly flags?: Readonly<Record<string, unknown>>;
}

/** Checks the experiment, and hands it to `play` with the files that it was read from. */
function withExperiment<Result>(
  request: BalanceRequest,
  play: (experiment: Experiment, inputs: readonly string[]) => Promise<Result>,
): Promise<Result> {
  const { file, flags = {}, onWarning } = request;
  const fields = readExperimentFields(file, request.fields);
  return withLoader(toSources(request), (loader) => {
    const game = loader.findExperimentGame(fields);
    refuseOtherFlags(game, flags, buildExperimentSchema(game).shape);
    const host = fileHost(file ?? '.', onWarning);
    const experiment = checkExperiment(game, fields, readSettings(request), host);
    loader.warnOfIdleBots(onWarning);
    return play(experiment, given(file, findRuleFile(request), ...host.paths, ...loader.paths));
  });
}

/** Plays a whole experiment. With `out`, it resumes an interrupted run there, and writes the report. */
function runBalance(request: BalanceRequest & { readonly out: string }): Promise<Report>;
function runBalance(request: BalanceRequest): Promise<Pick<Report, 'results'>>;
function runBalance(request: BalanceRequest): Promise<Pick<Report, 'results'>> {
  const { out, perGame, fresh, onProgress, onWarning } = request;
  if (perGame && out === undefined)
    throw new InputError('perGame needs out, the folder to write its file in');
  return withExperiment<Pick<Report, 'results'>>(request, async (experiment, inputs) => {
    const { runExperiment, runInto } = await import('../balance/play/run.ts');
    if (out === undefined) return runExperiment(experiment, { onProgress });
    return runInto(experiment, { folder: out, inputs, onWarning }, { perGame, fresh, onProgress });
  });
}

/** The options of `balance`. Any other field of an experiment file may be among them, such as a game's own. */
export interface BalanceOptions extends LibraryOptions<Omit<typeof BALANCE_OPTIONS, 'setup' | 'bots'>> {
  /** Changes to compare with the baseline, by name. */
  readonly variants?: Readonly<
    Record<string, { readonly rules?: RuleValues; readonly [option: string]: unknown }>
  >;
  readonly [option: string]: unknown;
}

/**
 * Runs an experiment as `sim balance` does. Without `out`, nothing is written. A bad experiment is an `InputError`,
 * but a missed goal is not: see `met` in the results' `goals`.
 */
export async function balance(options: BalanceOptions = {}): Promise<Results> {
  // An experiment's fields depend on its game, so they are checked with the experiment, once the game is loaded.
  const rows = Object.entries(BALANCE_OPTIONS).filter(([name]) => !(name in FIELD_OPTIONS));
  const checked = readOptions(options, Object.fromEntries(rows) as OtherOptions);
  const fields = Object.entries(options).filter(([name]) => !Object.hasOwn(checked, name));
  return (await runBalance({ ...checked, fields: new Fields(Object.fromEntries(fields)) })).results;
}

export async function printReport(terminal: Terminal, report: Report): Promise<void> {
  const { formatSummary } = await import('../balance/report/summary.ts');
  terminal.print(formatSummary(report));
  if (report.results.goals?.some(({ met }) => !met)) terminal.fail();
}

/** Plays one shard of an experiment or a tournament, and prints which games it saved. */
export async function playShard(
  terminal: Terminal,
  command: 'balance' | 'tournament',
  experiment: Experiment,
  inputs: readonly string[],
  { shard, out, perGame, fresh }: ExperimentRunOptions & { readonly shard: Shard; readonly out: string },
): Promise<void> {
  const { findShardRange, runShard } = await import('../balance/play/shards.ts');
  const { first, last } = findShardRange(experiment, shard);
  const unit = command === 'balance' ? 'games' : 'deals';
  const destination: Destination = { folder: out, inputs, onWarning: terminal.warn };
  await terminal.withProgress(unit, (onProgress) =>
    runShard(command, experiment, shard, destination, { perGame, fresh, onProgress }),
  );
  const part = first > last ? `no ${unit}` : `${unit} ${grouped(first)} to ${grouped(last)}`;
  terminal.print(`Saved shard ${shard.index}/${shard.count} (${part}) in ${out}, for sim merge\n`);
}

export const balanceCommand = defineCommand({
  name: 'balance',
  summary: 'Measure a game, compare changes to it, and tune its numbers',
  options: BALANCE_OPTIONS,
  examples: {
    'Find the strongest side': 'sim balance --out report',
    'Find the numbers that matter': "sim balance --sensitivity 'knight.*' --out report",
    'Try a range of values': 'sim balance --sweep knight.hp=600:900:50 --out report',
    'Let sim find the value': 'sim balance --tune knight.hp=300:1000 --out report',
    'Measure a game of your own': 'sim balance --game ./pig.mjs --out report',
    'Compare named variants': 'sim balance ideas.yaml --out report',
  },
  async run({ shard, ...options }, terminal) {
    const flags = pickValues(FIELD_OPTIONS, options);
    const request = { ...options, flags, fields: toFlagFields(flags), onWarning: terminal.warn };
    if (shard) {
      return withExperiment(request, (experiment, inputs) =>
        playShard(terminal, 'balance', experiment, inputs, { ...options, shard }),
      );
    }
    const report = await terminal.withProgress('games', (onProgress) =>
      runBalance({ ...request, onProgress }),
    );
    return printReport(terminal, report);
  },
});
