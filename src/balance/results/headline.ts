// The headline of an experiment: a few sentences that answer what was asked, and claim no more than the intervals show.
import { isDeepStrictEqual } from 'node:util';
import { distinct } from '../../core/lists.ts';
import { SCORES, SHARED_WINS, type Unit } from '../../core/sampler.ts';
import { shellWord } from '../../core/shell-word.ts';
import { capitalised, counted, listed, listFirst } from '../../core/wording.ts';
import type { Spread } from '../statistics/estimates.ts';
import { excludesZero, isClear, keepLargest, overlap } from '../statistics/intervals.ts';
import { describeGoals, describeTuning } from './goal-headline.ts';
import {
  differInSeats,
  findLargestDifference,
  findMostEven,
  isMostlyDrawn,
  measureChange,
  type ComponentStrength,
  type Measurements,
  type Results,
  type Sensitivity,
  type VariantResult,
} from './results.ts';
import { describeFairShares, describeLopsided, describeMatchups } from './rival-headline.ts';
import {
  describeMovement,
  describeUnreproducible,
  formatChange,
  formatFigure,
  formatPercent,
  formatPoints,
  introduceVariant,
  labelRate,
  listAlternatives,
  formatRateMeaning,
} from './wording.ts';

/** The headline mentions draws and capped games from this share on, since the rates then mean less. */
export const NOTABLE_SHARE = 0.1;

const RATE_WORDS: Readonly<Record<Unit, string>> = { share: 'rate', mean: 'score' };

function describeRivals(baseline: VariantResult, spread: Spread): string {
  const { rateMeaning, rateUnit, exact } = baseline;
  const ends = [spread.ranking[0]!, spread.ranking.at(-1)!];
  const [highest, lowest] = ends.map((name) => labelRate([baseline], name));
  const [top, bottom] = ends.map((name) => formatFigure(baseline.rates[name], rateUnit));
  if (!isClear(spread, exact)) {
    // The seats of a game with factions are sides too, and one of them may well be ahead.
    const rival = baseline.matchups ? 'faction' : 'side';
    const opening = exact
      ? 'no side is ahead'
      : `no ${rival} is clearly ahead after ${counted(baseline.games, 'game')}`;
    return `${opening}: the ${formatRateMeaning(baseline)} is ${top} for ${highest} and ${bottom} for ${lowest}`;
  }
  const gap = `${formatPoints(spread, rateUnit)} points`;
  const result =
    rateUnit === 'share' ? `${top} of ${rateMeaning}` : `a ${formatRateMeaning(baseline)} of ${top}`;
  return isClear(spread.lead, exact)
    ? `the strongest is ${highest}, with ${result}: ${gap} ahead of ${lowest}`
    : `no one side is clearly the strongest, but ${highest}, with ${result}, is ${gap} ahead of ${lowest}`;
}

/** Describes a variant's rates, in a sentence without its capital. */
function describeRates(variant: VariantResult): string {
  const { spread, rates, rateUnit } = variant;
  const describeRate = (name: string): string =>
    `${formatFigure(rates[name], rateUnit)} for ${labelRate([variant], name)}`;
  if (!spread) return `the ${formatRateMeaning(variant)} is ${describeRate(Object.keys(rates)[0]!)}.`;
  const others = Object.keys(rates).filter(
    (name) =>
      !spread.ranking.includes(name) && (name === 'draw' ? variant.drawn > 0 : rates[name]!.mean !== null),
  );
  const verdict = `${describeRivals(variant, spread)}.`;
  if (others.length < 2) return verdict;
  return `${verdict} The other ${RATE_WORDS[rateUnit]}s are ${listed(others.map(describeRate), 'and')}.`;
}

/** The variants that a warning may be about. After tuning, only the tuned ones count. */
const listJudged = ({ variants, tuning }: Measurements): readonly VariantResult[] =>
  tuning ? variants.filter(({ kind }) => kind === 'tuned') : variants;

/** A sentence about one variant, which names the variant if there are several. */
const describeVariant = (measurements: Measurements, variant: VariantResult, text: string): string =>
  capitalised(
    measurements.variants.length > 1 ? `${introduceVariant(measurements, variant)}, ${text}` : text,
  );

/** Describes the first variant with many drawn or capped games. */
function describeUndecidedGames(measurements: Measurements): string | undefined {
  const measureUndecided = ({ drawn, capped }: VariantResult): number => Math.max(drawn, capped);
  const worst = listJudged(measurements).find((variant) => measureUndecided(variant) >= NOTABLE_SHARE);
  if (!worst) return undefined;
  const [first, ...rest] = [
    { share: worst.drawn, fate: 'are drawn' },
    { share: worst.capped, fate: 'reach the cap on their length' },
  ].filter(({ share }) => share >= NOTABLE_SHARE);
  const more = rest.map(({ share, fate }) => `, and ${formatPercent(share)} ${fate}`).join('');
  const doubt = isMostlyDrawn(worst) ? ', so close rates are no sign of balance' : '';
  const advice = worst.capped >= NOTABLE_SHARE && worst.capAdvice ? ` ${worst.capAdvice}` : '';
  const text = `${formatPercent(first!.share)} of the games ${first!.fate}${more}${doubt}.${advice}`;
  return describeVariant(measurements, worst, text);
}

function describeSharedWins(measurements: Measurements): string | undefined {
  const measureShared = ({ figures }: VariantResult): number =>
    figures.find(({ table }) => table === SHARED_WINS.table)?.mean ?? 0;
  const variant = listJudged(measurements).find((one) => one.rateUnit === 'share' && measureShared(one) > 0);
  const meaning = 'of the games end in a shared win, which counts for each of its winners';
  return (
    variant && describeVariant(measurements, variant, `${formatPercent(measureShared(variant))} ${meaning}.`)
  );
}

/** A side may win most games by a little and lose the others by a lot. */
function describeScores(measurements: Measurements): string | undefined {
  const variant = listJudged(measurements)[0]!;
  const ranking = variant.spread?.ranking ?? [];
  const scores = variant.figures.filter(({ table, row }) => table === SCORES && ranking.includes(row));
  const [best] = scores.toSorted((a, b) => b.mean! - a.mean!);
  const winner = scores.find(({ row }) => row === ranking[0]);
  if (!best || !winner || winner.low === null || overlap(best, winner)) return undefined;
  const [ahead, behind] = [best, winner].map(({ row }) => labelRate([variant], row));
  const text = `by score the order differs: ${ahead!} has a mean of ${formatFigure(best, 'mean')}, and ${behind!} of ${formatFigure(winner, 'mean')}.`;
  return `${describeVariant(measurements, variant, text)} If players play for the score, give the module objective: 'score'.`;
}

/** Rivals that beat each other in a circle have even rates, so a clear matchup is named too. */
function describeMostEven(measurements: Measurements, evenest: readonly VariantResult[]): string {
  const best = evenest[0]!;
  const spread = `${formatPoints(best.spread, best.rateUnit)} points`;
  const verdict =
    evenest.length === 1
      ? `The most even variant is ${best.name}, with a spread of ${spread}.`
      : `The most even variants are ${listFirst(evenest.map(({ name }) => name))}, which these games cannot tell apart; the smallest spread is ${spread}.`;
  return best.matchups?.some((pair) => pair.isClear)
    ? `${verdict} But ${introduceVariant(measurements, best)}, ${describeLopsided(best.matchups, best.rateUnit)}.`
    : verdict;
}

function describeAlternatives(measurements: Measurements): string | undefined {
  const { variants } = measurements;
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
  if (others.length > 1 && evenest.length > 0 && !evenest.includes(baseline))
    return describeMostEven(measurements, evenest);
  const largest = keepLargest(changes, ({ change }) => change);
  const { variant, rate, change } = largest[0]!;
  return largest.length === 1
    ? `The largest change comes from ${variant.name}, which ${describeMovement(variant, rate, change)}.`
    : `${listFirst(largest.map((one) => one.variant.name))} change a rate by about as much; ${variant.name} ${describeMovement(variant, rate, change)}.`;
}

/** Where variants differ in seats, only those that keep the baseline's seats and change a rule are compared by rates. */
function describeSameSeats(measurements: Measurements): string | undefined {
  const [baseline, ...others] = measurements.variants as [VariantResult, ...VariantResult[]];
  const alike = others.filter(
    ({ seats, set }) => seats === baseline.seats && !isDeepStrictEqual(set, baseline.set),
  );
  const sentence = describeAlternatives({ ...measurements, variants: [baseline, ...alike] });
  return sentence && `With ${counted(baseline.seats!, 'seat')}: ${sentence}`;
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
    : `Of these rules, ${listFirst([key, ...alike])} matter most, and about as much: taking ${key} ${effect}.`;
}

/** That no side is ahead is no verdict where most games are drawn. */
const hasVerdict = (variant: VariantResult): boolean =>
  !variant.spread || !isMostlyDrawn(variant) || isClear(variant.spread, variant.exact);

/** The first of the variants that count each kind of rate. */
const keepFirstOfEachSetup = (variants: readonly VariantResult[]): VariantResult[] =>
  variants.filter(
    ({ rateMeaning }, at) => variants.findIndex((other) => other.rateMeaning === rateMeaning) === at,
  );

function describeRivalries(measurements: Measurements): string[] {
  return keepFirstOfEachSetup(listJudged(measurements)).flatMap((variant) => {
    const { matchups, equilibrium, rateUnit: unit, exact: isExact } = variant;
    if (!matchups || matchups[0]!.score.mean === null) return [];
    // That nobody beats anybody is no verdict where most games are drawn.
    if (isMostlyDrawn(variant) && !matchups.some((pair) => pair.isClear)) return [];
    return describeVariant(measurements, variant, describeMatchups(matchups, equilibrium, { unit, isExact }));
  });
}

/** Compares the variants, and then describes the rates of the baseline and of the first variant of each other setup. */
function describeVariants(measurements: Measurements): (string | undefined)[] {
  const { variants } = measurements;
  const compared = [variants[0]!, ...listAlternatives(variants)];
  return [
    ...(differInSeats(compared)
      ? [describeFairShares(measurements, compared), describeSameSeats(measurements)]
      : [describeAlternatives(measurements)]),
    ...keepFirstOfEachSetup(variants)
      .filter(hasVerdict)
      .map((variant) => describeVariant(measurements, variant, describeRates(variant))),
  ];
}

/** Names the first of a ranking, with the components whose intervals overlap its own. */
function describeRankingEnd(ranked: readonly ComponentStrength[], end: string, unit: Unit): string {
  const { name, effect } = ranked[0]!;
  const alike = ranked.filter((other) => overlap(other.effect, effect)).map((other) => other.name);
  const opening = `A side's ${RATE_WORDS[unit]} gains ${end} from`;
  return alike.length === 1
    ? `${opening} ${name}: ${formatChange(effect, unit)} points.`
    : `${opening} one of ${listFirst(alike)}, which these games cannot tell apart; ${name} is at ${formatChange(effect, unit)} points.`;
}

/** `used` has the strongest first. */
function describeRanking(used: readonly ComponentStrength[], unit: Unit): string[] {
  if (!used.some(({ effect }) => excludesZero(effect)))
    return [`Nothing has a clear effect on a side's ${RATE_WORDS[unit]} in these games.`];
  const [first, last] = [used[0]!, used.at(-1)!];
  const most = describeRankingEnd(used, 'most', unit);
  // Unless the two ends are clearly apart, the same components may be both the strongest and the weakest.
  return overlap(first.effect, last.effect)
    ? [most]
    : [most, describeRankingEnd(used.toReversed(), 'least', unit)];
}

export function describeStrengths(strengths: readonly ComponentStrength[], unit: Unit): string {
  const used = strengths.filter((one) => one.used > 0);
  const unused = strengths.filter((one) => one.used === 0).map(({ name }) => name);
  const rest =
    unused.length > 0
      ? [`No game used ${listFirst(unused)}, which is no verdict on ${unused.length > 1 ? 'them' : 'it'}.`]
      : [];
  return [...describeRanking(used, unit), ...rest].join(' ');
}

/** Says which bot the verdict holds for, since seats and cards can be worth something else under other play. */
function describeBot({ variants }: Measurements): string | undefined {
  const { bot } = variants[0]!;
  if (!bot) return undefined;
  const played = variants.map((variant) => variant.bot?.name);
  const subject = played.every((name) => name === bot.name) ? 'This holds' : "The baseline's rates hold";
  const flags = bot.others
    .filter((name) => !played.includes(name))
    .map((name) => `--bots ${shellWord(name)}`);
  const advice = flags.length > 0 ? `: try ${listed(flags)}` : '';
  return `${subject} for the bot ${bot.name}, and other play may differ${advice}.`;
}

function listAnswers(measurements: Measurements): (string | undefined)[] {
  const { tuning, sensitivity } = measurements;
  if (sensitivity && !tuning) return [describeSensitivity(measurements, sensitivity)];
  const answers = tuning ? describeTuning(measurements, tuning) : describeVariants(measurements);
  return [...answers, ...describeRivalries(measurements)];
}

/** Warnings come first, since they limit what the answer after them means. */
export function writeHeadline(measurements: Measurements): string {
  const { goals, strengths, unreproducible, variants } = measurements;
  return [
    unreproducible && describeUnreproducible(unreproducible),
    goals && describeGoals(measurements, goals),
    describeUndecidedGames(measurements),
    describeSharedWins(measurements),
    strengths && describeStrengths(strengths, variants[0]!.rateUnit),
    ...listAnswers(measurements),
    describeScores(measurements),
    describeBot(measurements),
  ]
    .filter((sentence) => sentence !== undefined)
    .join(' ');
}

export const addHeadline = (measurements: Measurements): Results => ({
  finding: writeHeadline(measurements),
  ...measurements,
});
