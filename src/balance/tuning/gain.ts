// Tells whether tuned rules did better than today's by more than chance, on games that the search never saw.
import { mean } from 'simple-statistics';
import { sumBy } from '../../core/lists.ts';
import type { MeasureName } from '../../core/sampler.ts';
import { BLOCKS, measureId, type Blocks } from '../statistics/aggregator.ts';
import { indexFigures, type Estimates } from '../statistics/estimates.ts';
import { excludesZero, overlap, studentInterval, type Estimate } from '../statistics/intervals.ts';
import type { Target } from './targets.ts';

/** A number that is worked out from all the games, or from all but those of one block. */
type Statistic = (leftOut?: number) => number;

/** The jackknife: a statistic is as uncertain as it varies when each block of games is left out in turn. */
function estimateByJackknife(statistic: Statistic, blocks: readonly number[]): Estimate {
  const values = blocks.map(statistic);
  const centre = values.length > 0 ? mean(values) : 0;
  const variance = sumBy(values, (value) => (value - centre) ** 2) * (1 - 1 / blocks.length) ** 2;
  return studentInterval(statistic(), variance, blocks.length);
}

/**
 * `estimates` has blocks, and two variants for each of `names`: first with today's rules, and then with the tuned ones.
 */
export function isClearGain(
  targets: readonly Target[],
  names: readonly string[],
  estimates: Estimates,
): boolean {
  const { aggregator, sums } = estimates;
  const blocksBySlot = aggregator.readBlocks(sums);
  const figures = aggregator.samplers.map((_, variant) => indexFigures(estimates, variant));
  const readFigure = (variant: number, name: MeasureName): Statistic => {
    const whole = figures[variant]!(name).mean ?? NaN;
    const at = aggregator.samplers[variant]!.measures.findIndex((one) => measureId(one) === measureId(name));
    const own = at === -1 ? undefined : blocksBySlot.get(aggregator.locateSlot(variant, at));
    if (!own) {
      // Without blocks, as for a percentile, a figure has changed only if its interval has left today's.
      const today = figures[variant - (variant % 2)]!(name);
      return () => (overlap(today, figures[variant]!(name)) ? (today.mean ?? whole) : whole);
    }
    const [amount, base] = [sumBy(own.amounts, Number), sumBy(own.bases, Number)];
    return (leftOut) =>
      leftOut === undefined ? whole : (amount - own.amounts[leftOut]!) / (base - own.bases[leftOut]!);
  };
  const [today, tuned] = [0, 1].map((side): Statistic => {
    const read = targets.map((target) => {
      const variant = 2 * names.indexOf(target.goal.variant) + side;
      return { target, figures: target.figures.map((name) => readFigure(variant, name)) };
    });
    return (leftOut) =>
      sumBy(read, ({ target, figures }) => target.distance(figures.map((one) => one(leftOut))));
  }) as [Statistic, Statistic];

  if (tuned() >= today()) return false;
  if (blocksBySlot.size === 0) return true;
  const [{ bases }] = [...blocksBySlot.values()] as [Blocks];
  const blocks = [...Array(BLOCKS).keys()].filter((block) => bases[block] !== 0);
  const isClear = (statistic: Statistic): boolean => excludesZero(estimateByJackknife(statistic, blocks));
  // Near the target, it is unclear on which side of it the tuned rules lie, and so the gain itself is poorly known.
  return isClear((leftOut) => today(leftOut) - tuned(leftOut)) || (isClear(today) && !isClear(tuned));
}
