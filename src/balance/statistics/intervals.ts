import { probit } from 'simple-statistics';

/** A figure and its 95% interval. */
export interface Estimate {
  /** Null when no game had anything to count. */
  readonly mean: number | null;
  /** Both ends are null for an exact figure, and where too few games leave the error unknown. */
  readonly low: number | null;
  readonly high: number | null;
}

const ALPHA = 0.05;

export const withoutInterval = (mean: number | null): Estimate => ({ mean, low: null, high: null });

export const clampInterval = ({ mean, low, high }: Estimate, least: number, most: number): Estimate => ({
  mean,
  low: low === null ? null : Math.max(low, least),
  high: high === null ? null : Math.min(high, most),
});

export const negate = ({ mean, low, high }: Estimate): Estimate => ({
  mean: mean && -mean,
  low: high && -high,
  high: low && -low,
});

export const shift = ({ mean, low, high }: Estimate, by: number): Estimate => ({
  mean: mean === null ? null : mean + by,
  low: low === null ? null : low + by,
  high: high === null ? null : high + by,
});

/** The longer side of an interval, or null without one. */
export const measureMargin = ({ mean, low, high }: Estimate): number | null =>
  mean === null || low === null || high === null ? null : Math.max(mean - low, high - mean);

export const excludesZero = ({ low, high }: Estimate): boolean =>
  low !== null && high !== null && (low > 0 || high < 0);

/** Whether chance alone would not explain a difference. */
export const isClear = (change: Estimate, exact: boolean): boolean =>
  exact ? Boolean(change.mean) : excludesZero(change);

/** Student's t: in closed form for one and two degrees of freedom, and then by the Cornish-Fisher series. */
export function studentQuantile(p: number, freedom: number): number {
  if (freedom === 1) return Math.tan(Math.PI * (p - 0.5));
  if (freedom === 2) return (2 * p - 1) / Math.sqrt(2 * p * (1 - p));
  const z = probit(p);
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92_160,
  ];
  return terms.reduceRight((sum, term) => term + sum / freedom);
}

/** How many standard errors an interval spans on each side, so that all of `together` intervals hold at once. */
const countStandardErrors = (games: number, together = 1): number =>
  studentQuantile(1 - ALPHA / 2 / together, games - 1) * Math.sqrt(games / (games - 1));

export function studentInterval(mean: number, variance: number, games: number, together = 1): Estimate {
  if (games < 2) return withoutInterval(mean);
  const margin = countStandardErrors(games, together) * Math.sqrt(variance);
  return { mean, low: mean - margin, high: mean + margin };
}

export const Z = 1.959963984540054;

/** How many standard deviations an interval spans on each side, so that all of `together` intervals hold at once. */
const countDeviations = (together: number): number => (together === 1 ? Z : probit(1 - ALPHA / 2 / together));

/** Widens a finished interval, so that all of `together` such intervals hold at once. */
export function widenForMany(estimate: Estimate, together: number): Estimate {
  const { mean, low, high } = estimate;
  if (mean === null || low === null || high === null) return estimate;
  const factor = countDeviations(together) / Z;
  return { mean, low: mean - factor * (mean - low), high: mean + factor * (high - mean) };
}

/** Wilson's interval for independent trials. It stays within 0 and 1, and has a width even at a share of 0 or 1. */
export function wilsonInterval(share: number, trials: number, together = 1): Estimate {
  const weight = countDeviations(together) ** 2 / trials;
  const centre = (share + weight / 2) / (1 + weight);
  const margin = Math.sqrt(weight * share * (1 - share) + (weight * weight) / 4) / (1 + weight);
  return {
    mean: share,
    low: share === 0 ? 0 : centre - margin,
    high: share === 1 ? 1 : centre + margin,
  };
}

/** The margin that a share's games would give if it were `other`. A share near 0 or 1 has a far narrower one. */
export function forecastMargin({ mean, low, high }: Estimate, other: number): number | null {
  if (mean === null || low === null || high === null) return null;
  // Both ends of Wilson's interval solve (mean - end)² = weight × end × (1 - end).
  const end = mean > 0.5 ? low : high;
  const weight = (mean - end) ** 2 / (end * (1 - end));
  return Math.sqrt(weight * other * (1 - other));
}

/** Leaves room for as large a share of other games as could have gone unseen, each of which is off by `step`. */
export function allowForUnseen(estimate: Estimate, games: number, step: number): Estimate {
  const { mean, low, high } = estimate;
  if (mean === null || low === null || high === null) return estimate;
  const margin = step * wilsonInterval(0, games).high!;
  return { mean, low: Math.min(low, mean - margin), high: Math.max(high, mean + margin) };
}

/** Games that all came out alike do not show that every game would. Another may be off by a win, a move or a point. */
export const widenIfAlike = (estimate: Estimate, games: number): Estimate =>
  estimate.low === estimate.high ? allowForUnseen(estimate, games, 1) : estimate;

/** The interval of a mean of differences, one from each game. */
export function changeInterval(mean: number, variance: number, games: number, together: number): Estimate {
  // A few games may all differ alike by chance, so assume as much variance as one opposite game would give.
  const least = ((2 * mean) / games) ** 2;
  return widenIfAlike(studentInterval(mean, Math.max(variance, least), games, together), games);
}

/**
 * The interval of a share with several trials in each game: Wilson's, for Korn and Graubard's effective number of
 * trials. That is as many trials as would give this variance, or fewer if there are few games.
 */
export function clusteredInterval(share: number, variance: number, games: number, together = 1): Estimate {
  const scatter = share * (1 - share);
  const isKnown = games > 1 && variance > 0 && scatter > 0;
  const discount = (): number => (countDeviations(together) / countStandardErrors(games, together)) ** 2;
  return wilsonInterval(share, isKnown ? (scatter / variance) * discount() : games, together);
}

/** Whether two intervals overlap. A figure without an interval counts as a point. */
export const overlap = (one: Estimate, other: Estimate): boolean =>
  (one.low ?? one.mean ?? -Infinity) <= (other.high ?? other.mean ?? Infinity) &&
  (other.low ?? other.mean ?? -Infinity) <= (one.high ?? one.mean ?? Infinity);

/** Keeps the changes that are not clearly smaller than the first. `items` are sorted, largest change first. */
export function keepLargest<Item>(items: readonly Item[], toChange: (item: Item) => Estimate): Item[] {
  const toAbsolute = (item: Item): Estimate => {
    const change = toChange(item);
    return change.mean! < 0 ? negate(change) : change;
  };
  return items.filter((item) => overlap(toAbsolute(item), toAbsolute(items[0]!)));
}
