import { capitalised, counted, listed } from '../../core/wording.ts';
import type { Spread } from '../statistics/estimates.ts';
import { excludesZero, type Estimate } from '../statistics/intervals.ts';
import { figureText, percent, pointsText } from './figures.ts';
import {
  evenestOf,
  gapOf,
  largestDifference,
  sizeOfChange,
  type Measurements,
  type Results,
  type Sensitivity,
  type TuningResult,
  type VariantResult,
} from './results.ts';
import { withStrengths } from './strength.ts';

/** Whether chance alone would not explain a difference. */
const isClear = (change: Estimate, exact: boolean): boolean =>
  exact ? sizeOfChange(change) > 0 : excludesZero(change);

const movement = (rate: string, change: Estimate): string =>
  `${change.mean! > 0 ? 'raises' : 'lowers'} ${rate} by ${pointsText(change)} points`;

const rateOf = ({ rates }: VariantResult, name: string): string => figureText(rates[name]);

function rivalry({ rateMeaning, exact }: Measurements, baseline: VariantResult, spread: Spread): string {
  const [highest, lowest] = [spread.ranking[0]!, spread.ranking.at(-1)!];
  const [top, bottom] = [rateOf(baseline, highest), rateOf(baseline, lowest)];
  if (!isClear(spread, exact)) {
    const opening = exact
      ? 'no side is ahead'
      : `no side is clearly ahead after ${counted(baseline.games, 'game')}`;
    return `${opening}: the share of ${rateMeaning} is ${top} for ${highest} and ${bottom} for ${lowest}`;
  }
  const gap = `${pointsText(spread)} points`;
  return isClear(spread.lead, exact)
    ? `the strongest is ${highest}, with ${top} of ${rateMeaning}: ${gap} ahead of ${lowest}`
    : `no one side is clearly the strongest, but ${highest}, with ${top} of ${rateMeaning}, is ${gap} ahead of ${lowest}`;
}

/** How the baseline stands, as a sentence without its capital. */
function standing(measurements: Measurements): string {
  const baseline = measurements.variants[0]!;
  const { spread, rates } = baseline;
  const others = Object.keys(rates)
    .filter((name) => !spread?.ranking.includes(name) && rates[name]!.mean)
    .map((name) => `${rateOf(baseline, name)} for ${name}`);
  if (spread)
    return `${rivalry(measurements, baseline, spread)}.${others.length > 1 ? ` The other rates are ${listed(others, 'and')}.` : ''}`;
  const [first = ''] = Object.keys(rates);
  return `the share of ${measurements.rateMeaning} is ${rateOf(baseline, first)} for ${first}.`;
}

function comparison({ variants, exact }: Measurements): string | undefined {
  const others = variants.filter(({ kind }) => kind === 'named' || kind === 'sweep');
  if (others.length === 0) return undefined;
  const [largest] = others
    .flatMap((variant) => {
      const [rate, change] = largestDifference(variant) ?? [];
      return rate !== undefined && change && isClear(change, exact) ? [{ variant, rate, change }] : [];
    })
    .sort((a, b) => sizeOfChange(b.change) - sizeOfChange(a.change));
  if (!largest) return 'No variant clearly moves any rate.';
  const effect = `${largest.variant.name}, which ${movement(largest.rate, largest.change)}`;
  const evenest = evenestOf(others);
  const { spread } = variants[0]!;
  // Where the baseline may be even already, the smallest spread is only the luckiest.
  return others.length > 1 && spread && isClear(spread, exact) && gapOf(evenest) < gapOf(variants[0]!)
    ? `The most even variant is ${evenest.name}, with a spread of ${pointsText(evenest.spread)} points.`
    : `The largest change comes from ${effect}.`;
}

function influence([first]: readonly Sensitivity[], exact: boolean): string {
  if (!first?.rate || !isClear(first, exact)) return 'No small change to these rules clearly moves any rate.';
  const { key, from, to, rate } = first;
  return `Of these rules, ${key} matters most: going from ${from} to ${to} ${movement(rate, first)}.`;
}

/** Whether the baseline clearly missed the goal, and the tuned rules came nearer to it. */
function isGain(baseline: VariantResult, tuned: VariantResult, aims: readonly [string, number][]): boolean {
  if (aims.length === 0)
    return baseline.spread !== null && excludesZero(baseline.spread) && gapOf(tuned) < gapOf(baseline);
  const errorOf = ({ rates }: VariantResult): number =>
    aims.reduce((sum, [name, aim]) => sum + ((rates[name]?.mean ?? 0) - aim) ** 2, 0);
  const misses = ([name, aim]: [string, number]): boolean =>
    aim < (baseline.rates[name]?.low ?? 0) || aim > (baseline.rates[name]?.high ?? 1);
  return aims.some(misses) && errorOf(tuned) < errorOf(baseline);
}

/** Rivals also come closer when fewer games are won at all, which a designer would want to hear. */
function sideEffect({ spread, differences }: VariantResult, aims: TuningResult['aims']): string {
  const [largest] = Object.entries(differences)
    .filter(
      ([name, change]) =>
        !spread?.ranking.includes(name) && !Object.hasOwn(aims, name) && excludesZero(change),
    )
    .sort(([, a], [, b]) => sizeOfChange(b) - sizeOfChange(a));
  return largest ? ` It also ${movement(...largest)}.` : '';
}

function tuningOutcome({ variants }: Measurements, { rules, aims }: TuningResult): string {
  const [baseline, tuned] = variants as [VariantResult, VariantResult];
  const changes = rules.filter(({ from, to }) => from !== to).map(({ key, to }) => `${key}=${to}`);
  if (changes.length === 0) return "Tuning found nothing better than today's values in these ranges.";
  const effects = Object.entries(aims).map(
    ([name, aim]) =>
      `${name} goes from ${rateOf(baseline, name)} to ${rateOf(tuned, name)} (the aim was ${percent(aim)})`,
  );
  const effect =
    effects.length > 0
      ? listed(effects, 'and')
      : `the spread goes from ${pointsText(baseline.spread)} to ${pointsText(tuned.spread)} points`;
  const caveat = isGain(baseline, tuned, Object.entries(aims))
    ? ''
    : " That is no clear gain, so keep today's values.";
  return `With ${listed(changes, 'and')}, ${effect}, on ${counted(tuned.games, 'game')} that the search never saw.${sideEffect(tuned, aims)}${caveat}`;
}

/** The answer to what the experiment asked, and then how the baseline stands. */
export function findingOf(measurements: Measurements): string {
  const { tuning, sensitivity, exact } = measurements;
  if (tuning) return tuningOutcome(measurements, tuning);
  if (sensitivity) return influence(sensitivity, exact);
  const compared = comparison(measurements);
  const stand = standing(measurements);
  const rates = compared === undefined ? capitalised(stand) : `${compared} In the baseline, ${stand}`;
  return withStrengths(rates, measurements.variants);
}

export const withFinding = (measurements: Measurements): Results => ({
  finding: findingOf(measurements),
  ...measurements,
});
