import { mean } from 'simple-statistics';
import {
  samplersOf,
  storedHost,
  type Experiment,
  type Tuning,
  type Variant,
} from '../experiment/experiment.ts';
import { Baseline } from '../experiment/variants.ts';
import { Estimates } from '../statistics/estimates.ts';
import { Ledger } from '../statistics/ledger.ts';
import type { Vector } from './least-squares.ts';
import { optimise } from './optimise.ts';
import type { Scheduler } from './scheduler.ts';

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;

/** How far a variant's rates are from their aims, or else from each other. */
function errorsOf(estimates: Estimates, variant: number, { aims }: Tuning): Vector {
  const { rivals } = estimates.ledger.samplers[variant]!;
  const rates = new Map(estimates.ratesOf(variant).map(({ row, mean }) => [row, mean]));
  if (aims.length > 0) return aims.map(([name, aim]) => (rates.get(name) ?? 0) - aim);
  const known = rivals.flatMap((name) => rates.get(name) ?? []);
  const even = known.length > 0 ? mean(known) : 0;
  return rivals.map((name) => (rates.get(name) ?? even) - even);
}

/** Finds the variant that best meets the aims. All candidates play the same games, from the first on. */
export async function tune(experiment: Experiment, tuning: Tuning, scheduler: Scheduler): Promise<Variant> {
  const { game, variants, files } = experiment;
  const baseline = Baseline.of(game, variants[0]!, storedHost(files));
  const variantOf = (values: Vector): Variant | undefined => {
    const settings = tuning.rules.map(({ key }, at) => ({ key, value: values[at]! }));
    return baseline.attempt('tuned', 'tuned', settings);
  };

  const tolerance = Math.max(LEAST_TOLERANCE, 1 / Math.sqrt(tuning.games));
  const best = await optimise(tuning.rules, tolerance, async (settings) => {
    const candidates = settings.map(variantOf);
    const playable = candidates.filter((variant) => variant !== undefined);
    if (playable.length === 0) return [];
    const ledger = new Ledger(samplersOf({ game, variants: playable, files }));
    const sums = ledger.emptySums();
    await scheduler.play(playable, { first: 1, last: tuning.games }, sums);
    const estimates = new Estimates(ledger, sums);
    return candidates.map((variant) => variant && errorsOf(estimates, playable.indexOf(variant), tuning));
  });
  return variantOf(best)!;
}
