// Finds where one step of a rule carries a figure from too high to too low, so that no value gets it right.
import type { Vector } from '../../core/numbers.ts';
import { findRateUnit, listMatchupCells, type MeasureName, type Sampler } from '../../core/sampler.ts';
import type { Goal, TunedRule } from '../experiment/experiment.ts';
import { labelFigure } from '../results/figure-labels.ts';
import type { Flip, FlipSide } from '../results/results.ts';
import { nameRate, type FigureReader } from '../statistics/estimates.ts';
import { negate, type Estimate } from '../statistics/intervals.ts';
import { EVEN } from '../statistics/matchups.ts';
import { snap } from './optimise.ts';

/** Plays a setting, with few games or with all. Gives undefined for a setting that the game refuses. */
export type SettingPlayer = (values: Vector, isRough: boolean) => Promise<FigureReader | undefined>;

/** A number that can miss on either side: a figure, or one rival's lead over another. */
interface Gauge extends Pick<Flip, 'label' | 'unit'> {
  readonly min: number;
  readonly max: number;
  read(figures: FigureReader): Estimate;
  describe(estimate: Estimate): Omit<FlipSide, 'value'>;
}

/** The gauge of a spread or of the matchups watches the two rivals that are furthest apart in `figures`. */
function buildGauge({ figure, min, max }: Goal, sampler: Sampler, figures: FigureReader): Gauge | undefined {
  if (max === undefined) return undefined;
  const watchCell = (cell: MeasureName, least: number): Gauge => ({
    label: labelFigure(cell, sampler),
    unit: cell.unit,
    min: least,
    max,
    read: (all) => all(cell),
    describe: (estimate) => ({ estimate }),
  });
  if (typeof figure === 'object') return min === undefined ? undefined : watchCell(figure, min);
  const { rivals } = sampler;
  const unit = findRateUnit(sampler);
  if (figure === 'matchup') {
    const [highest] = listMatchupCells(sampler).sort((a, b) => figures(b).mean! - figures(a).mean!);
    return watchCell(highest!, 2 * EVEN[unit] - max);
  }
  const ranked = rivals.toSorted((a, b) => figures(nameRate(b)).mean! - figures(nameRate(a)).mean!);
  const [top, bottom] = [ranked[0]!, ranked.at(-1)!];
  return {
    unit,
    min: -max,
    max,
    read(all) {
      const [one, other] = [all(nameRate(top)), all(nameRate(bottom))];
      const subtract = (a: number | null, b: number | null): number | null =>
        a === null || b === null ? null : a - b;
      return {
        mean: subtract(one.mean, other.mean),
        low: subtract(one.low, other.high),
        high: subtract(one.high, other.low),
      };
    },
    describe: (gap) =>
      gap.mean! > 0 ? { leader: top, estimate: gap } : { leader: bottom, estimate: negate(gap) },
  };
}

/** 1 if the gauge is clearly too high, -1 if it is clearly too low, and otherwise 0. */
function findSide(gauge: Gauge, figures: FigureReader): number {
  const { mean, low, high } = gauge.read(figures);
  if (mean === null) return 0;
  return (low ?? mean) > gauge.max ? 1 : (high ?? mean) < gauge.min ? -1 : 0;
}

/** Halves the way from `near` to `far` until two neighbouring values are left, of which only the second `isPast`. */
async function bisect(
  rule: TunedRule,
  [near, far]: [number, number],
  isPast: (value: number) => Promise<boolean>,
): Promise<[number, number] | undefined> {
  if (near === far || !(await isPast(far))) return undefined;
  for (let middle; (middle = snap((near + far) / 2, rule)) !== near && middle !== far;) {
    if (await isPast(middle)) far = middle;
    else near = middle;
  }
  return [near, far];
}

export interface Crossings {
  /** The settings on both sides of each crossing, one of which may be better than the search's own. */
  readonly settings: readonly Vector[];
  readonly flip?: Omit<Flip, 'variant'>;
}

/** If `values` clearly miss a goal, moves each rule in turn to where the miss changes sides. */
export async function findCrossings(
  goal: Goal,
  sampler: Sampler,
  rules: readonly TunedRule[],
  values: Vector,
  play: SettingPlayer,
): Promise<Crossings> {
  const start = (await play(values, false))!;
  const gauge = buildGauge(goal, sampler, start);
  const side = gauge ? findSide(gauge, start) : 0;
  const settings: Vector[] = [];
  if (!gauge || side === 0) return { settings };

  for (const [at, rule] of rules.entries()) {
    const isPast = async (value: number): Promise<boolean> => {
      // All the games for every step of every rule would take longer than the search did.
      const figures = await play(values.with(at, value), rules.length > 1);
      return figures !== undefined && side * (gauge.read(figures).mean! - (gauge.min + gauge.max) / 2) < 0;
    };
    for (const end of [rule.low, rule.high]) {
      const pair = await bisect(rule, [values[at]!, end], isPast);
      if (!pair) continue;
      const near = await play(values.with(at, pair[0]), false);
      const far = await play(values.with(at, pair[1]), false);
      if (!near || !far) continue;
      settings.push(...pair.map((value) => values.with(at, value)));
      if (findSide(gauge, near) !== side || findSide(gauge, far) !== -side) continue;
      const sides = [near, far].map((figures, which) => ({
        value: pair[which]!,
        ...gauge.describe(gauge.read(figures)),
      }));
      const { label, unit } = gauge;
      sides.sort((a, b) => a.value - b.value);
      return { settings, flip: { key: rule.key, sides, unit, ...(label !== undefined && { label }) } };
    }
  }
  return { settings };
}
