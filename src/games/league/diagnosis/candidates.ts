import type { Options } from '../../../core/game-input.ts';
import { isInRange, listNearbyValues, tidy } from '../../../core/numbers.ts';
import type { NumberRule, RuleValue } from '../../../core/rule-table.ts';
import { usesRule, type LeagueReference } from '../assignment/reference.ts';

/** A number with more steps than this on one side is tried in steps ten times as large, or larger still. */
const MOST_STEPS_A_SIDE = 2000;
const MOST_IN_SHORT_SIDE = 400;
/** A suite is built to notice a fraction that is off by this much, so such values are always tried. */
const FRACTION_NUDGE = 0.05;

/** One key of the rule table, with the value that a program seems to use for it. */
export interface RuleChange {
  readonly key: string;
  readonly value: RuleValue;
}

/** The values that a student may have typed in place of one number of the rules. */
export interface NumberCandidates {
  readonly key: string;
  readonly right: number;
  /** True for a whole number below 10, such as a divisor. */
  readonly isCount: boolean;
  /** The values below the right one, and those above. Each side has the nearest first. */
  readonly sides: readonly [below: readonly number[], above: readonly number[]];
  /** Round values, and slips of the sign or the decimal point. */
  readonly likely: ReadonlySet<number>;
  /** A few values of each side, ever farther apart. The farthest comes first. */
  readonly samples: readonly number[];
  /**
   * Shorter `sides`, for probes, on which a value costs more to try: the nearest values, and then a few far ones. A
   * threshold that a program never applies fits both of the two highest, so that neither is named.
   */
  readonly shortSides: readonly (readonly number[])[];
}

/** How far from the right value to go, and in what steps for the likely values and for the others. */
interface Scale {
  readonly span: number;
  readonly coarse: number;
  readonly fine: number;
}

const isCount = (rule: NumberRule, right: number): boolean => rule.kind === 'whole' && Math.abs(right) < 10;

function chooseScale(rule: NumberRule, right: number): Scale {
  if (isCount(rule, right)) return { span: 20, coarse: 1, fine: 1 };
  if (rule.kind === 'whole') return { span: 100, coarse: 5, fine: 1 };
  return right !== 0 && Math.abs(right) < 0.1
    ? { span: 0.2, coarse: 0.01, fine: 0.001 }
    : { span: 1, coarse: 0.05, fine: 0.01 };
}

function buildCandidates(key: string, rule: NumberRule, right: number): NumberCandidates {
  const scale = chooseScale(rule, right);
  const span = Math.max(scale.span, 2 * Math.abs(right));
  const stretch = 10 ** Math.max(0, Math.ceil(Math.log10(span / scale.fine / MOST_STEPS_A_SIDE)));
  const listMultiples = (step: number): number[] =>
    Array.from({ length: 2 * Math.round(span / step) + 1 }, (_, at) => {
      return (Math.round(right / step) - Math.round(span / step) + at) * step;
    });
  const sortNearestFirst = (values: number[]): number[] =>
    [...new Set(values.map(tidy))]
      .filter((value) => value !== right && isInRange(rule, value))
      .sort((a, b) => tidy(Math.abs(a - right) - Math.abs(b - right)) || a - b);

  const likely = sortNearestFirst([...listMultiples(scale.coarse * stretch), -right, right * 10, right / 10]);
  const all = sortNearestFirst([
    ...likely,
    ...listMultiples(scale.fine * stretch),
    ...listNearbyValues(rule, right, FRACTION_NUDGE),
  ]);
  const sides = [all.filter((value) => value < right), all.filter((value) => value > right)] as const;
  const samples = sides
    .flatMap((side) =>
      side.filter((_, at) => Number.isInteger(Math.log2(at + 1) / 3) || at === side.length - 1),
    )
    .reverse();
  const far = sortNearestFirst([right / 10, 0, -right, right * 10, right * 100]);
  const shortSides = sides.map((side, isAbove) =>
    sortNearestFirst([
      ...side.slice(0, MOST_IN_SHORT_SIDE),
      ...far.filter((value) => Number(value > right) === isAbove),
    ]),
  );
  return { key, right, isCount: isCount(rule, right), sides, likely: new Set(likely), samples, shortSides };
}

/** The wrong values that diagnosis tries for some keys of the rule table, for probes and for outputs alike. */
export interface Candidates {
  /** Every wrong choice of every reading. */
  readonly readings: readonly RuleChange[];
  readonly numbers: readonly NumberCandidates[];
}

/** Lists the candidates for every key that the course's stage uses. */
export function listCandidates(reference: LeagueReference, options: Options): Candidates {
  const rules = reference.listRules().filter(({ key }) => usesRule(key, options));
  return {
    readings: rules.flatMap(({ key, rule, right }) =>
      rule.kind === 'choice'
        ? rule.choices.filter((value) => value !== right).map((value) => ({ key, value }))
        : [],
    ),
    numbers: rules.flatMap(({ key, rule, right }) =>
      rule.kind === 'choice' ? [] : buildCandidates(key, rule, Number(right)),
    ),
  };
}

export const keepKeys = ({ readings, numbers }: Candidates, keys: ReadonlySet<string>): Candidates => ({
  readings: readings.filter(({ key }) => keys.has(key)),
  numbers: numbers.filter(({ key }) => keys.has(key)),
});
