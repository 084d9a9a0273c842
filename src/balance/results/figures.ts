import { tidy } from '../../core/numbers.ts';
import type { MeasureName } from '../../core/sampler.ts';
import { marginOf, type Estimate } from '../statistics/intervals.ts';
import { sideOf, type GoalResult } from './goals.ts';

type Unit = MeasureName['unit'];

const UNKNOWN = '-';

const digitsOf = (unit: Unit): number => (unit === 'share' ? 1 : 2);
const scaled = (value: number, unit: Unit): number => (unit === 'share' ? 100 * value : value);

/** A margin is never rounded down to 0, which would claim an exact figure. */
function marginText(estimate: Estimate, unit: Unit): string {
  const margin = marginOf(estimate);
  if (margin === null) return '';
  const least = margin > 0 ? 10 ** -digitsOf(unit) : 0;
  return ` ±${Math.max(scaled(margin, unit), least).toFixed(digitsOf(unit))}`;
}

const numberText = (value: number, unit: Unit, digits = digitsOf(unit)): string =>
  scaled(value, unit).toFixed(digits);

/** To three figures. */
export const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** A share that the user gave, with all its digits. */
export const givenPercent = (share: number): string => `${tidy(100 * share)}%`;

/** `54.9% ±0.2`, or `1.25 ±0.01`. */
export function figureText(estimate: Estimate | undefined, unit: Unit = 'share', digits?: number): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  const sign = unit === 'share' ? '%' : '';
  return `${numberText(estimate.mean, unit, digits)}${sign}${marginText(estimate, unit)}`;
}

/** A gap between two shares, in percentage points: `14.4 ±0.3`. */
export function pointsText(estimate: Estimate | null | undefined, digits?: number): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  return `${numberText(Math.abs(estimate.mean), 'share', digits)}${marginText(estimate, 'share')}`;
}

/** `+2.1 ±0.1`, in percentage points for a share. */
export function changeText(estimate: Estimate | undefined, unit: Unit = 'share'): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  const size = numberText(Math.abs(estimate.mean), unit);
  const sign = Number(size) === 0 ? '' : estimate.mean > 0 ? '+' : '-';
  return `${sign}${size}${marginText(estimate, unit)}`;
}

/** A goal's figure, as the other tables show it, but with more digits where rounding would put a miss on its bound. */
export function goalText(goal: GoalResult, estimate: Estimate): string {
  const { mean } = estimate;
  if (mean === null) return UNKNOWN;
  const { unit, figure } = goal;
  const side = sideOf(mean, goal);
  let digits = digitsOf(unit);
  while (side !== 'within' && numberText(mean, unit, digits) === numberText(goal[side]!, unit, digits))
    digits++;
  return figure === 'spread' ? pointsText(estimate, digits) : figureText(estimate, unit, digits);
}
