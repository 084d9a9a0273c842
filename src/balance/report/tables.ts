// The tables that people read, which are the same on the terminal and in the page.
import { distinct, given } from '../../core/lists.ts';
import type { RuleValues } from '../../core/rule-table.ts';
import type { Ablation, Sampler } from '../../core/sampler.ts';
import { counted, listed, toTitle } from '../../core/wording.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import { buildRuleTable, buildSamplers, type Experiment } from '../experiment/experiment.ts';
import type { GoalResult } from '../results/goals.ts';
import type {
  ComponentStrength,
  Measurements,
  Sensitivity,
  TuningResult,
  VariantResult,
} from '../results/results.ts';
import {
  describeBounds,
  describeGoalFigure,
  formatChange,
  formatFigure,
  formatGoalFigure,
  formatPercent,
  formatPoints,
  labelRate,
  labelVariant,
} from '../results/wording.ts';
import type { Figure } from '../statistics/estimates.ts';

/** What a report needs to know of the game, beside the results. */
export interface Legend extends Required<Pick<Sampler, 'captions' | 'axes'>> {
  readonly title: string;
  /** The defaults of the baseline's rules. */
  readonly defaults: RuleValues;
  readonly ablation: Pick<Ablation, 'kind' | 'without'> | undefined;
}

export function buildLegend({ game, variants, files }: Experiment): Legend {
  const shown = variants.filter(({ kind }) => kind === 'baseline' || kind === 'named');
  const samplers = buildSamplers({ game, variants: shown, files });
  return {
    title: game.title,
    defaults: buildRuleTable({ game, files }, variants[0]!).defaults,
    captions: Object.fromEntries(samplers.flatMap(({ captions = {} }) => Object.entries(captions))),
    axes: Object.fromEntries(samplers.flatMap(({ axes = {} }) => Object.entries(axes))),
    ablation: samplers[0]!.ablation,
  };
}

export const SPREAD_NOTE =
  'The spread is the gap between the highest and the lowest of the rates that should be equal, in percentage points.';

export interface ReportTable extends Sheet {
  readonly title: string;
  readonly footnote?: string | undefined;
}

/** Formats a table for the terminal. `whereElse` begins the sentence that counts the rows past `mostRows`. */
export function formatReportTable(
  { title, header, rows, footnote }: ReportTable,
  mostRows: number,
  whereElse: string,
): string {
  const more =
    rows.length > mostRows ? `${whereElse} ${counted(rows.length - mostRows, 'more row')}.` : undefined;
  return given(title, formatTable({ header, rows: rows.slice(0, mostRows) }).trimEnd(), more, footnote).join(
    '\n',
  );
}

/** Lists the rates to show. A rate that only some variants have, such as `seat3`, comes after its neighbour. */
export function listRateNames(variants: readonly VariantResult[]): string[] {
  const names: string[] = [];
  for (const { rates } of variants) {
    Object.keys(rates).forEach((name, at, own) => {
      if (!names.includes(name)) names.splice(names.indexOf(own[at - 1] ?? '') + 1, 0, name);
    });
  }
  if (variants.some(({ spread }) => spread)) return names;
  // A game of one side cannot be drawn, so a rate that is 0 in every variant is left out.
  return names.filter((name, at) => at === 0 || variants.some(({ rates }) => rates[name]?.mean));
}

/** Groups the variants by what their rates count. Sensitivity variants are left out, since they have a ranking. */
export function groupVariants({ variants }: Measurements): VariantResult[][] {
  const shown = variants.filter(({ kind }) => kind !== 'sensitivity');
  return distinct(shown.map(({ rateMeaning }) => rateMeaning)).map((meaning) =>
    shown.filter(({ rateMeaning }) => rateMeaning === meaning),
  );
}

export function buildRateTable(results: Measurements, group: readonly VariantResult[]): ReportTable {
  const names = listRateNames(group);
  const hasSpread = group.some(({ spread }) => spread);
  return {
    title: `Share of ${group[0]!.rateMeaning}`,
    header: ['variant', ...names.map((name) => labelRate(group, name)), ...(hasSpread ? ['spread'] : [])],
    rows: group.map((variant) => [
      labelVariant(results, variant),
      ...names.map((rate) => formatFigure(variant.rates[rate])),
      ...(hasSpread ? [formatPoints(variant.spread)] : []),
    ]),
    footnote: hasSpread ? SPREAD_NOTE : undefined,
  };
}

export function buildDifferenceTable(results: Measurements): ReportTable {
  const [group] = groupVariants(results) as [VariantResult[]];
  const [baseline, ...others] = group as [VariantResult, ...VariantResult[]];
  const names = listRateNames(group).filter((name) => Object.hasOwn(baseline.rates, name));
  return {
    title: `Change from the ${labelVariant(results, baseline)}, in percentage points${others.some(({ seed }) => seed !== undefined) ? '' : ', on the same games'}`,
    header: ['variant', ...names.map((name) => labelRate(group, name))],
    rows: others.map(({ name, differences }) => [
      name,
      ...names.map((rate) => formatChange(differences[rate])),
    ]),
  };
}

export const buildSensitivityTable = (
  { variants }: Measurements,
  ranking: readonly Sensitivity[],
): ReportTable => ({
  title: 'Rules by the effect of a small change',
  header: ['rule', 'from', 'to', 'moves most', 'by points'],
  rows: ranking.map((one) => [
    one.key,
    one.from,
    one.to,
    one.mean ? labelRate(variants, one.rate!) : '',
    formatChange(one),
  ]),
});

export const buildTuningTable = ({ rules }: TuningResult): ReportTable => ({
  title: 'Tuned rules',
  header: ['rule', 'today', 'tuned', 'range'],
  rows: rules.map(({ key, from, to, low, high }) => [key, from, to, `${low} to ${high}`]),
  footnote: 'To play by these, give any command the tuned.csv of this folder: --rules tuned.csv',
});

export function buildGoalTable(results: Measurements, goals: readonly GoalResult[]): ReportTable {
  const notes = [
    goals.some(({ figure }) => figure === 'spread') && SPREAD_NOTE,
    goals.some(({ sure }) => !sure) &&
      'Not sure: the interval reaches past a bound, so more games may say otherwise.',
  ];
  return {
    title: 'Goals',
    header: ['figure', 'should be', ...(results.tuning ? ['today', 'tuned'] : ['is']), 'verdict'],
    rows: goals.map((goal) => [
      describeGoalFigure(results, goal),
      describeBounds(goal),
      ...(goal.before ? [formatGoalFigure(goal, goal.before)] : []),
      formatGoalFigure(goal, goal.estimate),
      (goal.met ? 'met' : 'MISSED') + (goal.sure ? '' : ', not sure'),
    ]),
    footnote: notes.filter(Boolean).join(' ') || undefined,
  };
}

export function buildStrengthTable(
  { rateMeaning, variants }: Measurements,
  strengths: readonly ComponentStrength[],
  { ablation }: Legend,
): ReportTable {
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
      .map(({ name, effect, used }) => [name, formatChange(effect), formatPercent(used)]),
    footnote: notes.filter(Boolean).join(' '),
  };
}

/** One row for each game of an exact experiment. */
export function buildOutcomeSheet(variants: readonly VariantResult[]): Sheet {
  return {
    header: ['variant', 'game', ...Object.keys(variants[0]?.outcomes?.[0] ?? {})],
    rows: variants.flatMap(({ name, outcomes = [] }) =>
      outcomes.map((outcome, at) => [name, at + 1, ...Object.values(outcome)]),
    ),
  };
}

/** One of a game's own tables, both as text and as the figures behind it. */
export interface GameTable extends ReportTable {
  readonly name: string;
  readonly figures: readonly Figure[];
  readonly rowNames: readonly string[];
  readonly columnNames: readonly string[];
}

/** A table longer than this, such as one with a row for each item of a shop, leaves out its rows of zeros. */
const MOST_ROWS_IN_FULL = 12;

function formatCell(figure: Figure): string {
  const { unit, difference } = figure;
  return formatFigure(figure, unit) + (difference?.mean ? ` (${formatChange(difference, unit)})` : '');
}

function buildGameTable(name: string, variant: VariantResult, { captions }: Legend): GameTable {
  const all = variant.figures.filter(({ table }) => table === name);
  const allRows = distinct(all.map(({ row }) => row));
  const telling = new Set(
    all.flatMap(({ row, mean, difference }) => (mean || difference?.mean ? [row] : [])),
  );
  const isShown = (row: string): boolean => allRows.length <= MOST_ROWS_IN_FULL || telling.has(row);
  const rowNames = allRows.filter(isShown);
  const figures = all.filter(({ row }) => isShown(row));
  const columns = distinct(all.map(({ column }) => column));
  // A table of matchups reads best with its rows and columns in the same order.
  const isSquare = columns.length === rowNames.length && columns.every((column) => rowNames.includes(column));
  const columnNames = isSquare ? rowNames : columns;
  const cells = new Map(figures.map((one) => [JSON.stringify([one.row, one.column]), formatCell(one)]));
  const hidden = allRows.length - rowNames.length;
  const notes = [
    Object.hasOwn(captions, name) && captions[name],
    figures.some(({ difference }) => difference?.mean) && 'In brackets is the change from the baseline.',
    hidden > 0 && `Not shown: ${counted(hidden, 'row')} with nothing but zeros.`,
  ];
  return {
    title: toTitle(name),
    header: ['', ...columnNames.map((column) => column.replaceAll('_', ' '))],
    rows: rowNames.map((row) => [
      labelRate([variant], row),
      ...columnNames.map((column) => cells.get(JSON.stringify([row, column])) ?? ''),
    ]),
    footnote: notes.filter(Boolean).join(' ') || undefined,
    name,
    figures,
    rowNames,
    columnNames,
  };
}

/** A variant's tables. A cell that differs from the baseline's has the change in brackets. */
export const buildGameTables = (variant: VariantResult, legend: Legend): GameTable[] =>
  distinct(variant.figures.map(({ table }) => table)).map((name) => buildGameTable(name, variant, legend));
