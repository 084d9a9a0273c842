import { RATES, type MeasureName } from '../../core/sampler.ts';
import { nameTunedVariant, type Experiment, type Goal } from '../experiment/experiment.ts';
import { measureId } from '../statistics/aggregator.ts';
import { formatPath, type Estimates } from '../statistics/estimates.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';

export interface GoalResult {
  readonly variant: string;
  /** `spread`, or the figure's `table.row.column`. */
  readonly figure: string;
  readonly unit: MeasureName['unit'];
  readonly min: number | null;
  readonly max: number | null;
  /** After tuning, this is measured with the tuned rules. */
  readonly estimate: Estimate;
  /** Whether the estimate's mean lies within the bounds. */
  readonly met: boolean;
  /** Whether both ends of the interval get the same verdict. */
  readonly sure: boolean;
  /** Present after tuning: the estimate with today's rules. */
  readonly before?: Estimate;
}

/** Binary fractions must not make a spread of 0.55 - 0.5 miss a goal of 0.05. */
export const SLACK = 1e-12;

/** Returns the bound that a value lies beyond, or else `within`. */
export const compareWithBounds = (
  value: number,
  { min, max }: Pick<GoalResult, 'min' | 'max'>,
): 'min' | 'max' | 'within' =>
  value < (min ?? -Infinity) - SLACK ? 'min' : value > (max ?? Infinity) + SLACK ? 'max' : 'within';

export function findGoalEstimate({ figure }: Goal, estimates: Estimates, variant: number): Estimate {
  const found = figure
    ? estimates.listFigures(variant).find((one) => measureId(one) === measureId(figure))
    : estimates.estimateSpread(variant);
  return found ? { mean: found.mean, low: found.low, high: found.high } : withoutInterval(null);
}

export function judgeGoals({ goals, variants, tuning }: Experiment, estimates: Estimates): GoalResult[] {
  const findVariant = (name: string): number => variants.findIndex((variant) => variant.name === name);
  return goals.map((goal) => {
    const { variant, figure, min = null, max = null } = goal;
    const at = findVariant(tuning ? nameTunedVariant(variant) : variant);
    const estimate = findGoalEstimate(goal, estimates, at);
    const { mean, low, high } = estimate;
    const bounds = { min, max };
    const isClear =
      low !== null && high !== null && compareWithBounds(low, bounds) === compareWithBounds(high, bounds);
    return {
      variant,
      figure: figure ? formatPath(figure) : 'spread',
      unit: figure?.unit ?? 'share',
      ...bounds,
      estimate,
      met: mean !== null && compareWithBounds(mean, bounds) === 'within',
      sure: isClear || estimates.aggregator.samplers[at]!.exhaustive !== undefined,
      ...(tuning && { before: findGoalEstimate(goal, estimates, findVariant(variant)) }),
    };
  });
}

/** The name of the rate that a goal bounds, if it bounds one. */
export const findGoalRate = ({ figure }: GoalResult): string | undefined =>
  new RegExp(`^${RATES}\\.(.*)\\.rate$`, 's').exec(figure)?.[1];
