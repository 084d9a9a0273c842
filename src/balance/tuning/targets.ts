import { mean } from 'simple-statistics';
import { sumBy } from '../../core/lists.ts';
import type { MeasureName, Sampler } from '../../core/sampler.ts';
import type { Goal, Tuning } from '../experiment/experiment.ts';
import { SLACK } from '../results/goals.ts';
import { rateName } from '../statistics/figure-names.ts';
import type { Vector } from '../statistics/vector.ts';

/** What tuning wants of some figures of one variant. A figure that no game counted is NaN. */
export interface Target {
  readonly variant: string;
  readonly figures: readonly MeasureName[];
  /** 0 where it has all that it wants. */
  costOf(values: Vector): number;
}

export interface GoalTarget extends Target {
  /** Whether these values lie far enough inside the bounds. */
  isSafe(values: Vector): boolean;
  /** Whether they lie outside them. */
  isMissed(values: Vector): boolean;
}

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;
/** Missing a goal by one point costs as much as moving a rule across its whole range. */
const COST_OF_MISS = 100;
/** How far inside its bounds a goal is aimed at, and how far is enough, in margins of its interval. */
const INSET = { aimed: 2, enough: 1.2 };

const known = (values: Vector): number[] => values.filter((value) => !Number.isNaN(value));

/** The baseline's rates as near to their aims as can be, or else to each other. */
export function aimTarget({ aims, games }: Tuning, { rivals, exhaustive }: Sampler): Target {
  const tolerance = Math.max(LEAST_TOLERANCE, exhaustive ? 0 : 1 / Math.sqrt(games));
  const errorsOf = (values: Vector): Vector =>
    aims.length > 0
      ? aims.map(([, aim], at) => (values[at]! || 0) - aim)
      : known(values).map((value, _, all) => value - mean(all));
  return {
    variant: 'baseline',
    figures: (aims.length > 0 ? aims.map(([name]) => name) : rivals).map(rateName),
    costOf: (values) => sumBy(errorsOf(values), (error) => (error / tolerance) ** 2),
  };
}

/** How far some values miss a goal whose bounds are drawn in, by no more than would make them meet. */
function missOf({ figure, min, max }: Goal, values: Vector, inset: number): number {
  const least = min ?? (figure ? -Infinity : 0);
  const drawn = Math.min(inset, ((max ?? Infinity) - least) / 2);
  const [low, high] = [(min ?? -Infinity) + drawn - SLACK, (max ?? Infinity) - drawn + SLACK];
  if (figure) {
    const [value] = values as [number];
    const scale = figure.unit === 'share' ? 1 : Math.max(Math.abs(min ?? 0), Math.abs(max ?? 0)) || 1;
    return Number.isNaN(value) ? 1 : Math.max(0, low - value, value - high) / scale;
  }
  // Every gap counts, and not only the widest, so that closing any of them shows as a gain.
  const gaps = known(values).flatMap((one, _, all) => all.map((other) => one - other));
  return sumBy(gaps, (gap) => Math.max(0, gap - high)) + Math.max(0, low - Math.max(0, ...gaps));
}

/** `margin` is that of the goal's interval. Keeping clear of the bounds lets it hold in other games than the search's. */
export const goalTarget = (goal: Goal, { rivals }: Sampler, margin: number): GoalTarget => ({
  variant: goal.variant,
  figures: goal.figure ? [goal.figure] : rivals.map(rateName),
  costOf: (values) => COST_OF_MISS * missOf(goal, values, INSET.aimed * margin),
  isSafe: (values) => missOf(goal, values, INSET.enough * margin) === 0,
  isMissed: (values) => missOf(goal, values, 0) > 0,
});
