// How the reports write figures, what they call variants, rates and goals, and how they say what was played.
import { isDeepStrictEqual } from 'node:util';
import { distinct } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import type { Unit } from '../../core/sampler.ts';
import { counted, grouped, listed } from '../../core/wording.ts';
import { nameTunedVariant } from '../experiment/experiment.ts';
import { measureMargin, type Estimate } from '../statistics/intervals.ts';
import { compareWithBounds, type GoalResult } from './goals.ts';
import { hasTunedChanges, type ChangedSetting, type Measurements, type VariantResult } from './results.ts';

const UNKNOWN = '-';

const countDecimals = (unit: Unit): number => (unit === 'share' ? 1 : 2);
/** A share in percent, and a mean as it is. */
export const scale = (value: number, unit: Unit): number => (unit === 'share' ? 100 * value : value);

/** A margin is never rounded down to 0, which would claim an exact figure. */
export function formatMargin(estimate: Estimate, unit: Unit, digits = countDecimals(unit)): string {
  const margin = measureMargin(estimate);
  if (margin === null) return '';
  const least = margin > 0 ? 10 ** -digits : 0;
  return ` ±${Math.max(scale(margin, unit), least).toFixed(digits)}`;
}

export const formatNumber = (value: number, unit: Unit, digits = countDecimals(unit)): string =>
  scale(value, unit)
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '');

/** To three significant digits. */
export const formatPercent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** A bound, an aim or a precision that the user gave, with all its digits. */
export const formatGiven = (value: number, unit: Unit): string =>
  unit === 'share' ? `${tidy(100 * value)}%` : String(value);

/** `share of games won`, or `mean score`. */
export const formatRateMeaning = ({
  rateMeaning,
  rateUnit,
}: Pick<VariantResult, 'rateMeaning' | 'rateUnit'>): string =>
  `${rateUnit === 'share' ? 'share of' : 'mean'} ${rateMeaning}`;

/** What a gap between two rates is measured in. */
export const namePoints = (unit: Unit): string =>
  unit === 'share' ? 'percentage points' : 'points of score';

/** `54.9% ±0.2`, or `1.25 ±0.01`. */
export function formatFigure(estimate: Estimate | undefined, unit: Unit, digits?: number): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  const sign = unit === 'share' ? '%' : '';
  return `${formatNumber(estimate.mean, unit, digits)}${sign}${formatMargin(estimate, unit)}`;
}

/** The size of a gap, in percentage points for shares: `14.4 ±0.3`. */
export function formatPoints(estimate: Estimate | null | undefined, unit: Unit, digits?: number): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  return `${formatNumber(Math.abs(estimate.mean), unit, digits)}${formatMargin(estimate, unit)}`;
}

/** `+2.1 ±0.1`, in percentage points for a share. */
export function formatChange(estimate: Estimate | undefined, unit: Unit): string {
  if (!estimate || estimate.mean === null) return UNKNOWN;
  const size = formatNumber(Math.abs(estimate.mean), unit);
  const sign = Number(size) === 0 ? '' : estimate.mean > 0 ? '+' : '-';
  return `${sign}${size}${formatMargin(estimate, unit)}`;
}

/** Formats a goal's figure, with more digits if rounding would make a miss look equal to its bound. */
export function formatGoalFigure(goal: GoalResult, estimate: Estimate): string {
  const { mean } = estimate;
  if (mean === null) return UNKNOWN;
  const { unit, figure } = goal;
  const side = compareWithBounds(mean, goal);
  let digits = countDecimals(unit);
  while (side !== 'within' && formatNumber(mean, unit, digits) === formatNumber(goal[side]!, unit, digits))
    digits++;
  return figure === 'spread' ? formatPoints(estimate, unit, digits) : formatFigure(estimate, unit, digits);
}

/** `met`, or `MISSED by 12.6 points`. */
export function formatVerdict(goal: GoalResult): string {
  const { met, sure, drawn, unit, estimate } = goal;
  const doubt = sure ? '' : ', not sure';
  if (met) return `met${doubt}`;
  if (drawn !== undefined) return `MISSED: ${formatPercent(drawn)} drawn${doubt}`;
  if (estimate.mean === null) return 'MISSED: never counted';
  const gap = Math.abs(estimate.mean - goal[compareWithBounds(estimate.mean, goal) as 'min' | 'max']!);
  const size =
    Number(formatNumber(gap, unit)) > 0 ? formatNumber(gap, unit) : scale(gap, unit).toPrecision(1);
  return `MISSED by ${size}${unit === 'share' ? ' points' : ''}${doubt}`;
}

/** The baseline's label names at most this many rules, so that it stays short. */
const MOST_KEYS_IN_NAME = 2;

/** A value of a rule or an option, as a flag would take it. */
export function formatValue(value: unknown): string {
  if (value === null) return 'none';
  if (Array.isArray(value)) return value.map(formatValue).join(',');
  if (typeof value !== 'object') return (value as string | number | boolean).toString();
  return Object.entries(value)
    .map(([key, one]) => `${key}:${formatValue(one)}`)
    .join(' ');
}

/** The changes of a variant that the baseline does not share, and those of the baseline that it takes back. */
function listDepartures(variant: VariantResult, baseline: VariantResult): ChangedSetting[] {
  const hasChange = ({ changes }: VariantResult, change: ChangedSetting): boolean =>
    changes.some((other) => isDeepStrictEqual(other, change));
  const undone = baseline.changes.filter(({ key }) => variant.changes.every((other) => other.key !== key));
  return [
    ...variant.changes.filter((change) => !hasChange(baseline, change)),
    ...undone.map((change) => ({ ...change, value: change.default })),
  ];
}

/** The variants that the user asked to have compared with the baseline. */
export const listAlternatives = (variants: readonly VariantResult[]): VariantResult[] =>
  variants.filter(
    ({ kind, rateMeaning }) =>
      (kind === 'named' || kind === 'sweep') && rateMeaning === variants[0]!.rateMeaning,
  );

/** What sets the baseline apart from the variants that it is compared with, where that can be said in a few words. */
function labelBaseline({ variants }: Pick<Measurements, 'variants'>): string | undefined {
  const baseline = variants[0]!;
  const varied = listAlternatives(variants).flatMap((variant) => listDepartures(variant, baseline));
  const keys = distinct(varied.map(({ key }) => key));
  const values = keys.map((key) => {
    const own = baseline.changes.find((change) => change.key === key);
    return own ? own.value : varied.find((change) => change.key === key)!.default;
  });
  if (keys.length === 0 || keys.length > MOST_KEYS_IN_NAME || values.includes(null)) return undefined;
  return keys.map((key, at) => `${key}=${formatValue(values[at])}`).join(' ');
}

/** A variant's name in a table or a chart, such as `baseline (income=3)`. */
export function labelVariant(
  measurements: Pick<Measurements, 'variants'>,
  { name, kind }: VariantResult,
): string {
  const label = kind === 'baseline' ? labelBaseline(measurements) : undefined;
  return label === undefined ? name : `${name} (${label})`;
}

/** Opens a sentence about a variant, without the capital: `with the tuned rules`, or `in duels`. */
export function introduceVariant(measurements: Measurements, { name, kind, changes }: VariantResult): string {
  if (kind === 'tuned') {
    const untuned = measurements.variants.find((other) => nameTunedVariant(other.name) === name);
    const rules = hasTunedChanges(measurements) ? 'the tuned rules' : "today's values";
    return `${untuned?.kind === 'named' ? `in ${untuned.name}, ` : ''}with ${rules}`;
  }
  if (kind !== 'baseline') return `${kind === 'sweep' ? 'with' : 'in'} ${name}`;
  return `with ${labelBaseline(measurements) ?? (changes.length === 0 ? 'the standard rules' : 'the rules as set')}`;
}

/** The label that all these variants give a rate, or else the rate's name. */
export function labelRate(variants: readonly VariantResult[], rate: string): string {
  const labels = distinct(
    variants.flatMap(({ labels: own }) => (Object.hasOwn(own, rate) ? own[rate]! : [])),
  );
  return labels.length === 1 ? labels[0]! : rate;
}

/** `raises seat 1 by 2.4 ±0.2 points`. */
export function describeMovement(variant: VariantResult, rate: string, change: Estimate): string {
  const subject = variant.spread ? labelRate([variant], rate) : `the ${formatRateMeaning(variant)}`;
  return `${change.mean! > 0 ? 'raises' : 'lowers'} ${subject} by ${formatPoints(change, variant.rateUnit)} points`;
}

export const describeFreshGames = (tuned: VariantResult | undefined): string =>
  !tuned || tuned.exact ? '' : `, on ${counted(tuned.games, 'game')} that the search never saw`;

/** `the spread in duels`. */
export const describeGoalFigure = (
  { variants }: Measurements,
  { label, variant }: Pick<GoalResult, 'label' | 'variant'>,
): string => (variant === variants[0]!.name ? label : `${label} in ${variant}`);

/** `at most 2 points`. */
export function describeBounds({ figure, unit, min, max }: GoalResult): string {
  const formatBound = (bound: number): string =>
    figure === 'spread' ? counted(tidy(scale(bound, unit)), 'point') : formatGiven(bound, unit);
  return listed(
    [
      ...(min === null ? [] : [`at least ${formatBound(min)}`]),
      ...(max === null ? [] : [`at most ${formatBound(max)}`]),
    ],
    'and',
  );
}

/** `the spread is 14.6 ±0.4, and should be at most 2 points`. */
export function describeMiss(measurements: Measurements, goal: GoalResult): string {
  const figure = goal.estimate.mean === null ? 'counted in no game' : formatGoalFigure(goal, goal.estimate);
  const reason =
    goal.drawn === undefined
      ? `and should be ${describeBounds(goal)}`
      : 'but most games are drawn, and rivals are not even just because nobody wins';
  const pair = goal.rivals ? `, for ${goal.rivals.join(' against ')}` : '';
  return `${describeGoalFigure(measurements, goal)} is ${figure}${pair}, ${reason}`;
}

export function describeUnreproducible([first, ...rest]: readonly string[]): string {
  const others = rest.length > 0 ? `, and ${counted(rest.length, 'other bot')} varied too` : '';
  return `This run cannot be reproduced: ${first!}${others}.`;
}

const formatSettings = (changes: readonly ChangedSetting[]): string =>
  changes
    .map(
      ({ key, value, default: usual }) =>
        `${key}=${formatValue(value)}${usual === null ? '' : ` (default ${formatValue(usual)})`}`,
    )
    .join(', ');

function describeVariant(variant: VariantResult, baseline: VariantResult): string {
  const changes = listDepartures(variant, baseline);
  const setup = variant.rateMeaning === baseline.rateMeaning ? '' : ` That is ${variant.description}.`;
  return `Variant ${variant.name}: ${changes.length > 0 ? formatSettings(changes) : 'nothing differs'}.${setup}`;
}

function describeSize({ seed, variants }: Measurements): string {
  const sampled = variants.filter(({ exact }) => !exact);
  const exact = variants
    .filter((variant) => variant.exact && variant.kind === 'named')
    .map(({ name }) => name);
  if (sampled.length === 0)
    return `${counted(variants[0]!.games, 'game')}. Nothing is random, so every figure is exact.`;
  const each = sampled.length > 1 ? ` for each of ${grouped(sampled.length)} variants` : '';
  const rest =
    sampled.length < variants.length
      ? ` Nothing is random in ${listed(exact, 'or') || 'the baseline'}, so a figure without one is exact.`
      : '';
  return `${counted(sampled[0]!.games, 'game')}${each}, seed ${seed}. Each ± spans a 95% interval.${rest}`;
}

/** Says what was played, in a few lines. A sweep's points get no line, since their names tell their settings. */
export function describePlayed(title: string, measurements: Measurements): string[] {
  const [baseline, ...others] = measurements.variants as [VariantResult, ...VariantResult[]];
  const { changes, description } = baseline;
  return [
    `Played: ${title}, ${description}.`,
    changes.length > 0 ? `Changed: ${formatSettings(changes)}.` : 'Every rule and option is at its default.',
    ...others.filter(({ kind }) => kind === 'named').map((variant) => describeVariant(variant, baseline)),
    describeSize(measurements),
  ];
}

/** What else a reader must know to trust the figures. */
export function listCaveats({ variants, precision, tuning, strengths }: Measurements): string[] {
  const notes = [];
  const { rateUnit } = variants[0]!;
  if (variants.slice(strengths ? 0 : 1).some(({ seed }) => seed !== undefined))
    notes.push(
      'Your bots were dealt no game twice, since they could remember it. If they remember nothing, --paired gives narrower intervals.',
    );
  if (precision?.met)
    notes.push(
      `Every rate and difference is within the ±${formatGiven(precision.asked, rateUnit)} asked for.`,
    );
  else if (precision) {
    const games = counted(variants.find(({ exact }) => !exact)!.games, 'game');
    const [reached, asked] = [Number(precision.reached.toPrecision(3)), precision.asked].map((margin) =>
      formatGiven(margin, rateUnit),
    );
    notes.push(
      `The cap of ${games} came first: the widest interval is ±${reached!}, not the ±${asked!} asked for.`,
    );
  }
  for (const { key, from, to, low, high } of tuning?.rules ?? []) {
    if (to !== from && (to === low || to === high))
      notes.push(`${key} is at an end of its range, so a wider range may do better.`);
  }
  return notes;
}
