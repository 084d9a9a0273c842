import { listed } from '../../core/wording.ts';
import { excludesZero, isClear, overlap, withoutInterval } from '../statistics/intervals.ts';
import { figureText, givenPercent, pointsText } from './figures.ts';
import { movement, onFreshGames, rateLabel } from './naming.ts';
import { gapOf, sizeOfChange, type Measurements, type TuningResult, type VariantResult } from './results.ts';

/** Whether the baseline clearly missed the aim, and the tuned rules came nearer to it. */
function isGain(baseline: VariantResult, tuned: VariantResult, aims: readonly [string, number][]): boolean {
  if (aims.length === 0)
    return (
      baseline.spread !== null && isClear(baseline.spread, baseline.exact) && gapOf(tuned) < gapOf(baseline)
    );
  const errorOf = ({ rates }: VariantResult): number =>
    aims.reduce((sum, [name, aim]) => sum + ((rates[name]?.mean ?? 0) - aim) ** 2, 0);
  const misses = ([name, aim]: [string, number]): boolean =>
    !overlap(baseline.rates[name]!, withoutInterval(aim));
  return aims.some(misses) && errorOf(tuned) < errorOf(baseline);
}

/** Rivals also come closer when fewer games are won at all, which a designer would want to hear. */
function sideEffect(tuned: VariantResult, aims: TuningResult['aims']): string {
  const [largest] = Object.entries(tuned.differences)
    .filter(
      ([name, change]) =>
        tuned.spread &&
        !tuned.spread.ranking.includes(name) &&
        !Object.hasOwn(aims, name) &&
        excludesZero(change),
    )
    .sort(([, a], [, b]) => sizeOfChange(b) - sizeOfChange(a));
  return largest ? ` It also ${movement(tuned, ...largest)}.` : '';
}

export function tuningFinding({ variants }: Measurements, { rules, aims }: TuningResult): string {
  const [baseline, tuned] = variants as [VariantResult, VariantResult];
  const changes = rules.filter(({ from, to }) => from !== to).map(({ key, to }) => `${key}=${to}`);
  if (changes.length === 0) return "Tuning found nothing better than today's values in these ranges.";
  const effects = Object.entries(aims).map(
    ([name, aim]) =>
      `${rateLabel([baseline], name)} goes from ${figureText(baseline.rates[name])} to ${figureText(tuned.rates[name])} (the aim was ${givenPercent(aim)})`,
  );
  const effect =
    effects.length > 0
      ? listed(effects, 'and')
      : `the spread goes from ${pointsText(baseline.spread)} to ${pointsText(tuned.spread)} points`;
  const caveat = isGain(baseline, tuned, Object.entries(aims))
    ? ''
    : " That is no clear gain, so keep today's values.";
  return `With ${listed(changes, 'and')}, ${effect}${onFreshGames(tuned)}.${sideEffect(tuned, aims)}${caveat}`;
}
