import { mean } from 'simple-statistics';
import { sumOf } from '../../core/lists.ts';
import { RATES, type MeasureName, type Sampler } from '../../core/sampler.ts';
import type { Goal, Tuning } from '../experiment/experiment.ts';
import { SLACK } from '../results/goals.ts';
import type { Vector } from '../statistics/vector.ts';

/** What tuning wants of some figures of one variant. A figure that no game counted is NaN. */
export interface Target {
  readonly variant: string;
  readonly figures: readonly MeasureName[];
  /** 0 where it has all that it wants. */
  costOf(values: Vector): number;
}

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;
/** Missing a goal by one point costs as much as moving a rule across its whole range. */
const COST_OF_MISS = 100;

const rateCalled = (row: string): MeasureName => ({ table: RATES, row, column: 'rate', unit: 'share' });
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
    figures: (aims.length > 0 ? aims.map(([name]) => name) : rivals).map(rateCalled),
    costOf: (values) => sumOf(errorsOf(values), (error) => (error / tolerance) ** 2),
  };
}

/** A goal, with its bounds drawn in by a margin, so that it holds in other games than the search's too. */
export function goalTarget({ variant, figure, min, max }: Goal, { rivals }: Sampler, margin = 0): Target {
  const least = min ?? (figure ? -Infinity : 0);
  const inset = Math.min(margin, ((max ?? Infinity) - least) / 2);
  const [low, high] = [(min ?? -Infinity) + inset - SLACK, (max ?? Infinity) - inset + SLACK];
  if (figure) {
    const scale = figure.unit === 'share' ? 1 : Math.max(Math.abs(min ?? 0), Math.abs(max ?? 0)) || 1;
    const missOf = (value: number): number =>
      Number.isNaN(value) ? 1 : Math.max(0, low - value, value - high) / scale;
    return { variant, figures: [figure], costOf: ([value]) => COST_OF_MISS * missOf(value!) };
  }
  return {
    variant,
    figures: rivals.map(rateCalled),
    costOf(values) {
      // Every gap counts, and not only the widest, so that closing any of them shows as a gain.
      const gaps = known(values).flatMap((one, _, all) => all.map((other) => one - other));
      return (
        COST_OF_MISS *
        (sumOf(gaps, (gap) => Math.max(0, gap - high)) + Math.max(0, low - Math.max(0, ...gaps)))
      );
    },
  };
}
