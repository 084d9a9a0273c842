import { excludesZero, overlap } from '../statistics/intervals.ts';
import { changeText } from './figures.ts';
import { fewOf } from './naming.ts';
import type { Strength } from './results.ts';

/** The first of a ranking, with those that cannot be told from it. */
function endText(ranked: readonly Strength[], end: string): string {
  const { name, effect } = ranked[0]!;
  const alike = ranked.filter((other) => overlap(other.effect, effect)).map((other) => other.name);
  return alike.length === 1
    ? `A side's rate gains ${end} from ${name}: ${changeText(effect)} points.`
    : `A side's rate gains ${end} from one of ${fewOf(alike)}, which these games cannot tell apart; ${name} is at ${changeText(effect)} points.`;
}

export function strengthFinding(strengths: readonly Strength[]): string {
  const used = strengths.filter((one) => one.used > 0);
  const unused = strengths.filter((one) => one.used === 0).map(({ name }) => name);
  const ends = used.some(({ effect }) => excludesZero(effect))
    ? [endText(used, 'most'), ...(used.length > 1 ? [endText(used.toReversed(), 'least')] : [])]
    : ["Nothing has a clear effect on a side's rate in these games."];
  const rest =
    unused.length > 0
      ? [`No game used ${fewOf(unused)}, which is no verdict on ${unused.length > 1 ? 'them' : 'it'}.`]
      : [];
  return [...ends, ...rest].join(' ');
}
