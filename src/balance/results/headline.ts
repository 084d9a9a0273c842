// The headline of an experiment: a few sentences that answer what was asked, and claim no more than the intervals show.
import { distinct } from '../../core/lists.ts';
import { capitalised, counted, listed } from '../../core/wording.ts';
import type { Spread } from '../statistics/estimates.ts';
import { excludesZero, isClear, overlap, withoutInterval, type Estimate } from '../statistics/intervals.ts';
import type { GoalResult } from './goals.ts';
import {
  findLargestDifference,
  findMostEven,
  measureChange,
  readSpread,
  type ComponentStrength,
  type Measurements,
  type Results,
  type Sensitivity,
  type TuningResult,
  type VariantResult,
} from './results.ts';
import {
  describeBounds,
  describeFreshGames,
  describeGoalFigure,
  describeMiss,
  describeMovement,
  describeUnreproducible,
  formatChange,
  formatFigure,
  formatGivenPercent,
  formatPercent,
  formatPoints,
  introduceVariant,
  labelRate,
  listAlternatives,
  listFew,
} from './wording.ts';

/** The headline mentions draws and capped games from this share on, since the rates then mean less. */
const NOTABLE_SHARE = 0.1;

/** Keeps the changes that are not clearly smaller than the first. `items` are sorted, largest change first. */
function keepLargest<Item>(items: readonly Item[], toChange: (item: Item) => Estimate): Item[] {
  const toAbsolute = (item: Item): Estimate => {
    const { mean, low, high } = toChange(item);
    return mean! < 0 ? { mean: -mean!, low: high && -high, high: low && -low } : { mean, low, high };
  };
  return items.filter((item) => overlap(toAbsolute(item), toAbsolute(items[0]!)));
}

function describeRivals(baseline: VariantResult, spread: Spread): string {
  const { rateMeaning, exact } = baseline;
  const ends = [spread.ranking[0]!, spread.ranking.at(-1)!];
  const [highest, lowest] = ends.map((name) => labelRate([baseline], name));
  const [top, bottom] = ends.map((name) => formatFigure(baseline.rates[name]));
  if (!isClear(spread, exact)) {
    const opening = exact
      ? 'no side is ahead'
      : `no side is clearly ahead after ${counted(baseline.games, 'game')}`;
    return `${opening}: the share of ${rateMeaning} is ${top} for ${highest} and ${bottom} for ${lowest}`;
  }
  const gap = `${formatPoints(spread)} points`;
  return isClear(spread.lead, exact)
    ? `the strongest is ${highest}, with ${top} of ${rateMeaning}: ${gap} ahead of ${lowest}`
    : `no one side is clearly the strongest, but ${highest}, with ${top} of ${rateMeaning}, is ${gap} ahead of ${lowest}`;
}

/** Describes a variant's rates, in a sentence without its capital. */
function describeRates(variant: VariantResult): string {
  const { spread, rates, rateMeaning } = variant;
  const describeRate = (name: string): string =>
    `${formatFigure(rates[name])} for ${labelRate([variant], name)}`;
  if (!spread) return `the share of ${rateMeaning} is ${describeRate(Object.keys(rates)[0]!)}.`;
  const others = Object.keys(rates).filter((name) => !spread.ranking.includes(name) && rates[name]!.mean);
  return `${describeRivals(variant, spread)}.${others.length > 1 ? ` The other rates are ${listed(others.map(describeRate), 'and')}.` : ''}`;
}

/** Describes the first variant with many drawn or capped games. After tuning, only tuned variants count. */
function describeUndecidedGames(measurements: Measurements): string | undefined {
  const { variants, tuning } = measurements;
  const measureUndecided = ({ drawn, capped }: VariantResult): number => Math.max(drawn, capped);
  const judged = tuning ? variants.filter(({ kind }) => kind === 'tuned') : variants;
  const worst = judged.find((variant) => measureUndecided(variant) >= NOTABLE_SHARE);
  if (!worst) return undefined;
  const [first, ...rest] = [
    { share: worst.drawn, fate: 'are drawn' },
    { share: worst.capped, fate: 'reach the cap on their length' },
  ].filter(({ share }) => share >= NOTABLE_SHARE);
  const where = variants.length > 1 ? `${introduceVariant(measurements, worst)}, ` : '';
  const more = rest.map(({ share, fate }) => `, and ${formatPercent(share)} ${fate}`).join('');
  return capitalised(`${where}${formatPercent(first!.share)} of the games ${first!.fate}${more}.`);
}

function describeAlternatives({ variants }: Measurements): string | undefined {
  const baseline = variants[0]!;
  const others = listAlternatives(variants);
  if (others.length === 0) return undefined;
  const changes = others
    .flatMap((variant) => {
      const [rate, change] = findLargestDifference(variant) ?? [];
      return rate !== undefined && change && isClear(change, variant.exact)
        ? [{ variant, rate, change }]
        : [];
    })
    .sort((a, b) => measureChange(b.change) - measureChange(a.change));
  if (changes.length === 0) return 'No variant clearly moves any rate.';

  const evenest = findMostEven([baseline, ...others]);
  if (others.length > 1 && baseline.spread && !evenest.includes(baseline)) {
    const [names, spread] = [evenest.map(({ name }) => name), `${formatPoints(evenest[0]!.spread)} points`];
    return names.length === 1
      ? `The most even variant is ${names[0]!}, with a spread of ${spread}.`
      : `The most even variants are ${listFew(names)}, which these games cannot tell apart; the smallest spread is ${spread}.`;
  }
  const largest = keepLargest(changes, ({ change }) => change);
  const { variant, rate, change } = largest[0]!;
  return largest.length === 1
    ? `The largest change comes from ${variant.name}, which ${describeMovement(variant, rate, change)}.`
    : `${listFew(largest.map((one) => one.variant.name))} change a rate by about as much; ${variant.name} ${describeMovement(variant, rate, change)}.`;
}

function describeSensitivity({ variants, exact }: Measurements, ranking: readonly Sensitivity[]): string {
  const clear = ranking.filter((one) => one.rate !== null && isClear(one, exact));
  if (clear.length === 0) return 'No small change to these rules clearly moves any rate.';
  const [first, ...next] = keepLargest(clear, (one) => one) as [Sensitivity, ...Sensitivity[]];
  const { key, from, to, rate } = first;
  const alike = distinct(next.map((one) => one.key)).filter((other) => other !== key);
  const effect = `from ${from} to ${to} ${describeMovement(variants[0]!, rate!, first)}`;
  return alike.length === 0
    ? `Of these rules, ${key} matters most: going ${effect}.`
    : `Of these rules, ${listFew([key, ...alike])} matter most, and about as much: taking ${key} ${effect}.`;
}

/** Compares the variants, and then describes the rates of the baseline and of the first variant of each other setup. */
function describeVariants(measurements: Measurements): (string | undefined)[] {
  const { variants } = measurements;
  const told = variants.filter(
    ({ rateMeaning }, at) => variants.findIndex((other) => other.rateMeaning === rateMeaning) === at,
  );
  const opening = (variant: VariantResult): string =>
    variants.length > 1 ? `${introduceVariant(measurements, variant)}, ` : '';
  return [
    describeAlternatives(measurements),
    ...told.map((variant) => capitalised(opening(variant) + describeRates(variant))),
  ];
}

function describeConflict(
  measurements: Measurements,
  goals: readonly GoalResult[],
  { conflict }: TuningResult,
): string {
  if (conflict.length === 0)
    return " The search's own games met every goal, so try more games or wider bounds.";
  const names = conflict.map(
    (at) => `${describeGoalFigure(measurements, goals[at]!)} (${describeBounds(goals[at]!)})`,
  );
  return names.length === 1
    ? ` The search found no values in these ranges that meet even the one goal for ${names[0]!}.`
    : ` These goals conflict, since the search found no values in these ranges that meet them together: ${listed(names, 'and')}.`;
}

function introduceTunedRules({ variants, tuning }: Measurements): string {
  if (!tuning) return '';
  const changed = tuning.rules.filter(({ from, to }) => from !== to);
  const fresh = describeFreshGames(variants.find(({ exact }) => !exact));
  return `with ${changed.length === 0 ? "today's values" : counted(changed.length, 'changed rule')}${fresh}, `;
}

function describeGoals(measurements: Measurements, goals: readonly GoalResult[]): string {
  const { tuning } = measurements;
  const missed = goals.filter(({ met }) => !met);
  const unsure = goals.filter(({ sure }) => !sure).map((goal) => describeGoalFigure(measurements, goal));
  const caveat = unsure.length > 0 ? ` The interval is too wide to be sure of ${listFew(unsure)}.` : '';
  const count =
    goals.length === 1
      ? 'the goal is'
      : missed.length === 0
        ? 'every goal is'
        : `${missed.length} of the ${goals.length} goals ${missed.length === 1 ? 'is' : 'are'}`;
  const opening = capitalised(`${introduceTunedRules(measurements)}${count}`);
  if (missed.length === 0) return `${opening} met.${caveat}`;
  const example = `${missed.length > 1 ? ' for one,' : ''} ${describeMiss(measurements, missed[0]!)}`;
  return `${opening} missed:${example}.${caveat}${tuning ? describeConflict(measurements, goals, tuning) : ''}`;
}

/** Names the first of a ranking, with the components whose intervals overlap its own. */
function describeRankingEnd(ranked: readonly ComponentStrength[], end: string): string {
  const { name, effect } = ranked[0]!;
  const alike = ranked.filter((other) => overlap(other.effect, effect)).map((other) => other.name);
  return alike.length === 1
    ? `A side's rate gains ${end} from ${name}: ${formatChange(effect)} points.`
    : `A side's rate gains ${end} from one of ${listFew(alike)}, which these games cannot tell apart; ${name} is at ${formatChange(effect)} points.`;
}

export function describeStrengths(strengths: readonly ComponentStrength[]): string {
  const used = strengths.filter((one) => one.used > 0);
  const unused = strengths.filter((one) => one.used === 0).map(({ name }) => name);
  const ends = used.some(({ effect }) => excludesZero(effect))
    ? [
        describeRankingEnd(used, 'most'),
        ...(used.length > 1 ? [describeRankingEnd(used.toReversed(), 'least')] : []),
      ]
    : ["Nothing has a clear effect on a side's rate in these games."];
  const rest =
    unused.length > 0
      ? [`No game used ${listFew(unused)}, which is no verdict on ${unused.length > 1 ? 'them' : 'it'}.`]
      : [];
  return [...ends, ...rest].join(' ');
}

/** Whether the baseline clearly missed the aim, and the tuned rules came nearer to it. */
function isGain(baseline: VariantResult, tuned: VariantResult, aims: readonly [string, number][]): boolean {
  if (aims.length === 0)
    return (
      baseline.spread !== null &&
      isClear(baseline.spread, baseline.exact) &&
      readSpread(tuned) < readSpread(baseline)
    );
  const measureError = ({ rates }: VariantResult): number =>
    aims.reduce((sum, [name, aim]) => sum + ((rates[name]?.mean ?? 0) - aim) ** 2, 0);
  const misses = ([name, aim]: [string, number]): boolean =>
    !overlap(baseline.rates[name]!, withoutInterval(aim));
  return aims.some(misses) && measureError(tuned) < measureError(baseline);
}

/** Rivals also come closer when fewer games are won at all, which a designer would want to hear. */
function describeSideEffect(tuned: VariantResult, aims: TuningResult['aims']): string {
  const [largest] = Object.entries(tuned.differences)
    .filter(
      ([name, change]) =>
        tuned.spread &&
        !tuned.spread.ranking.includes(name) &&
        !Object.hasOwn(aims, name) &&
        excludesZero(change),
    )
    .sort(([, a], [, b]) => measureChange(b) - measureChange(a));
  return largest ? ` It also ${describeMovement(tuned, ...largest)}.` : '';
}

function describeTuning({ variants }: Measurements, { rules, aims }: TuningResult): string {
  const [baseline, tuned] = variants as [VariantResult, VariantResult];
  const changes = rules.filter(({ from, to }) => from !== to).map(({ key, to }) => `${key}=${to}`);
  if (changes.length === 0) return "Tuning found nothing better than today's values in these ranges.";
  const effects = Object.entries(aims).map(
    ([name, aim]) =>
      `${labelRate([baseline], name)} goes from ${formatFigure(baseline.rates[name])} to ${formatFigure(tuned.rates[name])} (the aim was ${formatGivenPercent(aim)})`,
  );
  const effect =
    effects.length > 0
      ? listed(effects, 'and')
      : `the spread goes from ${formatPoints(baseline.spread)} to ${formatPoints(tuned.spread)} points`;
  const caveat = isGain(baseline, tuned, Object.entries(aims))
    ? ''
    : " That is no clear gain, so keep today's values.";
  return `With ${listed(changes, 'and')}, ${effect}${describeFreshGames(tuned)}.${describeSideEffect(tuned, aims)}${caveat}`;
}

function listAnswers(measurements: Measurements): (string | undefined)[] {
  const { goals, tuning, sensitivity } = measurements;
  if (tuning) return goals ? [] : [describeTuning(measurements, tuning)];
  return sensitivity ? [describeSensitivity(measurements, sensitivity)] : describeVariants(measurements);
}

/** Warnings come first, since they limit what the answer after them means. */
export function writeHeadline(measurements: Measurements): string {
  const { goals, strengths, unreproducible } = measurements;
  return [
    unreproducible && describeUnreproducible(unreproducible),
    goals && describeGoals(measurements, goals),
    describeUndecidedGames(measurements),
    strengths && describeStrengths(strengths),
    ...listAnswers(measurements),
  ]
    .filter((sentence) => sentence !== undefined)
    .join(' ');
}

export const addHeadline = (measurements: Measurements): Results => ({
  finding: writeHeadline(measurements),
  ...measurements,
});
