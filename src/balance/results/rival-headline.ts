// The part of a headline that tells which rival beats which, which of them players would pick, and who is off a fair share.
import { distinct } from '../../core/lists.ts';
import { FAIR_SHARE, type Unit } from '../../core/sampler.ts';
import { capitalised, listed, listFirst } from '../../core/wording.ts';
import type { Equilibrium } from '../statistics/equilibrium.ts';
import { excludesZero, keepLargest, overlap, shift, widenForMany } from '../statistics/intervals.ts';
import type { Matchup } from '../statistics/matchups.ts';
import { measureChange, type Measurements, type VariantResult } from './results.ts';
import { formatChange, formatFigure, formatPoints, introduceVariant, labelRate } from './wording.ts';

/** `ox scores 71.2% ±2.6 against elk`. */
const describeScore = ({ rivals: [ahead, behind], score }: Matchup, unit: Unit): string =>
  unit === 'share'
    ? `${ahead} scores ${formatFigure(score, unit)} against ${behind}`
    : `${ahead} scores ${formatPoints(score, unit)} points more than ${behind}`;

/** A sentence without its capital. `matchups` has the most lopsided first. */
export function describeLopsided(matchups: readonly Matchup[], unit: Unit): string {
  const [first, next] = matchups as [Matchup, ...Matchup[]];
  if (!next) return `head to head, ${describeScore(first, unit)}`;
  const {
    rivals: [ahead, behind],
    score,
  } = first;
  const result = unit === 'share' ? formatFigure(score, unit) : `${formatPoints(score, unit)} points more`;
  const subject = overlap(score, next.score) ? 'one of the most lopsided pairs' : 'the most lopsided pair';
  return `${subject} is ${ahead} against ${behind}, where ${ahead} scores ${result}`;
}

function describeChoice({ mix, dominant, mayDominate, neverPicked }: Equilibrium): string {
  const players = 'players who choose well would';
  if (dominant !== null) return `since ${dominant} beats every other side, ${players} pick nothing else.`;
  const dominance =
    mayDominate.length === 0
      ? 'no side dominates'
      : `these games do not show whether ${listFirst(mayDominate, 'or')} dominates`;
  if (neverPicked.length > 0)
    return `${dominance}, but ${players} never pick ${listFirst(neverPicked, 'or')}.`;
  const unsure = Object.keys(mix).filter((name) => mix[name]!.low === 0);
  if (unsure.length === 0) return `${dominance}, and ${players} pick each of them.`;
  return `${dominance}, and none is clearly ruled out for players who choose well.`;
}

/** A few sentences, without the first capital. */
export function describeMatchups(
  matchups: readonly Matchup[],
  equilibrium: Equilibrium | undefined,
  { unit, isExact }: { unit: Unit; isExact: boolean },
): string {
  if (!matchups.some(({ isClear }) => isClear)) {
    if (isExact) return 'every pair is even.';
    const widest = matchups.length > 1 ? 'at the widest, ' : '';
    return `no side clearly beats another: ${widest}${describeScore(matchups[0]!, unit)}.`;
  }
  const lopsided = describeLopsided(matchups, unit);
  return equilibrium ? `${lopsided}. ${capitalised(describeChoice(equilibrium))}` : `${lopsided}.`;
}

/** Rates fall as seats are added, so variants that differ in their seats are judged by fair shares. */
export function describeFairShares(
  measurements: Measurements,
  compared: readonly VariantResult[],
): string | undefined {
  const isForScore = compared[0]!.rateUnit === 'mean';
  const shares = compared.flatMap((variant) =>
    variant.figures
      .filter(({ table, mean }) => table === FAIR_SHARE && mean !== null)
      .map((share) => ({ variant, share, gap: shift(share, isForScore ? 0 : -1) })),
  );
  if (shares.length === 0) return undefined;
  const unfair = shares
    .filter(({ gap }) => excludesZero(widenForMany(gap, shares.length)))
    .sort((a, b) => measureChange(b.gap) - measureChange(a.gap));
  if (unfair.length === 0) {
    const seats = distinct(shares.map(({ variant }) => String(variant.seats)));
    return `With ${listed(seats)} seats, no side is clearly off its fair share.`;
  }
  const { variant, share } = unfair[0]!;
  const subject = keepLargest(unfair, ({ gap }) => gap).length > 1 ? 'One of the sides' : 'The side';
  const result = isForScore
    ? `it scores ${formatChange(share, 'mean')} against the mean of all seats`
    : `it wins ${formatFigure(share, 'mean')} times as often as is fair`;
  return `${subject} furthest from its fair share is ${labelRate([variant], share.row)} ${introduceVariant(measurements, variant)}: ${result}.`;
}
