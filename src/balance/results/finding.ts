import { distinct } from '../../core/lists.ts';
import { capitalised, counted, listed } from '../../core/wording.ts';
import type { Spread } from '../statistics/estimates.ts';
import { isClear, overlap, type Estimate } from '../statistics/intervals.ts';
import { figureText, percent, pointsText } from './figures.ts';
import { goalsFinding } from './goals-finding.ts';
import { alternativesIn, fewOf, movement, rateLabel, whereOf } from './naming.ts';
import { describeUnreproducible } from './reproducibility.ts';
import {
  largestDifference,
  mostEven,
  sizeOfChange,
  type Measurements,
  type Results,
  type Sensitivity,
  type VariantResult,
} from './results.ts';
import { strengthFinding } from './strength-finding.ts';
import { tuningFinding } from './tuning-finding.ts';

/** From this share of games on, draws and caps are told, since the rates then say less than they seem to. */
const MANY = 0.1;

/** Of some changes, the largest first: those that are not clearly smaller than that. */
function largestOf<Item>(items: readonly Item[], changeOf: (item: Item) => Estimate): Item[] {
  const sizeOf = (item: Item): Estimate => {
    const { mean, low, high } = changeOf(item);
    return mean! < 0 ? { mean: -mean!, low: high && -high, high: low && -low } : { mean, low, high };
  };
  return items.filter((item) => overlap(sizeOf(item), sizeOf(items[0]!)));
}

function rivalry(baseline: VariantResult, spread: Spread): string {
  const { rateMeaning, exact } = baseline;
  const ends = [spread.ranking[0]!, spread.ranking.at(-1)!];
  const [highest, lowest] = ends.map((name) => rateLabel([baseline], name));
  const [top, bottom] = ends.map((name) => figureText(baseline.rates[name]));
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

/** How a variant stands, as a sentence without its capital. */
function standing(variant: VariantResult): string {
  const { spread, rates, rateMeaning } = variant;
  const textOf = (name: string): string => `${figureText(rates[name])} for ${rateLabel([variant], name)}`;
  if (!spread) return `the share of ${rateMeaning} is ${textOf(Object.keys(rates)[0]!)}.`;
  const others = Object.keys(rates).filter((name) => !spread.ranking.includes(name) && rates[name]!.mean);
  return `${rivalry(variant, spread)}.${others.length > 1 ? ` The other rates are ${listed(others.map(textOf), 'and')}.` : ''}`;
}

/** The draws and capped games of the first variant that has many. After tuning, only the tuned ones count. */
function undecided(measurements: Measurements): string | undefined {
  const { variants, tuning } = measurements;
  const shareOf = ({ drawn, capped }: VariantResult): number => Math.max(drawn, capped);
  const judged = tuning ? variants.filter(({ kind }) => kind === 'tuned') : variants;
  const worst = judged.find((variant) => shareOf(variant) >= MANY);
  if (!worst) return undefined;
  const [first, ...rest] = [
    { share: worst.drawn, fate: 'are drawn' },
    { share: worst.capped, fate: 'reach the cap on their length' },
  ].filter(({ share }) => share >= MANY);
  const where = variants.length > 1 ? `${whereOf(measurements, worst)}, ` : '';
  const more = rest.map(({ share, fate }) => `, and ${percent(share)} ${fate}`).join('');
  return capitalised(`${where}${percent(first!.share)} of the games ${first!.fate}${more}.`);
}

function comparison({ variants }: Measurements): string | undefined {
  const baseline = variants[0]!;
  const others = alternativesIn(variants);
  if (others.length === 0) return undefined;
  const changes = others
    .flatMap((variant) => {
      const [rate, change] = largestDifference(variant) ?? [];
      return rate !== undefined && change && isClear(change, variant.exact)
        ? [{ variant, rate, change }]
        : [];
    })
    .sort((a, b) => sizeOfChange(b.change) - sizeOfChange(a.change));
  if (changes.length === 0) return 'No variant clearly moves any rate.';

  const evenest = mostEven([baseline, ...others]);
  if (others.length > 1 && baseline.spread && !evenest.includes(baseline)) {
    const [names, spread] = [evenest.map(({ name }) => name), `${pointsText(evenest[0]!.spread)} points`];
    return names.length === 1
      ? `The most even variant is ${names[0]!}, with a spread of ${spread}.`
      : `The most even variants are ${fewOf(names)}, which these games cannot tell apart; the smallest spread is ${spread}.`;
  }
  const largest = largestOf(changes, ({ change }) => change);
  const { variant, rate, change } = largest[0]!;
  return largest.length === 1
    ? `The largest change comes from ${variant.name}, which ${movement(variant, rate, change)}.`
    : `${fewOf(largest.map((one) => one.variant.name))} change a rate by about as much; ${variant.name} ${movement(variant, rate, change)}.`;
}

function influence({ variants, exact }: Measurements, ranking: readonly Sensitivity[]): string {
  const clear = ranking.filter((one) => one.rate !== null && isClear(one, exact));
  if (clear.length === 0) return 'No small change to these rules clearly moves any rate.';
  const [first, ...next] = largestOf(clear, (one) => one) as [Sensitivity, ...Sensitivity[]];
  const { key, from, to, rate } = first;
  const alike = distinct(next.map((one) => one.key)).filter((other) => other !== key);
  const effect = `from ${from} to ${to} ${movement(variants[0]!, rate!, first)}`;
  return alike.length === 0
    ? `Of these rules, ${key} matters most: going ${effect}.`
    : `Of these rules, ${fewOf([key, ...alike])} matter most, and about as much: taking ${key} ${effect}.`;
}

/** How the variants compare, and then how the baseline stands, and the first variant of each other setup. */
function overview(measurements: Measurements): (string | undefined)[] {
  const { variants } = measurements;
  const told = variants.filter(
    ({ rateMeaning }, at) => variants.findIndex((other) => other.rateMeaning === rateMeaning) === at,
  );
  const opening = (variant: VariantResult): string =>
    variants.length > 1 ? `${whereOf(measurements, variant)}, ` : '';
  return [
    comparison(measurements),
    ...told.map((variant) => capitalised(opening(variant) + standing(variant))),
  ];
}

function answers(measurements: Measurements): (string | undefined)[] {
  const { goals, tuning, sensitivity } = measurements;
  if (tuning) return goals ? [] : [tuningFinding(measurements, tuning)];
  return sensitivity ? [influence(measurements, sensitivity)] : overview(measurements);
}

/** The answer to what the experiment asked, after any warning that must colour it. */
export function findingOf(measurements: Measurements): string {
  const { goals, strengths, unreproducible } = measurements;
  return [
    unreproducible && describeUnreproducible(unreproducible),
    goals && goalsFinding(measurements, goals),
    undecided(measurements),
    strengths && strengthFinding(strengths),
    ...answers(measurements),
  ]
    .filter((sentence) => sentence !== undefined)
    .join(' ');
}

export const withFinding = (measurements: Measurements): Results => ({
  finding: findingOf(measurements),
  ...measurements,
});
