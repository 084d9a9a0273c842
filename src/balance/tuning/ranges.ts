// The values that tuned rules may take.
import { distinct, sumBy } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import type { TunedRule } from '../experiment/experiment.ts';
import type { Vector } from '../statistics/vector.ts';

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const widthOf = ({ low, high }: TunedRule): number => high - low;

export const snap = (value: number, { low, high, grain }: TunedRule): number =>
  clamp(tidy(Math.round(value / grain) * grain), low, high);

/** Today's values, or the nearest that the ranges allow. */
export const startOf = (rules: readonly TunedRule[]): Vector =>
  rules.map(({ today, low, high }) => clamp(today, low, high));

/** All the way back to today's value, half of it, a quarter and so on; and a grain to either side. */
export function waysBack(value: number, rule: TunedRule): number[] {
  const shifts = [-rule.grain, rule.grain];
  for (let shift = rule.today - value; Math.abs(shift) > rule.grain; shift /= 2) shifts.push(shift);
  return distinct(shifts.map((shift) => snap(value + shift, rule))).filter((other) => other !== value);
}

/** Moving one rule across its whole range makes 1. */
export const sizeOfMove = (rules: readonly TunedRule[], values: Vector): number =>
  sumBy([...rules.entries()], ([at, rule]) => ((values[at]! - rule.today) / widthOf(rule)) ** 2);
