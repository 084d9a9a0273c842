// What the reports call the variants, the rates, their changes and the goals.
import { isDeepStrictEqual } from 'node:util';
import { distinct } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import { counted, listed } from '../../core/wording.ts';
import { tunedName } from '../experiment/experiment.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { givenPercent, pointsText } from './figures.ts';
import { rateOfGoal, type GoalResult } from './goals.ts';
import type { Change, Measurements, VariantResult } from './results.ts';

/** More would make a name that is no longer one. */
const MOST_KEYS_IN_NAME = 2;
const MOST_NAMED = 3;

/** `a, b, c and 7 more`. */
export const fewOf = (names: readonly string[]): string =>
  listed(
    names.length > MOST_NAMED + 1
      ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`]
      : names,
    'and',
  );

/** A value of a rule or an option, as a flag would take it. */
export function valueText(value: unknown): string {
  if (value === null) return 'none';
  if (Array.isArray(value)) return value.map(valueText).join(',');
  if (typeof value !== 'object') return (value as string | number | boolean).toString();
  return Object.entries(value)
    .map(([key, one]) => `${key}:${valueText(one)}`)
    .join(' ');
}

/** The changes of a variant that the baseline does not share, and those of the baseline that it takes back. */
export function departuresOf(variant: VariantResult, baseline: VariantResult): Change[] {
  const isIn = ({ changes }: VariantResult, change: Change): boolean =>
    changes.some((other) => isDeepStrictEqual(other, change));
  const undone = baseline.changes.filter(({ key }) => variant.changes.every((other) => other.key !== key));
  return [
    ...variant.changes.filter((change) => !isIn(baseline, change)),
    ...undone.map((change) => ({ ...change, value: change.default })),
  ];
}

/** The variants that the user asked to have compared with the baseline. */
export const alternativesIn = (variants: readonly VariantResult[]): VariantResult[] =>
  variants.filter(
    ({ kind, rateMeaning }) =>
      (kind === 'named' || kind === 'sweep') && rateMeaning === variants[0]!.rateMeaning,
  );

/** What sets the baseline apart from the variants that it is compared with, where that can be said in a few words. */
function baselineLabel({ variants }: Pick<Measurements, 'variants'>): string | undefined {
  const baseline = variants[0]!;
  const varied = alternativesIn(variants).flatMap((variant) => departuresOf(variant, baseline));
  const keys = distinct(varied.map(({ key }) => key));
  const values = keys.map((key) => {
    const own = baseline.changes.find((change) => change.key === key);
    return own ? own.value : varied.find((change) => change.key === key)!.default;
  });
  if (keys.length === 0 || keys.length > MOST_KEYS_IN_NAME || values.includes(null)) return undefined;
  return keys.map((key, at) => `${key}=${valueText(values[at])}`).join(' ');
}

/** For a table or a chart. */
export function variantLabel(
  measurements: Pick<Measurements, 'variants'>,
  { name, kind }: VariantResult,
): string {
  const label = kind === 'baseline' ? baselineLabel(measurements) : undefined;
  return label === undefined ? name : `${name} (${label})`;
}

/** For a sentence: `With ...` or `In ...`, without its capital. */
export function whereOf(measurements: Measurements, { name, kind, changes }: VariantResult): string {
  if (kind === 'tuned') {
    const untuned = measurements.variants.find((other) => tunedName(other.name) === name);
    return `${untuned?.kind === 'named' ? `in ${untuned.name}, ` : ''}with the tuned rules`;
  }
  if (kind !== 'baseline') return `${kind === 'sweep' ? 'with' : 'in'} ${name}`;
  return `with ${baselineLabel(measurements) ?? (changes.length === 0 ? 'the standard rules' : 'the rules as set')}`;
}

/** What all these variants call a rate, or else its name. */
export function rateLabel(variants: readonly VariantResult[], rate: string): string {
  const labels = distinct(
    variants.flatMap(({ labels: own }) => (Object.hasOwn(own, rate) ? own[rate]! : [])),
  );
  return labels.length === 1 ? labels[0]! : rate;
}

/** `raises knight by 2.4 ±0.2 points`. */
export function movement(variant: VariantResult, rate: string, change: Estimate): string {
  const subject = variant.spread ? rateLabel([variant], rate) : `the share of ${variant.rateMeaning}`;
  return `${change.mean! > 0 ? 'raises' : 'lowers'} ${subject} by ${pointsText(change)} points`;
}

export const onFreshGames = (tuned: VariantResult | undefined): string =>
  !tuned || tuned.exact ? '' : `, on ${counted(tuned.games, 'game')} that the search never saw`;

/** `the spread in duels`. */
export function subjectOf({ variants }: Measurements, goal: GoalResult): string {
  const rate = rateOfGoal(goal);
  const own = variants.filter(({ name }) => name === goal.variant);
  const figure = goal.figure === 'spread' ? 'the spread' : goal.figure;
  const subject = rate === undefined ? figure : `the rate of ${rateLabel(own, rate)}`;
  return own[0]!.kind === 'baseline' ? subject : `${subject} in ${goal.variant}`;
}

/** `at most 2 points`. */
export function boundsOf({ figure, unit, min, max }: GoalResult): string {
  const textOf = (bound: number): string =>
    unit === 'mean'
      ? String(bound)
      : figure === 'spread'
        ? counted(tidy(100 * bound), 'point')
        : givenPercent(bound);
  return listed(
    [
      ...(min === null ? [] : [`at least ${textOf(min)}`]),
      ...(max === null ? [] : [`at most ${textOf(max)}`]),
    ],
    'and',
  );
}
