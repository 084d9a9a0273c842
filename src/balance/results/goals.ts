import { RATES, type MeasureName } from '../../core/sampler.ts';
import { tunedName, type Experiment, type Goal } from '../experiment/experiment.ts';
import { pathOf } from '../experiment/goals.ts';
import type { Estimates } from '../statistics/estimates.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';
import { keyOf } from '../statistics/ledger.ts';

export interface GoalResult {
  readonly variant: string;
  /** `spread`, or the figure's `table.row.column`. */
  readonly figure: string;
  readonly unit: MeasureName['unit'];
  readonly min: number | null;
  readonly max: number | null;
  /** After tuning, that of the tuned rules. */
  readonly estimate: Estimate;
  /** Whether the estimate's mean lies within the bounds. */
  readonly met: boolean;
  /** Whether its whole interval does too, or else lies outside them. */
  readonly sure: boolean;
  /** After tuning, the estimate without it. */
  readonly before?: Estimate;
}

/** Binary fractions must not make a spread of 0.55 - 0.5 miss a goal of 0.05. */
export const SLACK = 1e-12;

export function estimateFor({ figure }: Goal, estimates: Estimates, variant: number): Estimate {
  const found = figure
    ? estimates.figuresOf(variant).find((one) => keyOf(one) === keyOf(figure))
    : estimates.spreadOf(variant);
  return found ? { mean: found.mean, low: found.low, high: found.high } : withoutInterval(null);
}

export function judgeGoals({ goals, variants, tuning }: Experiment, estimates: Estimates): GoalResult[] {
  const indexOf = (name: string): number => variants.findIndex((variant) => variant.name === name);
  return goals.map((goal) => {
    const { variant, figure, min = null, max = null } = goal;
    const at = indexOf(tuning ? tunedName(variant) : variant);
    const estimate = estimateFor(goal, estimates, at);
    const { mean, low, high } = estimate;
    const [least, most] = [(min ?? -Infinity) - SLACK, (max ?? Infinity) + SLACK];
    const met = mean !== null && mean >= least && mean <= most;
    const isClear =
      low !== null && high !== null && (met ? low >= least && high <= most : high < least || low > most);
    return {
      variant,
      figure: figure ? pathOf(figure) : 'spread',
      unit: figure?.unit ?? 'share',
      min,
      max,
      estimate,
      met,
      sure: isClear || estimates.ledger.samplers[at]!.exhaustive !== undefined,
      ...(tuning && { before: estimateFor(goal, estimates, indexOf(variant)) }),
    };
  });
}

/** The name of the rate that a goal bounds, if it bounds one. */
export const rateOfGoal = ({ figure }: GoalResult): string | undefined =>
  new RegExp(`^${RATES}\\.(.*)\\.rate$`, 's').exec(figure)?.[1];
