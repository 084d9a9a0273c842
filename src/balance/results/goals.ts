import { given } from '../../core/lists.ts';
import { findRateUnit, type Unit } from '../../core/sampler.ts';
import { nameTunedVariant, type Experiment, type Goal } from '../experiment/experiment.ts';
import { measureId } from '../statistics/aggregator.ts';
import { formatPath, type Estimates } from '../statistics/estimates.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';
import { estimateHighestScore, estimateMatchups } from '../statistics/matchups.ts';
import { labelFigure } from './figure-labels.ts';

export interface GoalResult {
  readonly variant: string;
  /** `spread`, `matchup`, or the figure's `table.row.column`. */
  readonly figure: string;
  /** The figure in words. */
  readonly label: string;
  readonly unit: Unit;
  readonly min: number | null;
  readonly max: number | null;
  /** After tuning, this is measured with the tuned rules. */
  readonly estimate: Estimate;
  /** Of a goal on the matchups: the rival with the highest score, and its opponent. */
  readonly rivals?: readonly [string, string];
  /** The share of drawn games, if it is so high that even rivals do not meet the goal. */
  readonly drawn?: number;
  /** Whether the estimate's mean lies within the bounds, and not just because most games are drawn. */
  readonly met: boolean;
  /** Whether both ends of the interval get the same verdict. */
  readonly sure: boolean;
  /** Present after tuning: the estimate with today's rules. */
  readonly before?: Estimate;
}

/** If more of the games than this are drawn, rivals are close because nobody wins, and do not count as even. */
export const MOST_DRAWN = 0.5;

/** Binary fractions must not make a spread of 0.55 - 0.5 miss a goal of 0.05. */
export const SLACK = 1e-12;

/** Returns the bound that a value lies beyond, or else `within`. */
export const compareWithBounds = (
  value: number,
  { min, max }: Pick<GoalResult, 'min' | 'max'>,
): 'min' | 'max' | 'within' =>
  value < (min ?? -Infinity) - SLACK ? 'min' : value > (max ?? Infinity) + SLACK ? 'max' : 'within';

type GoalFigure = Pick<GoalResult, 'figure' | 'label' | 'unit' | 'estimate' | 'rivals'>;

const toEstimate = (found: Estimate | null | undefined): Estimate =>
  found ? { mean: found.mean, low: found.low, high: found.high } : withoutInterval(null);

export function measureGoalFigure({ figure }: Goal, estimates: Estimates, variant: number): GoalFigure {
  const sampler = estimates.aggregator.samplers[variant]!;
  const rateUnit = findRateUnit(sampler);
  if (figure === 'spread')
    return {
      figure,
      label: 'the spread',
      unit: rateUnit,
      estimate: toEstimate(estimates.estimateSpread(variant)),
    };
  if (figure === 'matchup') {
    const matchups = estimateMatchups(estimates, variant);
    const estimate = estimateHighestScore(matchups, rateUnit);
    const pair = estimate.mean !== null && { rivals: matchups[0]!.rivals };
    return { figure, label: 'the most lopsided matchup', unit: rateUnit, estimate, ...pair };
  }
  const found = estimates.listFigures(variant).find((one) => measureId(one) === measureId(figure));
  const { unit } = found ?? figure;
  return {
    figure: formatPath(figure),
    label: labelFigure({ ...figure, unit }, sampler),
    unit,
    estimate: toEstimate(found),
  };
}

type GoalOutcome = Pick<GoalResult, 'met' | 'sure'>;

function judge({ mean, low, high }: Estimate, bounds: Pick<GoalResult, 'min' | 'max'>): GoalOutcome {
  return {
    met: mean !== null && compareWithBounds(mean, bounds) === 'within',
    sure: low !== null && high !== null && compareWithBounds(low, bounds) === compareWithBounds(high, bounds),
  };
}

function judgeGoal(goal: Goal, estimates: Estimates, at: number): GoalResult {
  const { variant, figure, min = null, max = null } = goal;
  const sampler = estimates.aggregator.samplers[at]!;
  const { estimate, rivals, ...names } = measureGoalFigure(goal, estimates, at);
  const draws = typeof figure === 'object' || max === null ? undefined : estimates.estimateDraws(at);
  const decisive = draws && judge(draws, { min: null, max: MOST_DRAWN });
  const verdicts = given(judge(estimate, { min, max }), decisive);
  const missed = verdicts.filter(({ met }) => !met);
  const isSure = missed.length > 0 ? missed.some(({ sure }) => sure) : verdicts.every(({ sure }) => sure);
  return {
    variant,
    ...names,
    min,
    max,
    estimate,
    ...(rivals && { rivals }),
    ...(decisive?.met === false && { drawn: draws!.mean! }),
    met: missed.length === 0,
    sure: isSure || sampler.exhaustive !== undefined,
  };
}

export function judgeGoals({ goals, variants, tuning }: Experiment, estimates: Estimates): GoalResult[] {
  const findVariant = (name: string): number => variants.findIndex((variant) => variant.name === name);
  return goals.map((goal) => ({
    ...judgeGoal(goal, estimates, findVariant(tuning ? nameTunedVariant(goal.variant) : goal.variant)),
    ...(tuning && { before: measureGoalFigure(goal, estimates, findVariant(goal.variant)).estimate }),
  }));
}
