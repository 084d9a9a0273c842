// What the terminal shows of a comparison.
import { isDeepStrictEqual } from 'node:util';
import { distinct, given } from '../../core/lists.ts';
import { RATES, type MeasureName } from '../../core/sampler.ts';
import { capitalised, counted, grouped, listed, listFirst, toWords } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import { explainSpread, formatReportTable, type ReportTable } from '../report/tables.ts';
import { labelColumn } from '../results/figure-labels.ts';
import {
  formatChange,
  formatFigure,
  formatPoints,
  formatValue,
  namePoints,
  formatRateMeaning,
} from '../results/wording.ts';
import { SPREAD_NAME, STRENGTHS } from '../statistics/estimates.ts';
import { excludesZero } from '../statistics/intervals.ts';
import {
  classifyFigure,
  findVariant,
  type RunComparison,
  type FigureChange,
  type FigureGroup,
  type SettingChange,
  type VariantComparison,
} from './compare.ts';
import type { SavedRun, SavedVariant } from './saved-run.ts';

const SIDES = ['before', 'after'] as const;

export type ComparedRuns = Readonly<Record<(typeof SIDES)[number], SavedRun>>;

const labelPair = ({ before, after }: VariantComparison): string =>
  distinct([before.name, after.name]).join(' to ');

function labelRow(figure: MeasureName, sides: readonly SavedVariant[] = []): string {
  const { table, row, column } = figure;
  if (classifyFigure(figure) === 'tables') return `${toWords(table)}: ${row}, ${labelColumn(table, column)}`;
  if (table === SPREAD_NAME.table) return column;
  const labels = distinct(sides.map(({ labels: own }) => (own && Object.hasOwn(own, row) ? own[row]! : row)));
  return table === RATES && labels.length === 1 ? labels[0]! : row;
}

function explainUnpaired(sharedGames: number, runs: ComparedRuns): string {
  const unreproducible = SIDES.filter((side) => !runs[side].variants[0]!.isReproducible);
  if (unreproducible.length > 0)
    return `${listed(distinct(unreproducible.map((side) => runs[side].folder)), 'and')} cannot be reproduced: a bot answered the same turn differently`;
  if (sharedGames === 0) return 'the runs share no games';
  return runs.before.record && runs.after.record
    ? 'the games are too few'
    : 'that takes compare.json in both folders';
}

function describePairing(
  { exact, before, after, sharedGames, figures }: VariantComparison,
  runs: ComparedRuns,
): string {
  if (exact) return 'Nothing is random, so every figure is exact.';
  const isAll = sharedGames === Math.max(before.games, after.games);
  const reason = explainUnpaired(sharedGames, runs);
  const pairing = figures.some(({ paired }) => paired)
    ? `Paired, since ${isAll ? 'the games' : `${grouped(sharedGames)} of the games`} are the same.`
    : `Not paired, since ${reason}.`;
  return `${pairing} Each ± spans a 95% interval.`;
}

function describeRuns({ game, variants, unmatched, notes }: RunComparison, runs: ComparedRuns): string[] {
  const main = variants.find(({ exact }) => !exact) ?? variants[0]!;
  const descriptions = SIDES.map((side) => findVariant(runs[side], main[side].name).description);
  const isOneSetup = descriptions[0] === descriptions[1];
  const describeSide = (side: keyof ComparedRuns, at: number): string => {
    const { name, games, seed } = main[side];
    const parts = given(
      runs[side].folder,
      findVariant(runs[side]).changes ? undefined : 'by sim 0.1',
      name === 'baseline' ? undefined : `variant ${name}`,
      counted(games, 'game'),
      main.exact ? undefined : `seed ${seed}`,
      isOneSetup ? undefined : descriptions[at],
    );
    return `${capitalised(side)}: ${parts.join(', ')}.`;
  };
  const exact = variants.filter((variant) => variant.exact && !main.exact).map(labelPair);
  const lone = distinct(variants.flatMap((variant) => variant.unmatched.map((name) => labelRow(name))));
  return [
    `Played: ${given(game, isOneSetup ? descriptions[0] : undefined).join(', ')}.`,
    ...SIDES.map(describeSide),
    describePairing(main, runs),
    ...(exact.length > 0 ? [`Nothing is random in ${listFirst(exact)}, where every figure is exact.`] : []),
    ...SIDES.filter((side) => unmatched[side].length > 0).map(
      (side) =>
        `Variants of ${runs[side].folder} with no counterpart: ${listFirst(unmatched[side])}. --${side}-variant picks one.`,
    ),
    ...(lone.length > 0
      ? [`Figures that only one run has: ${listFirst(lone.map((label) => `"${label}"`))}.`]
      : []),
    ...notes,
  ];
}

function buildSettingTable({ variants }: RunComparison): ReportTable {
  const isEverywhere = (change: SettingChange): boolean =>
    variants.every(({ settings }) => settings.some((other) => isDeepStrictEqual(other, change)));
  const common = variants[0]!.settings.filter(isEverywhere);
  const cells = ({ key, before, after }: SettingChange, where = ''): string[] => [
    key + where,
    ...[before, after].map((value) => (value === undefined ? 'default' : formatValue(value))),
  ];
  const own = variants.flatMap((variant) =>
    variant.settings
      .filter(({ key }) => common.every((other) => other.key !== key))
      .map((change) => cells(change, ` in ${labelPair(variant)}`)),
  );
  return {
    title: 'Rules and options that differ',
    header: ['', ...SIDES],
    rows: [...common.map((change) => cells(change)), ...own],
  };
}

const MOST_ROWS = 40;

/** A figure, with the variants that it belongs to. */
interface FigureRow extends FigureChange {
  readonly variant: VariantComparison;
  readonly label: string;
  readonly sides: readonly SavedVariant[];
}

function listRows({ variants }: RunComparison, runs: ComparedRuns): FigureRow[] {
  return variants.flatMap((variant) => {
    const sides = SIDES.map((side) => findVariant(runs[side], variant[side].name));
    return variant.figures.map((figure) => ({
      ...figure,
      variant,
      sides,
      label: labelRow(figure, sides),
    }));
  });
}

function writeHeadline(rows: readonly FigureRow[], isSingle: boolean): string {
  const changed = rows.filter((row) => row.changed);
  if (changed.length === 0) {
    const isSame = rows.every(({ before, after }) => before.mean === after.mean);
    return isSame
      ? 'Every figure is the same.'
      : 'No figure has clearly changed. More games may show a smaller change.';
  }
  const size = ({ difference }: FigureRow): number => Math.abs(difference.mean!);
  const largest = (table: string, subject: (label: string) => string): string | undefined => {
    const [row] = changed.filter((one) => one.table === table).sort((a, b) => size(b) - size(a));
    if (!row) return undefined;
    const where = isSingle ? '' : ` in ${labelPair(row.variant)}`;
    return `${subject(row.label)}${where} ${row.difference.mean! > 0 ? 'rose' : 'fell'} by ${formatPoints(row.difference, row.unit)} points.`;
  };
  return given(
    `${grouped(changed.length)} of ${counted(rows.length, 'figure')} clearly changed.`,
    largest(SPREAD_NAME.table, () => 'The spread'),
    largest(RATES, (label) => `The rate of ${label}`) ?? 'No rate clearly did.',
    largest(STRENGTHS, (label) => `The effect of ${label}`),
  ).join(' ');
}

const isUnsure = ({ changed, difference }: FigureRow): boolean => !changed && excludesZero(difference);

function formatCells(row: FigureRow): string[] {
  const { table, unit, difference, changed } = row;
  const values = SIDES.map((side, at) => {
    if (classifyFigure(row) !== 'strengths')
      return table === SPREAD_NAME.table ? formatPoints(row[side], unit) : formatFigure(row[side], unit);
    return row.sides[at]!.strengths.find(({ name }) => name === row.row)!.used > 0
      ? formatChange(row[side], unit)
      : 'unused';
  });
  const verdict = changed ? (difference.mean! > 0 ? 'up' : 'down') : isUnsure(row) ? 'not sure' : '';
  return [row.label, ...values, formatChange(difference, unit), verdict];
}

function buildFigureTables(rows: readonly FigureRow[], isSingle: boolean, showsAll: boolean): ReportTable[] {
  const buildTable = (
    title: string,
    group: FigureGroup,
    meaning: string | undefined,
    footnote?: string,
  ): ReportTable => {
    const own = rows.filter(
      (row) =>
        classifyFigure(row) === group && row.variant.rateMeaning === (meaning ?? row.variant.rateMeaning),
    );
    const isWhole = showsAll || (group !== 'tables' && own.length <= MOST_ROWS);
    const first = group === 'rates' ? own[0]?.variant : undefined;
    const scope = `${first ? `in ${labelPair(first)}, and ` : ''}where clearly changed`;
    return {
      title: isWhole ? title : `${title}, ${scope}`,
      header: [...(isSingle ? [] : ['variant']), '', ...SIDES, 'change', ''],
      rows: own
        .filter(({ changed, variant }) => isWhole || changed || variant === first)
        .map((row) => [...(isSingle ? [] : [labelPair(row.variant)]), ...formatCells(row)]),
      footnote,
    };
  };
  const { rateUnit } = rows[0]!.variant;
  const spread = rows.some(({ table }) => table === SPREAD_NAME.table) ? explainSpread(rateUnit) : undefined;
  return [
    ...distinct(rows.map(({ variant }) => variant.rateMeaning)).map((meaning) =>
      buildTable(
        capitalised(formatRateMeaning({ rateMeaning: meaning, rateUnit })),
        'rates',
        meaning,
        spread,
      ),
    ),
    buildTable(
      'Strengths',
      'strengths',
      undefined,
      `Each is a side's rate minus its rate without the thing, in ${namePoints(rateUnit)}.`,
    ),
    buildTable('Other figures', 'tables', undefined),
  ];
}

function explainVerdicts({ variants }: RunComparison, rows: readonly FigureRow[]): string {
  const chance = variants.every(({ exact }) => exact)
    ? []
    : [
        `A change is clear (up or down) when it is more than chance would give any of these ${grouped(rows.length)} figures.`,
      ];
  const unsure = rows.some(isUnsure)
    ? ['Not sure: its own interval leaves out 0, as one in twenty does by chance.']
    : [];
  return ['A share changes by percentage points.', ...chance, ...unsure].join(' ');
}

export function formatComparison(
  comparison: RunComparison,
  runs: ComparedRuns,
  { all = false } = {},
): string {
  const rows = listRows(comparison, runs);
  const isSingle = comparison.variants.length === 1;
  const formatLines = (table: ReportTable): string[] =>
    table.rows.length > 0 ? [formatReportTable(table, all ? Infinity : MOST_ROWS, '--all shows')] : [];
  const settings = formatLines(buildSettingTable(comparison));
  const isKnown = runs.before.record && runs.after.record;
  const paragraphs = [
    describeRuns(comparison, runs),
    settings.length > 0 ? settings : [`No rule or option ${isKnown ? 'differs' : 'was set differently'}.`],
    [writeHeadline(rows, isSingle)],
    ...buildFigureTables(rows, isSingle, all).map(formatLines),
    [explainVerdicts(comparison, rows)],
  ];
  return printable(
    paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join('\n')}\n`] : [])).join('\n'),
  );
}
