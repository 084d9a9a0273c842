// The part of a headline that tells which rival beats which, and which of them players would pick.
import type { Unit } from '../../core/sampler.ts';
import { capitalised } from '../../core/wording.ts';
import type { Equilibrium } from '../statistics/equilibrium.ts';
import { overlap } from '../statistics/intervals.ts';
import type { Matchup } from '../statistics/matchups.ts';
import { formatFigure, formatPoints, listFew } from './wording.ts';

/** A sentence without its capital. `matchups` has the most lopsided first. */
export function describeLopsided(matchups: readonly Matchup[], unit: Unit): string {
  const [{ rivals, score }, next] = matchups as [Matchup, ...Matchup[]];
  const [ahead, behind] = rivals;
  const result = unit === 'share' ? formatFigure(score, unit) : `${formatPoints(score, unit)} points more`;
  if (!next) return `${ahead} scores ${result} ${unit === 'share' ? 'against' : 'than'} ${behind}`;
  const subject = overlap(score, next.score) ? 'one of the most lopsided pairs' : 'the most lopsided pair';
  return `${subject} is ${ahead} against ${behind}, where ${ahead} scores ${result}`;
}

function describeChoice({ mix, dominant, mayDominate, neverPicked }: Equilibrium): string {
  const players = 'players who choose well would';
  if (dominant !== null) return `since ${dominant} beats every other side, ${players} pick nothing else.`;
  const dominance =
    mayDominate.length === 0
      ? 'no side dominates'
      : `these games do not show whether ${listFew(mayDominate, 'or')} dominates`;
  if (neverPicked.length > 0) return `${dominance}, but ${players} never pick ${listFew(neverPicked, 'or')}.`;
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
  const hasWinner = matchups.some(({ isClear }) => isClear);
  const lopsided = describeLopsided(matchups, unit);
  if (!hasWinner) return isExact ? 'every pair is even.' : `no side clearly beats another: ${lopsided}.`;
  return equilibrium ? `${lopsided}. ${capitalised(describeChoice(equilibrium))}` : `${lopsided}.`;
}
