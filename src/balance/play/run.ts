import type { Destination } from '../../core/out-folder.ts';
import { samplersOf, withTuned, type Experiment, type Tuning } from '../experiment/experiment.ts';
import { namesFor, writeReport, type Report } from '../report/write.ts';
import { withFinding } from '../results/finding.ts';
import { measure } from '../results/measure.ts';
import type { Measurements, Results } from '../results/results.ts';
import { Estimates } from '../statistics/estimates.ts';
import { Ledger } from '../statistics/ledger.ts';
import { tune } from '../tuning/tune.ts';
import { withJournal, type RunOptions } from './journal.ts';
import { FIRST_BATCH, gamesNeeded, nextStop, widestMargin } from './precision.ts';
import { Scheduler, type Followers } from './scheduler.ts';

/** What was measured, and the sums behind it. */
type Sample = readonly [Measurements, Estimates];

/** Plays an experiment's games, or as many of them as its precision needs, from the one after `skipped`. */
async function sample(
  experiment: Experiment,
  scheduler: Scheduler,
  { journal }: Followers,
  skipped = 0,
): Promise<Sample> {
  const { variants, games: cap, precision } = experiment;
  const detail = { keepsBlocks: true, keepsRows: journal?.rows !== undefined };
  const ledger = new Ledger(samplersOf(experiment), detail);
  journal?.rows?.begin(experiment, ledger.samplers);
  const sums = ledger.emptySums();
  const estimates = new Estimates(ledger, sums);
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
  while ((reached = widestMargin(estimates)) > precision && games < cap) {
    const needed = gamesNeeded(games, reached, precision);
    await playUpTo(nextStop(games, needed), needed);
  }
  const outcome = { asked: precision, reached, met: reached <= precision };
  return [{ ...measure({ ...experiment, games }, estimates), precision: outcome }, estimates];
}

/** Searches on the first games, and then samples the games after those, with the tuned variants too. */
async function sampleTuned(
  experiment: Experiment,
  tuning: Tuning,
  scheduler: Scheduler,
  followers: Followers,
): Promise<Sample> {
  const { rules, aims, games } = tuning;
  const { values, conflict } = await tune(experiment, tuning, scheduler);
  const [baseline, ...others] = experiment.variants;
  const [tuned, ...tunedOthers] = experiment.variants
    .slice(0, tuning.variants.length)
    .map((variant) => withTuned(variant, tuning, values));
  const variants = [baseline!, tuned!, ...others, ...tunedOthers];
  const [measured, estimates] = await sample({ ...experiment, variants }, scheduler, followers, games);
  const outcome = {
    searchGames: games,
    aims: Object.fromEntries(aims),
    rules: rules.map(({ key, today, low, high }, at) => ({ key, from: today, to: values[at]!, low, high })),
    conflict,
  };
  return [{ ...measured, tuning: outcome }, estimates];
}

export async function runExperiment(
  experiment: Experiment,
  followers: Followers,
): Promise<{ results: Results; estimates: Estimates }> {
  const { tuning } = experiment;
  const scheduler = new Scheduler(experiment, followers);
  try {
    const [measured, estimates] = await (tuning
      ? sampleTuned(experiment, tuning, scheduler, followers)
      : sample(experiment, scheduler, followers));
    return { results: withFinding(measured), estimates };
  } finally {
    await scheduler.close();
  }
}

/** Runs an experiment, or the rest of one that was interrupted in this folder, and writes its report. */
export const runInto = (experiment: Experiment, to: Destination, options: RunOptions): Promise<Report> =>
  withJournal(experiment, to, namesFor(experiment), options, async (journal, out) => {
    const { results, estimates } = await runExperiment(experiment, { ...options, journal });
    return writeReport(experiment, results, estimates, out, journal.rows?.finish());
  });
