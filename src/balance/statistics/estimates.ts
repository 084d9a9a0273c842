import { RATES, type MeasureName } from '../../core/sampler.ts';
import type { Aggregator, SlotTotals } from './aggregator.ts';
import {
  clampInterval,
  clusteredInterval,
  studentInterval,
  wilsonInterval,
  withoutInterval,
  type Estimate,
} from './intervals.ts';
import type { WholeSums } from './whole-sums.ts';

// Goals, results.csv and comparisons name rates, spreads and strengths as if they were cells of tables too.
export const nameRate = (row: string): MeasureName => ({ table: RATES, row, column: 'rate', unit: 'share' });

export const SPREAD_NAME: MeasureName = { table: 'spread', row: 'rivals', column: 'spread', unit: 'share' };

/** The table in which the strengths are counted. The results keep it apart from the game's own tables. */
export const STRENGTHS = 'strengths';

export const nameEffect = (row: string): MeasureName => ({
  table: STRENGTHS,
  row,
  column: 'effect',
  unit: 'share',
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
    return this.aggregator.samplers[variant]!.measures.map((_, at) => this.estimateFigure(variant, at));
  }

  listRates(variant: number): Figure[] {
    return this.aggregator.samplers[variant]!.measures.flatMap(({ table }, at) =>
      table === RATES ? [this.estimateFigure(variant, at)] : [],
    );
  }

  /** Returns null if there are fewer than two rivals. */
  estimateSpread(variant: number): Spread | null {
    const ranked = this.aggregator.samplers[variant]!.rivals.flatMap((name) => {
      const slot = this.aggregator.findRateSlot(variant, name)!;
      const mean = this.computeMean(slot);
      return mean === null ? [] : [{ name, slot, mean }];
    }).sort((a, b) => b.mean - a.mean);
    if (ranked.length < 2) return null;

    // The data picks the highest and the lowest, so the intervals of all pairs must hold at once.
    const pairs = ranked.flatMap((upper, at) => ranked.slice(at + 1).map((lower) => [upper, lower] as const));
    const gaps = pairs.map(([upper, lower]) =>
      this.difference(upper.slot, lower.slot, 'share', pairs.length),
    );
    const widest = (ends: (number | null)[]): number | null =>
      ends.every((end) => end !== null) ? Math.max(0, ...ends) : null;
    const high = widest(gaps.map((gap) => gap.high));
    return {
      mean: widest(gaps.map(({ mean }) => mean)),
      low: widest(gaps.map(({ low }) => low)),
      // Even if the rivals did alike in every game, a rare game that was not played may tell them apart.
      high: high === 0 ? wilsonInterval(0, this.readTotals(ranked[0]!.slot).games).high : high,
      ranking: ranked.map(({ name }) => name),
      lead: gaps[0]!,
    };
  }

  private estimateFigure(variant: number, at: number): Figure {
    const { table, row, column, unit, strength } = this.aggregator.samplers[variant]!.measures[at]!;
    const slot = this.aggregator.locateSlot(variant, at);
    const figure = { table, row, column, unit, ...(strength && { strength }), ...this.estimate(slot, unit) };
    const baseline = variant === 0 ? undefined : this.aggregator.findBaselineSlot(figure, variant);
    return baseline === undefined ? figure : { ...figure, difference: this.difference(slot, baseline, unit) };
  }

  private computeMean(slot: number): number | null {
    const { amount, base } = this.readTotals(slot);
    return base === 0n ? null : Number(amount) / Number(base);
  }

  estimate(slot: number, unit: MeasureName['unit']): Estimate {
    const mean = this.computeMean(slot);
    if (mean === null || this.aggregator.isExact(slot)) return withoutInterval(mean);
    const { base, games } = this.readTotals(slot);
    if (unit === 'share' && base === BigInt(games)) return wilsonInterval(mean, games);
    const interval = unit === 'share' ? clusteredInterval : studentInterval;
    return interval(mean, this.aggregator.covariance(this.sums, slot, slot), games);
  }

  /** One slot's figure minus another's. `together` is the number of intervals that must all hold at once. */
  difference(slot: number, other: number, unit: MeasureName['unit'], together = 1): Estimate {
    const [mean, otherMean] = [this.computeMean(slot), this.computeMean(other)];
    if (mean === null || otherMean === null) return withoutInterval(null);
    if (this.aggregator.isExact(slot)) return withoutInterval(mean - otherMean);
    const covariance = (a: number, b: number): number => this.aggregator.covariance(this.sums, a, b);
    const variance = covariance(slot, slot) + covariance(other, other) - 2 * covariance(slot, other);
    const games = Math.min(this.readTotals(slot).games, this.readTotals(other).games);
    // A few games may all differ alike by chance, so assume as much variance as one opposite game would give.
    const least = ((2 * (mean - otherMean)) / games) ** 2;
    const change = studentInterval(mean - otherMean, Math.max(variance, least), games, together);
    return unit === 'share' ? clampInterval(change, -1, 1) : change;
  }

  private readTotals(slot: number): SlotTotals {
    return this.aggregator.totals(this.aggregator.isExact(slot) ? this.exactSums : this.sums, slot);
  }
}
