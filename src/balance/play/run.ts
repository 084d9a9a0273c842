import { samplersOf, withTuned, type Experiment, type Tuning } from '../experiment/experiment.ts';
import { withFinding } from '../results/finding.ts';
import { measure, type Measurements, type Results } from '../results/results.ts';
import { Estimates } from '../statistics/estimates.ts';
import { Ledger } from '../statistics/ledger.ts';
import { tune } from '../tuning/tune.ts';
import { FIRST_BATCH, gamesNeeded, nextStop, widestMargin } from './precision.ts';
import { Scheduler, type ProgressListener } from './scheduler.ts';

/** Plays an experiment's games, or as many of them as its precision needs, from the one after `skipped`. */
async function sample(experiment: Experiment, scheduler: Scheduler, skipped = 0): Promise<Measurements> {
  const { variants, games: cap, precision } = experiment;
  const ledger = new Ledger(samplersOf(experiment));
  const sums = ledger.emptySums();
  const estimates = new Estimates(ledger, sums);
  let games = 0;
  const playUpTo = async (stop: number, expected = stop): Promise<void> => {
    scheduler.forecast((Math.min(expected, cap) - games) * variants.length);
    await scheduler.play(variants, { first: skipped + games + 1, last: skipped + Math.min(stop, cap) }, sums);
    games = Math.min(stop, cap);
  };
  await playUpTo(precision === undefined ? cap : FIRST_BATCH);
  if (precision === undefined) return measure(experiment, estimates);

  let reached;
  while ((reached = widestMargin(estimates)) > precision && games < cap) {
    const needed = gamesNeeded(games, reached, precision);
    await playUpTo(nextStop(games, needed), needed);
  }
  return {
    ...measure({ ...experiment, games }, estimates),
    precision: { asked: precision, reached, met: reached <= precision },
  };
}

/** Searches on the first games, and then samples the games after those, with the tuned variants too. */
async function sampleTuned(
  experiment: Experiment,
  tuning: Tuning,
  scheduler: Scheduler,
): Promise<Measurements> {
  const { rules, aims, games } = tuning;
  const { values, conflict } = await tune(experiment, tuning, scheduler);
  const [baseline, ...others] = experiment.variants;
  const [tuned, ...tunedOthers] = experiment.variants
    .slice(0, tuning.variants.length)
    .map((variant) => withTuned(variant, tuning, values));
  const variants = [baseline!, tuned!, ...others, ...tunedOthers];
  return {
    ...(await sample({ ...experiment, variants }, scheduler, games)),
    tuning: {
      searchGames: games,
      aims: Object.fromEntries(aims),
      rules: rules.map(({ key, today, low, high }, at) => ({ key, from: today, to: values[at]!, low, high })),
      conflict,
    },
  };
}

export async function runExperiment(experiment: Experiment, onProgress?: ProgressListener): Promise<Results> {
  const { tuning } = experiment;
  const scheduler = new Scheduler(experiment, onProgress);
  try {
    return withFinding(
      await (tuning ? sampleTuned(experiment, tuning, scheduler) : sample(experiment, scheduler)),
    );
  } finally {
    await scheduler.close();
  }
}
