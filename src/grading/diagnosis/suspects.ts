import { isInRange, tidy } from '../../core/numbers.ts';
import type { NumberRule, RuleValues } from '../../core/rule-table.ts';
import { wrongValuesOf } from '../cases/changes.ts';
import type { Problem } from '../cases/problem.ts';

const MOST_READINGS = 3;
const MOST_STEPS_A_SIDE = 2000;
const MOST_PROBED_A_SIDE = 400;

/** Every way to have one, two or three readings wrong, the fewest first. */
export function wrongReadingsOf({ table, rules }: Problem): RuleValues[] {
  let sets: RuleValues[] = [{}];
  for (const [key, rule] of table.rules) {
    if (rule.kind !== 'choice') continue;
    const open = sets.filter((set) => Object.keys(set).length < MOST_READINGS);
    const grown = wrongValuesOf(rule, rules[key]!).flatMap((value) =>
      open.map((set) => ({ ...set, [key]: value })),
    );
    sets = [...sets, ...grown];
  }
  return sets.slice(1).sort((a, b) => Object.keys(a).length - Object.keys(b).length);
}

/** A number of the rules, and what a student may have typed in its place. */
export interface SuspectNumber {
  readonly key: string;
  readonly right: number;
  /** A small whole number, such as a divisor. */
  readonly isCount: boolean;
  /** The values below the right one, and those above, each with the nearest first. */
  readonly sides: readonly (readonly number[])[];
  /** Round values, and slips of the sign or the decimal point. */
  readonly likely: ReadonlySet<number>;
  /** A few values of each side, ever farther apart. The farthest comes first. */
  readonly samples: readonly number[];
}

interface Scale {
  readonly span: number;
  readonly coarse: number;
  readonly fine: number;
}

export const isCount = (rule: NumberRule, value: number): boolean =>
  rule.kind === 'whole' && Math.abs(value) < 10;

function scaleOf(rule: NumberRule, value: number): Scale {
  if (isCount(rule, value)) return { span: 20, coarse: 1, fine: 1 };
  if (rule.kind === 'whole') return { span: 100, coarse: 5, fine: 1 };
  return value !== 0 && Math.abs(value) < 0.1
    ? { span: 0.2, coarse: 0.01, fine: 0.001 }
    : { span: 1, coarse: 0.05, fine: 0.01 };
}

function suspectOf(key: string, rule: NumberRule, right: number): SuspectNumber {
  const scale = scaleOf(rule, right);
  const span = Math.max(scale.span, 2 * Math.abs(right));
  const stretch = 10 ** Math.max(0, Math.ceil(Math.log10(span / scale.fine / MOST_STEPS_A_SIDE)));
  const multiplesOf = (step: number): number[] =>
    Array.from({ length: 2 * Math.round(span / step) + 1 }, (_, at) => {
      return (Math.round(right / step) - Math.round(span / step) + at) * step;
    });
  const nearestFirst = (values: number[]): number[] =>
    [...new Set(values.map(tidy))]
      .filter((value) => value !== right && isInRange(rule, value))
      .sort((a, b) => tidy(Math.abs(a - right) - Math.abs(b - right)) || a - b);

  const likely = nearestFirst([...multiplesOf(scale.coarse * stretch), -right, right * 10, right / 10]);
  const all = nearestFirst([
    ...likely,
    ...multiplesOf(scale.fine * stretch),
    ...wrongValuesOf(rule, right).map(Number),
  ]);
  const sides = [all.filter((value) => value < right), all.filter((value) => value > right)];
  const samples = sides
    .flatMap((side) =>
      side.filter((_, at) => Number.isInteger(Math.log2(at + 1) / 3) || at === side.length - 1),
    )
    .reverse();
  return { key, right, isCount: isCount(rule, right), sides, likely: new Set(likely), samples };
}

export const suspectNumbersOf = ({ table, rules }: Problem): SuspectNumber[] =>
  [...table.rules].flatMap(([key, rule]) =>
    rule.kind === 'choice' ? [] : suspectOf(key, rule, Number(rules[key])),
  );

/**
 * What probes try: the values below the right one and those above, the nearest first. The last ones may be a misplaced
 * point. A threshold that a program never applies fits both of the highest, so neither is named.
 */
export function valuesAround(rule: NumberRule, right: number): number[][] {
  const size = Math.abs(right);
  const step = rule.kind === 'whole' ? 1 : size < 0.1 ? 0.001 : 0.01;
  const length = isCount(rule, right)
    ? 12
    : Math.min(MOST_PROBED_A_SIDE, Math.max(100, Math.ceil((2 * size) / step)));
  return [-step, step].map((stride) => {
    const near = Array.from({ length }, (_, at) => right + stride * (at + 1));
    const far = [right / 10, 0, -right, right * 10, right * 100].filter(
      (value) => (value - near.at(-1)!) * stride > 0,
    );
    return [...near, ...far].map(tidy).filter((value) => isInRange(rule, value));
  });
}
