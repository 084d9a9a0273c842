import { MATCHUPS, type Unit } from '../../core/sampler.ts';
import type { Estimates } from './estimates.ts';
import { negate, shift, withoutInterval, type Estimate } from './intervals.ts';

/** How two rivals do against each other. */
export interface Matchup {
  /** The one that scores more comes first. */
  readonly rivals: readonly [string, string];
  /** The first one's score. The intervals of all pairs hold together, with 95% confidence. */
  readonly score: Estimate;
  /** Whether chance alone would not explain the first one's lead. */
  readonly isClear: boolean;
}

/** The score of a rival against its equal: half the points, or no lead. */
export const EVEN: Readonly<Record<Unit, number>> = { share: 0.5, mean: 0 };

/** The same games, as the opponent scores them. */
export const reverseScore = (score: Estimate, unit: Unit): Estimate => shift(negate(score), 2 * EVEN[unit]);

/** One entry for each pair of rivals, the most lopsided first. Empty if the variant has no table of matchups. */
export function estimateMatchups(estimates: Estimates, variant: number): Matchup[] {
  const { aggregator } = estimates;
  const { measures, rivals, exhaustive } = aggregator.samplers[variant]!;
  const order = new Map(rivals.map((name, at) => [name, at]));
  const pairs = (rivals.length * (rivals.length - 1)) / 2;
  return measures
    .flatMap(({ table, row, column, unit }, at): Matchup[] => {
      if (table !== MATCHUPS || order.get(row)! > order.get(column)!) return [];
      const slot = aggregator.locateSlot(variant, at);
      const own =
        unit === 'share' ? estimates.estimate(slot, unit, pairs) : estimates.estimateChange(slot, pairs);
      const isBehind = own.mean !== null && own.mean < EVEN[unit];
      const score = isBehind ? reverseScore(own, unit) : own;
      const least = exhaustive ? score.mean : score.low;
      return [
        {
          rivals: isBehind ? [column, row] : [row, column],
          score,
          isClear: least !== null && least > EVEN[unit],
        },
      ];
    })
    .sort((a, b) => (b.score.mean ?? -1) - (a.score.mean ?? -1));
}

/** The highest score of any rival against any other. It is unknown while some pair has not met. */
export function estimateHighestScore(matchups: readonly Matchup[], unit: Unit): Estimate {
  const scores = matchups.flatMap(({ score }) => [score, reverseScore(score, unit)]);
  const findHighest = (end: keyof Estimate): number | null =>
    scores.every((score) => score[end] !== null)
      ? scores.reduce((most, score) => Math.max(most, score[end]!), EVEN[unit])
      : null;
  return scores.length > 0
    ? { mean: findHighest('mean'), low: findHighest('low'), high: findHighest('high') }
    : withoutInterval(null);
}
