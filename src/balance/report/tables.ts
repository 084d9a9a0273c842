// The tables that people read, alike on the terminal and in the page.
import type { Game } from '../../core/game.ts';
import { counted, grouped } from '../../core/wording.ts';
import type { Sheet } from '../../reports/sheet.ts';
import type { Measurements, Sensitivity, TuningResult, VariantResult } from '../results/results.ts';
import { changeText, figureText, percent, pointsText } from '../results/figures.ts';

export interface Table extends Sheet {
  readonly title: string;
  readonly footnote?: string | undefined;
}

/** The rates worth showing. One that only some variants have, such as `seat3`, follows its neighbour there. */
export function rateNamesOf(variants: readonly VariantResult[]): string[] {
  const names: string[] = [];
  for (const { rates } of variants) {
    Object.keys(rates).forEach((name, at, own) => {
      if (!names.includes(name)) names.splice(names.indexOf(own[at - 1] ?? '') + 1, 0, name);
    });
  }
  if (variants.some(({ spread }) => spread)) return names;
  // With no rival there is nobody to draw with, so such a rate would be a column of zeros.
  return names.filter((name, at) => at === 0 || variants.some(({ rates }) => rates[name]?.mean));
}

/** The variants whose rates are shown side by side. Those of a sensitivity run have their ranking. */
export const comparedIn = ({ variants }: Measurements): VariantResult[] =>
  variants.filter(({ kind }) => kind !== 'sensitivity');

/** What was played, and what a reader must know to trust the figures. */
export function notesOn(
  { title }: Game,
  { seed, exact, variants, precision, tuning }: Measurements,
): string[] {
  const games = counted(variants[0]!.games, 'game');
  const each = variants.length > 1 ? ` for each of ${grouped(variants.length)} variants` : '';
  const notes = [
    exact
      ? `${title}: ${games} in the baseline. Nothing is random, so every figure is exact.`
      : `${title}: ${games}${each}, seed ${seed}. Each ± spans a 95% interval.`,
  ];
  if (precision?.met)
    notes.push(`Every rate and difference is within the ±${percent(precision.asked)} asked for.`);
  else if (precision) {
    const { asked, reached } = precision;
    notes.push(
      `The cap of ${games} came first: the widest interval is ±${percent(reached)}, not the ±${percent(asked)} asked for.`,
    );
  }
  for (const { key, from, to, low, high } of tuning?.rules ?? []) {
    if (to !== from && (to === low || to === high))
      notes.push(`${key} is at an end of its range, so a wider range may do better.`);
  }
  return notes;
}

export function rateTable(results: Measurements): Table {
  const variants = comparedIn(results);
  const names = rateNamesOf(variants);
  const hasSpread = variants.some(({ spread }) => spread);
  return {
    title: `Share of ${results.rateMeaning}`,
    header: ['variant', ...names, ...(hasSpread ? ['spread'] : [])],
    rows: variants.map(({ name, rates, spread }) => [
      name,
      ...names.map((rate) => figureText(rates[rate])),
      ...(hasSpread ? [pointsText(spread)] : []),
    ]),
  };
}

export function differenceTable(results: Measurements): Table {
  const [baseline, ...others] = comparedIn(results);
  const names = rateNamesOf(results.variants).filter((name) => Object.hasOwn(baseline!.rates, name));
  return {
    title: 'Change from the baseline, in points, on the same games',
    header: ['variant', ...names],
    rows: others.map(({ name, differences }) => [
      name,
      ...names.map((rate) => changeText(differences[rate])),
    ]),
  };
}

export const sensitivityTable = (ranking: readonly Sensitivity[]): Table => ({
  title: 'Rules by the effect of a small change',
  header: ['rule', 'from', 'to', 'moves most', 'by points'],
  rows: ranking.map((one) => [one.key, one.from, one.to, one.mean ? one.rate : '', changeText(one)]),
});

export const tuningTable = ({ rules }: TuningResult): Table => ({
  title: 'Tuned rules',
  header: ['rule', 'today', 'tuned', 'range'],
  rows: rules.map(({ key, from, to, low, high }) => [key, from, to, `${low} to ${high}`]),
});
