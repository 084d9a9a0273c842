// What tuning wants of the figures: an experiment's goals and aims, as costs.
import { mean } from 'simple-statistics';
import { sumBy } from '../../core/lists.ts';
import { clamp, type Vector } from '../../core/numbers.ts';
import { findRateUnit, listMatchupCells, type MeasureName, type Sampler } from '../../core/sampler.ts';
import type { Goal, Tuning } from '../experiment/experiment.ts';
import { measureGoalFigure, MOST_DRAWN, SLACK } from '../results/goals.ts';
import { nameRate, type Estimates } from '../statistics/estimates.ts';
import { forecastMargin, measureMargin } from '../statistics/intervals.ts';
import { EVEN } from '../statistics/matchups.ts';

/** What tuning wants of some figures of one variant. A figure that no game counted is NaN. */
export interface Target {
  /** The bounds that are wanted. An aim has the same `min` and `max`. */
  readonly goal: Goal;
  readonly figures: readonly MeasureName[];
  /** The cost is 0 if the figures are as wanted. */
  cost(values: Vector): number;
  /** Like the cost, but in proportion to how far off the figures are. */
  distance(values: Vector): number;
}

export interface GoalTarget extends Target {
  /** Whether these values lie far enough inside the bounds. */
  isSafe(values: Vector): boolean;
  /** Whether these values lie outside the bounds. */
  isMissed(values: Vector): boolean;
}

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;
/** Missing a goal by one point costs as much as moving a rule across its whole range. */
const COST_OF_MISS = 100;
/** How far inside its bounds a goal is aimed at, and how far is enough, in margins of its interval. */
const INSET = { aimed: 2, enough: 1.2 };
/** Rivals are to be evened with a share of draws that is well below the most that a goal allows. */
const MOST_DRAWN_AIMED = 0.8 * MOST_DRAWN;

const dropUnknown = (values: Vector): number[] => values.filter((value) => !Number.isNaN(value));

/** The figures that a goal reads. For the spread or the matchups, those are the rivals' figures, and then the draws. */
function listGoalFigures({ figure }: Goal, sampler: Sampler): MeasureName[] {
  if (typeof figure === 'object') return [figure];
  const rates = sampler.rivals.map((name) => nameRate(name, findRateUnit(sampler)));
  return [...(figure === 'spread' ? rates : listMatchupCells(sampler)), ...(sampler.draws ?? [])];
}

/** Splits the values of such figures into the rivals', and how far the share of draws lies above `mostDrawn`. */
function readRivals(
  { draws = [] }: Sampler,
  values: Vector,
  mostDrawn: number,
): [rivals: Vector, stall: number] {
  const count = values.length - draws.length;
  return [dropUnknown(values.slice(0, count)), Math.max(0, sumBy(values.slice(count), Number) - mostDrawn)];
}

/** What counts for the rates as the range from 0 to 1 does for shares: for scores, about two standard deviations. */
function measureScale(start: Estimates, games: number): number {
  const rates = start.listRates(0);
  if (rates[0]!.unit === 'share') return 1;
  return Math.max(...rates.map((rate) => (measureMargin(rate) ?? 1) * Math.sqrt(games)));
}

/** Wants the baseline's rates near their aims or, without aims, near each other. `start` has today's figures. */
export function buildAimTargets({ aims, games }: Tuning, sampler: Sampler, start: Estimates): Target[] {
  const tolerance = Math.max(LEAST_TOLERANCE, sampler.exhaustive ? 0 : 1 / Math.sqrt(games));
  const scale = measureScale(start, games);
  const build = (goal: Goal, listErrors: (values: Vector) => Vector): Target => {
    const cost = (values: Vector): number => sumBy(listErrors(values), (error) => (error / tolerance) ** 2);
    return {
      goal,
      figures: listGoalFigures(goal, sampler),
      cost,
      distance: (values) => Math.sqrt(cost(values)),
    };
  };
  const listGaps = (values: Vector): Vector => {
    const [rates, stall] = readRivals(sampler, values, MOST_DRAWN_AIMED);
    return [...rates.map((rate) => (rate - mean([...rates])) / scale), stall];
  };
  if (aims.length === 0) return [build({ variant: 'baseline', figure: 'spread', max: 0 }, listGaps)];
  return aims.map(([name, aim]) => {
    const figure = nameRate(name, findRateUnit(sampler));
    const goal = { variant: 'baseline', figure, min: aim, max: aim };
    return build(goal, ([value]) => [((value! || 0) - aim) / scale]);
  });
}

/** How far the values miss a goal whose bounds are each moved inwards by `inset`, but never past each other. */
function measureMiss({ figure, min, max }: Goal, sampler: Sampler, values: Vector, inset: number): number {
  const unit = typeof figure === 'object' ? figure.unit : findRateUnit(sampler);
  const least = min ?? (figure === 'spread' ? 0 : figure === 'matchup' ? EVEN[unit] : -Infinity);
  const step = Math.min(inset, ((max ?? Infinity) - least) / 2);
  const [low, high] = [(min ?? -Infinity) + step - SLACK, (max ?? Infinity) - step + SLACK];
  const scale = unit === 'share' ? 1 : Math.max(Math.abs(min ?? 0), Math.abs(max ?? 0)) || 1;
  if (typeof figure === 'object') {
    const [value] = values as [number];
    return Number.isNaN(value) ? 1 : Math.max(0, low - value, value - high) / scale;
  }
  const mostDrawn = max === undefined ? 1 : inset > 0 ? MOST_DRAWN_AIMED : MOST_DRAWN;
  const [rivals, stall] = readRivals(sampler, values, mostDrawn);
  // Every gap counts, and not only the widest, so that closing any of them shows as a gain.
  const gaps = figure === 'matchup' ? rivals : rivals.flatMap((one) => rivals.map((other) => one - other));
  const excess = sumBy(gaps, (gap) => Math.max(0, gap - high)) + Math.max(0, low - Math.max(0, ...gaps));
  return excess / scale + stall;
}

/** The margin that a goal's figure will have once it is within its bounds. `start` has today's figures. */
function forecastGoalMargin(goal: Goal, start: Estimates): number {
  const { unit, estimate } = measureGoalFigure(goal, start, 0);
  if (unit !== 'share' || goal.figure === 'spread') return measureMargin(estimate) ?? 0;
  return forecastMargin(estimate, clamp(estimate.mean ?? 0, goal.min ?? 0, goal.max ?? 1)) ?? 0;
}

/** Keeping clear of the bounds lets the goal hold in fresh games too. */
export function buildGoalTarget(goal: Goal, sampler: Sampler, start: Estimates): GoalTarget {
  const margin = forecastGoalMargin(goal, start);
  const cost = (values: Vector): number =>
    COST_OF_MISS * measureMiss(goal, sampler, values, INSET.aimed * margin);
  return {
    goal,
    figures: listGoalFigures(goal, sampler),
    cost,
    distance: cost,
    isSafe: (values) => measureMiss(goal, sampler, values, INSET.enough * margin) === 0,
    isMissed: (values) => measureMiss(goal, sampler, values, 0) > 0,
  };
}
