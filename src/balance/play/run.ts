import type { Destination } from '../../core/out-folder.ts';
import {
  buildSamplers,
  REJECTED_VARIANT,
  withTuned,
  type Experiment,
  type Tuning,
} from '../experiment/experiment.ts';
import { listReportNames, writeReport, type Report } from '../report/write.ts';
import { addHeadline } from '../results/headline.ts';
import { measure } from '../results/measure.ts';
import type { Measurements, Results } from '../results/results.ts';
import { Aggregator } from '../statistics/aggregator.ts';
import { Estimates } from '../statistics/estimates.ts';
import { measureMargin } from '../statistics/intervals.ts';
import { tune } from '../tuning/tune.ts';
import { withJournal, type ExperimentRunOptions } from './journal.ts';
import { Scheduler, type RunHooks } from './scheduler.ts';

/** What was measured, and the sums behind it. */
type Measured = readonly [Measurements, Estimates];

/** Plays an experiment's games, or as many as its precision needs. The first `skipped` games are left out. */
async function playAndMeasure(
  experiment: Experiment,
  scheduler: Scheduler,
  { journal }: RunHooks,
  skipped = 0,
): Promise<Measured> {
  const { variants, games: cap, precision } = experiment;
  const detail = { keepsBlocks: true, keepsRows: journal?.rows !== undefined };
  const aggregator = new Aggregator(buildSamplers(experiment), detail);
  journal?.rows?.begin(experiment, aggregator.samplers);
  const sums = aggregator.emptySums();
  const estimates = new Estimates(aggregator, sums);
  let games = 0;
  const playUpTo = async (stop: number, expected = stop): Promise<void> => {
    scheduler.forecast((Math.min(expected, cap) - games) * variants.length);
    await scheduler.play(
      variants,
      { first: skipped + games + 1, last: skipped + Math.min(stop, cap) },
      sums,
      detail,
    );
    games = Math.min(stop, cap);
  };
  await playUpTo(precision === undefined ? cap : FIRST_BATCH);
  if (precision === undefined) return [measure(experiment, estimates), estimates];

  let reached;
  while ((reached = findWidestMargin(estimates)) > precision && games < cap) {
    const needed = estimateGamesNeeded(games, reached, precision);
    await playUpTo(chooseNextStop(games, needed), needed);
  }
  const outcome = { asked: precision, reached, met: reached <= precision };
  return [{ ...measure({ ...experiment, games }, estimates), precision: outcome }, estimates];
}

/** Tunes the rules on the first games, and then measures today's and the tuned variants on the games after those. */
async function tuneAndMeasure(
  experiment: Experiment,
  tuning: Tuning,
  scheduler: Scheduler,
  hooks: RunHooks,
): Promise<Measured> {
  const { rules, aims, games } = tuning;
  const { values, ...verdict } = await tune(experiment, tuning, scheduler);
  const [baseline, ...others] = experiment.variants;
  const [tuned, ...tunedOthers] = experiment.variants
    .slice(0, tuning.variants.length)
    .map((variant) => withTuned(variant, tuning, values));
  const variants = [baseline!, tuned!, ...others, ...tunedOthers];
  // The report shows what a rejected change did, so that the reader can judge it too.
  if (verdict.rejected)
    variants.push({
      ...tuned!,
      name: REJECTED_VARIANT,
      kind: 'rejected',
      set: { ...tuned!.set, ...verdict.rejected },
    });
  const [measured, estimates] = await playAndMeasure({ ...experiment, variants }, scheduler, hooks, games);
  const outcome = {
    searchGames: games,
    aims: Object.fromEntries(aims),
    rules: rules.map(({ key, today, low, high }, at) => ({ key, from: today, to: values[at]!, low, high })),
    ...verdict,
  };
  return [{ ...measured, tuning: outcome }, estimates];
}

export async function runExperiment(
  experiment: Experiment,
  hooks: RunHooks,
): Promise<{ results: Results; estimates: Estimates }> {
  const { tuning } = experiment;
  const scheduler = new Scheduler(experiment, hooks);
  try {
    const [measured, estimates] = await (tuning
      ? tuneAndMeasure(experiment, tuning, scheduler, hooks)
      : playAndMeasure(experiment, scheduler, hooks));
    return { results: addHeadline(measured), estimates };
  } finally {
    await scheduler.close();
  }
}

/** Runs an experiment, or the rest of one that was interrupted in this folder, and writes its report. */
export const runInto = (
  experiment: Experiment,
  to: Destination,
  options: ExperimentRunOptions,
): Promise<Report> =>
  withJournal(experiment, to, listReportNames(experiment), options, async (journal, out) => {
    const { results, estimates } = await runExperiment(experiment, { ...options, journal });
    return writeReport(experiment, results, estimates, out, journal.rows?.finish());
  });

/** Enough games for the first intervals to tell how many more are needed. */
export const FIRST_BATCH = 200;
const MOST_GROWTH = 10;
/** Aiming a little past the forecast saves a tail of tiny batches. */
const OVERSHOOT = 1.05;
const BATCH_STEP = 100;

/** The widest margin of any rate or difference of rates. A margin that is still unknown counts as 1. */
function findWidestMargin(estimates: Estimates): number {
  return estimates.aggregator.samplers
    .flatMap(({ exhaustive }, variant) => (exhaustive ? [] : estimates.listRates(variant)))
    .flatMap((rate) => (rate.difference ? [rate, rate.difference] : [rate]))
    .reduce(
      (widest, estimate) => Math.max(widest, estimate.mean === null ? 0 : (measureMargin(estimate) ?? 1)),
      0,
    );
}

/** Forecasts the games that bring a margin down to `wanted`. A margin falls with the square root of the games. */
const estimateGamesNeeded = (played: number, margin: number, wanted: number): number =>
  Math.ceil((played * (margin / wanted) ** 2 * OVERSHOOT) / BATCH_STEP) * BATCH_STEP;

/** When to check the precision next. This depends only on the sums, so any number of workers stops alike. */
const chooseNextStop = (played: number, needed: number): number => Math.min(needed, played * MOST_GROWTH);
