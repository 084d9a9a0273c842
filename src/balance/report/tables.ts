// The tables that people read, alike on the terminal and in the page.
import { distinct, given } from '../../core/lists.ts';
import { counted, listed } from '../../core/wording.ts';
import type { Sheet } from '../../reports/sheet.ts';
import { formatTable } from '../../reports/table.ts';
import { changeText, figureText, goalText, percent, pointsText } from '../results/figures.ts';
import type { GoalResult } from '../results/goals.ts';
import { boundsOf, rateLabel, subjectOf, variantLabel } from '../results/naming.ts';
import type { Measurements, Sensitivity, Strength, TuningResult, VariantResult } from '../results/results.ts';
import type { Legend } from './legend.ts';

export const SPREAD =
  'The spread is the gap between the highest and the lowest of the rates that should be equal, in percentage points.';

export interface Table extends Sheet {
  readonly title: string;
  readonly footnote?: string | undefined;
}

/** For the terminal. `whereElse` begins the sentence about the rows past `mostRows`. */
export function tableText(
  { title, header, rows, footnote }: Table,
  mostRows: number,
  whereElse: string,
): string {
  const more =
    rows.length > mostRows ? `${whereElse} ${counted(rows.length - mostRows, 'more row')}.` : undefined;
  return given(title, formatTable({ header, rows: rows.slice(0, mostRows) }).trimEnd(), more, footnote).join(
    '\n',
  );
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

/** The variants whose rates are shown side by side, by what those count. Those of a sensitivity run have their ranking. */
export function groupsIn({ variants }: Measurements): VariantResult[][] {
  const shown = variants.filter(({ kind }) => kind !== 'sensitivity');
  return distinct(shown.map(({ rateMeaning }) => rateMeaning)).map((meaning) =>
    shown.filter(({ rateMeaning }) => rateMeaning === meaning),
  );
}

export function rateTable(results: Measurements, group: readonly VariantResult[]): Table {
  const names = rateNamesOf(group);
  const hasSpread = group.some(({ spread }) => spread);
  return {
    title: `Share of ${group[0]!.rateMeaning}`,
    header: ['variant', ...names.map((name) => rateLabel(group, name)), ...(hasSpread ? ['spread'] : [])],
    rows: group.map((variant) => [
      variantLabel(results, variant),
      ...names.map((rate) => figureText(variant.rates[rate])),
      ...(hasSpread ? [pointsText(variant.spread)] : []),
    ]),
    footnote: hasSpread ? SPREAD : undefined,
  };
}

export function differenceTable(results: Measurements): Table {
  const [group] = groupsIn(results) as [VariantResult[]];
  const [baseline, ...others] = group as [VariantResult, ...VariantResult[]];
  const names = rateNamesOf(group).filter((name) => Object.hasOwn(baseline.rates, name));
  return {
    title: `Change from the ${variantLabel(results, baseline)}, in percentage points${others.some(({ seed }) => seed !== undefined) ? '' : ', on the same games'}`,
    header: ['variant', ...names.map((name) => rateLabel(group, name))],
    rows: others.map(({ name, differences }) => [
      name,
      ...names.map((rate) => changeText(differences[rate])),
    ]),
  };
}

export const sensitivityTable = ({ variants }: Measurements, ranking: readonly Sensitivity[]): Table => ({
  title: 'Rules by the effect of a small change',
  header: ['rule', 'from', 'to', 'moves most', 'by points'],
  rows: ranking.map((one) => [
    one.key,
    one.from,
    one.to,
    one.mean ? rateLabel(variants, one.rate!) : '',
    changeText(one),
  ]),
});

export const tuningTable = ({ rules }: TuningResult): Table => ({
  title: 'Tuned rules',
  header: ['rule', 'today', 'tuned', 'range'],
  rows: rules.map(({ key, from, to, low, high }) => [key, from, to, `${low} to ${high}`]),
  footnote: 'To play by these, give any command the tuned.csv of this folder: --rules tuned.csv',
});

export function goalTable(results: Measurements, goals: readonly GoalResult[]): Table {
  const notes = [
    goals.some(({ figure }) => figure === 'spread') && SPREAD,
    goals.some(({ sure }) => !sure) &&
      'Not sure: the interval reaches past a bound, so more games may say otherwise.',
  ];
  return {
    title: 'Goals',
    header: ['figure', 'should be', ...(results.tuning ? ['today', 'tuned'] : ['is']), 'verdict'],
    rows: goals.map((goal) => [
      subjectOf(results, goal),
      boundsOf(goal),
      ...(goal.before ? [goalText(goal, goal.before)] : []),
      goalText(goal, goal.estimate),
      (goal.met ? 'met' : 'MISSED') + (goal.sure ? '' : ', not sure'),
    ]),
    footnote: notes.filter(Boolean).join(' ') || undefined,
  };
}

export function strengthTable(
  { rateMeaning, variants }: Measurements,
  strengths: readonly Strength[],
  { ablation }: Legend,
): Table {
  const { kind, without } = ablation!;
  const games = variants[0]!.seed === undefined ? 'the same games' : 'other games';
  const unused = strengths.filter(({ used }) => used === 0).map(({ name }) => name);
  const notes = [
    `The effect is a side's share of ${rateMeaning} minus its share in ${games} without the ${kind}, in percentage points.`,
    without,
    unused.length > 0 &&
      `No game used ${counted(unused.length, kind)}, which is no verdict on ${unused.length > 1 ? 'them' : 'it'}: ${listed(unused, 'and')}.`,
  ];
  return {
    title: `What each ${kind} causes`,
    header: [kind, 'effect', 'games in which the side used it'],
    rows: strengths
      .filter(({ used }) => used > 0)
      .map(({ name, effect, used }) => [name, changeText(effect), percent(used)]),
    footnote: notes.filter(Boolean).join(' '),
  };
}
