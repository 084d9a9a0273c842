import { sumBy } from '../../core/lists.ts';
import { FAIR_SHARE, findRateUnit, RATES, type MeasureName, type Unit } from '../../core/sampler.ts';
import { measureId, type Aggregator, type SlotTotals } from './aggregator.ts';
import { estimatePercentile, listPercentileNames, PERCENTILES, type Tally } from './distribution.ts';
import {
  allowForUnseen,
  changeInterval,
  clampInterval,
  clusteredInterval,
  studentInterval,
  widenIfAlike,
  wilsonInterval,
  withoutInterval,
  type Estimate,
} from './intervals.ts';
import type { WholeSums } from './whole-sums.ts';

// Goals, results.csv and comparisons name rates, spreads and strengths as if they were cells of tables too.
export const nameRate = (row: string, unit: Unit = 'share'): MeasureName => ({
  table: RATES,
  row,
  column: 'rate',
  unit,
});

export const SPREAD_NAME: MeasureName = { table: 'spread', row: 'rivals', column: 'spread', unit: 'share' };

/** The table in which the strengths are counted. The results keep it apart from the game's own tables. */
export const STRENGTHS = 'strengths';

export const nameEffect = (row: string, unit: Unit = 'share'): MeasureName => ({
  table: STRENGTHS,
  row,
  column: 'effect',
  unit,
});

export const formatPath = ({ table, row, column }: MeasureName): string => [table, row, column].join('.');

/** One cell of one of a game's tables. */
export interface Figure extends MeasureName, Estimate {
  /** This figure minus the baseline's, game by game. Absent in the baseline, and if the baseline lacks the figure. */
  readonly difference?: Estimate;
}

/** The gap between the highest and the lowest of the rates that a balanced game makes equal. */
export interface Spread extends Estimate {
  /** The names of those rates, the highest first. */
  readonly ranking: readonly string[];
  /** How far the highest is ahead of the next. */
  readonly lead: Estimate;
}

/** Turns the sums of some games into figures with intervals. */
export class Estimates {
  private readonly exactSums: WholeSums;

  constructor(
    readonly aggregator: Aggregator,
    readonly sums: WholeSums,
  ) {
    this.exactSums = aggregator.playExact();
  }

  listFigures(variant: number): Figure[] {
    return this.aggregator.samplers[variant]!.measures.flatMap((measure, at) => [
      this.estimateFigure(variant, at),
      ...listPercentileNames(measure).map((name) => {
        const slot = this.aggregator.locateSlot(variant, at);
        const estimate = estimatePercentile(this.readTally(slot), PERCENTILES[name.column]!);
        return { ...name, ...(this.aggregator.isExact(slot) ? withoutInterval(estimate.mean) : estimate) };
      }),
    ]);
  }

  /** The share of games that nobody won. The interval of a sum of figures is the sum of theirs. */
  estimateDraws(variant: number): Estimate {
    const { measures, draws = [] } = this.aggregator.samplers[variant]!;
    const ids = draws.map(measureId);
    const parts = measures.flatMap((one, at) =>
      ids.includes(measureId(one)) ? [this.estimateFigure(variant, at)] : [],
    );
    const sum = (end: keyof Estimate): number => sumBy(parts, (part) => part[end] ?? part.mean ?? 0);
    return { mean: sum('mean'), low: sum('low'), high: sum('high') };
  }

  readTally(slot: number): Tally {
    return this.chooseSums(slot).tallies.get(slot) ?? new Map();
  }

  listRates(variant: number): Figure[] {
    return this.aggregator.samplers[variant]!.measures.flatMap(({ table }, at) =>
      table === RATES ? [this.estimateFigure(variant, at)] : [],
    );
  }

  /** Returns null if there are fewer than two rivals. */
  estimateSpread(variant: number): Spread | null {
    const sampler = this.aggregator.samplers[variant]!;
    const ranked = sampler.rivals
      .flatMap((name) => {
        const slot = this.aggregator.findRateSlot(variant, name)!;
        const mean = this.computeMean(slot);
        return mean === null ? [] : [{ name, slot, mean }];
      })
      .sort((a, b) => b.mean - a.mean);
    if (ranked.length < 2) return null;

    // The data picks the highest and the lowest, so the intervals of all pairs must hold at once.
    const pairs = ranked.flatMap((upper, at) => ranked.slice(at + 1).map((lower) => [upper, lower] as const));
    const gaps = pairs.map(([upper, lower]) =>
      this.difference(upper.slot, lower.slot, findRateUnit(sampler), pairs.length),
    );
    const widest = (ends: (number | null)[]): number | null =>
      ends.every((end) => end !== null) ? Math.max(0, ...ends) : null;
    return {
      mean: widest(gaps.map(({ mean }) => mean)),
      low: widest(gaps.map(({ low }) => low)),
      high: widest(gaps.map(({ high }) => high)),
      ranking: ranked.map(({ name }) => name),
      lead: gaps[0]!,
    };
  }

  private estimateFigure(variant: number, at: number): Figure {
    const { measures, seats } = this.aggregator.samplers[variant]!;
    const measure = measures[at]!;
    const { table, row, column, strength } = measure;
    const slot = this.aggregator.locateSlot(variant, at);
    const unit = this.readTotals(slot).isBoolean ? 'share' : measure.unit;
    const estimate =
      table === STRENGTHS && unit === 'mean'
        ? this.estimateEffect(slot)
        : table === FAIR_SHARE && column === 'multiple'
          ? this.estimateMultiple(slot, seats!)
          : this.estimate(slot, unit);
    const figure = { table, row, column, unit, ...(strength && { strength }), ...estimate };
    const baseline = variant === 0 ? undefined : this.aggregator.findBaselineSlot(figure, variant);
    return baseline === undefined ? figure : { ...figure, difference: this.difference(slot, baseline, unit) };
  }

  /** Most components change few games, so an unseen game may move two trials: a loss to a win, in half wins. */
  private estimateEffect(slot: number): Estimate {
    const { base, games } = this.readTotals(slot);
    return allowForUnseen(this.estimateChange(slot), games, Math.min(1, (2 * games) / Number(base)));
  }

  /** A multiple of a fair share is a share of the wins times the seats. It needs a share's interval if wins are few. */
  private estimateMultiple(slot: number, seats: number): Estimate {
    const mean = this.computeMean(slot);
    if (mean === null) return withoutInterval(mean);
    const variance = this.aggregator.covariance(this.sums, slot, slot) / seats ** 2;
    const { low, high } = clusteredInterval(mean / seats, variance, this.readTotals(slot).games);
    return { mean, low: seats * low!, high: seats * high! };
  }

  private computeMean(slot: number): number | null {
    const { amount, base } = this.readTotals(slot);
    return base === 0n ? null : Number(amount) / Number(base);
  }

  /** `together` is as in `difference`. */
  estimate(slot: number, unit: Unit, together = 1): Estimate {
    const mean = this.computeMean(slot);
    if (mean === null || this.aggregator.isExact(slot)) return withoutInterval(mean);
    const { base, games, isBoolean } = this.readTotals(slot);
    if (unit === 'share' && (isBoolean || base === BigInt(games)))
      return wilsonInterval(mean, games, together);
    const interval = unit === 'share' ? clusteredInterval : studentInterval;
    return widenIfAlike(
      interval(mean, this.aggregator.covariance(this.sums, slot, slot), games, together),
      games,
    );
  }

  /** A slot whose amounts are themselves differences. `together` is as in `difference`. */
  estimateChange(slot: number, together = 1): Estimate {
    const mean = this.computeMean(slot);
    if (mean === null || this.aggregator.isExact(slot)) return withoutInterval(mean);
    const variance = this.aggregator.covariance(this.sums, slot, slot);
    return changeInterval(mean, variance, this.readTotals(slot).games, together);
  }

  /** One slot's figure minus another's. `together` is the number of intervals that must all hold at once. */
  difference(slot: number, other: number, unit: Unit, together = 1): Estimate {
    const [mean, otherMean] = [this.computeMean(slot), this.computeMean(other)];
    if (mean === null || otherMean === null) return withoutInterval(null);
    if (this.aggregator.isExact(slot)) return withoutInterval(mean - otherMean);
    const covariance = (a: number, b: number): number => this.aggregator.covariance(this.sums, a, b);
    const variance = covariance(slot, slot) + covariance(other, other) - 2 * covariance(slot, other);
    const games = Math.min(this.readTotals(slot).games, this.readTotals(other).games);
    const change = changeInterval(mean - otherMean, variance, games, together);
    return unit === 'share' ? clampInterval(change, -1, 1) : change;
  }

  private readTotals(slot: number): SlotTotals {
    return this.aggregator.totals(this.chooseSums(slot), slot);
  }

  private chooseSums(slot: number): WholeSums {
    return this.aggregator.isExact(slot) ? this.exactSums : this.sums;
  }
}

/** Looks up the figures of one variant. It holds on to none of the sums. */
export type FigureReader = (figure: MeasureName) => Estimate;

export function indexFigures(estimates: Estimates, variant: number): FigureReader {
  const byId = new Map<string, Estimate>(estimates.listFigures(variant).map((one) => [measureId(one), one]));
  return (figure) => byId.get(measureId(figure)) ?? withoutInterval(null);
}
