// The tables of a game's own figures: whole for the page, and cut down for the terminal.
import { distinct, groupBy } from '../../core/lists.ts';
import { END_REASONS, FAIR_SHARE, GAME_LENGTH, MATCHUPS, MEASURES } from '../../core/sampler.ts';
import { counted, toTitle } from '../../core/wording.ts';
import { labelColumn } from '../results/figure-labels.ts';
import type { VariantResult } from '../results/results.ts';
import { formatChange, formatFigure, labelRate } from '../results/wording.ts';
import { PERCENTILES, type Bin } from '../statistics/distribution.ts';
import type { Figure } from '../statistics/estimates.ts';
import { measureMargin } from '../statistics/intervals.ts';
import type { Legend, ReportTable } from './tables.ts';

/** One of a game's own tables, both as text and as the figures behind it. */
export interface GameTable extends ReportTable {
  readonly name: string;
  readonly figures: readonly Figure[];
  readonly rowNames: readonly string[];
  readonly columnNames: readonly string[];
}

/** A table longer than this, such as one with a row for each item of a shop, leaves out its rows of zeros. */
const MOST_ROWS_IN_FULL = 12;

const isTelling = ({ mean, difference }: Figure): boolean => Boolean(mean) || Boolean(difference?.mean);

function formatCell(figure: Figure): string {
  const { table, column, unit, mean, difference } = figure;
  if (table === GAME_LENGTH && column in PERCENTILES && mean !== null) {
    const margin = Math.floor(measureMargin(figure) ?? 0);
    return margin > 0 ? `${mean} ±${margin}` : String(mean);
  }
  return formatFigure(figure, unit) + (difference?.mean ? ` (${formatChange(difference, unit)})` : '');
}

function buildGameTable(all: readonly Figure[], variant: VariantResult, legend: Legend): GameTable {
  const name = all[0]!.table;
  const allRows = distinct(all.map(({ row }) => row));
  const telling = new Set(all.filter(isTelling).map(({ row }) => row));
  const isShown = (row: string): boolean => allRows.length <= MOST_ROWS_IN_FULL || telling.has(row);
  const rowNames = allRows.filter(isShown);
  const figures = all.filter(({ row }) => isShown(row));
  const columns = distinct(all.map(({ column }) => column));
  // A table of who beats whom reads best with its rows and columns in the same order.
  const isSquare = columns.length === rowNames.length && columns.every((column) => rowNames.includes(column));
  const columnNames = isSquare ? rowNames : columns;
  const cells = new Map(figures.map((one) => [JSON.stringify([one.row, one.column]), formatCell(one)]));
  const hidden = allRows.length - rowNames.length;
  const correlation = legend.correlations[name];
  const notes = [
    legend.captions[name],
    correlation && columns.includes(correlation.column) && correlation.caption,
    figures.some(({ difference }) => difference?.mean) && 'In brackets is the change from the baseline.',
    hidden > 0 && `Not shown: ${counted(hidden, 'row')} with nothing but zeros.`,
  ];
  return {
    title: toTitle(name),
    header: ['', ...columnNames.map((column) => labelColumn(name, column))],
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

/** The matchups and the fair shares have tables of their own kind. */
const groupByTable = ({ figures }: VariantResult): Figure[][] =>
  [...groupBy(figures, ({ table }) => table)].flatMap(([table, cells]) =>
    table === MATCHUPS || table === FAIR_SHARE ? [] : [cells],
  );

/** A variant's tables. A cell that differs from the baseline's has the change in brackets. */
export const buildGameTables = (variant: VariantResult, legend: Legend): GameTable[] =>
  groupByTable(variant).map((figures) => buildGameTable(figures, variant, legend));

/** A game module's reasons for ending, which only repeat the shares of games won and drawn. */
const PLAIN_ENDS = ['win', 'draw', 'loss'];

/** The columns that have 0, or else 100%, in each row that has any figure. */
function listConstantColumns(figures: readonly Figure[]): string[] {
  const rows = new Set(figures.filter(isTelling).map(({ row }) => row));
  const isFull = ({ unit, mean, difference }: Figure): boolean =>
    unit === 'share' && mean === 1 && !difference?.mean;
  return [...groupBy(figures, ({ column }) => column)].flatMap(([column, cells]) =>
    !cells.some(isTelling) || cells.every((cell) => !rows.has(cell.row) || isFull(cell)) ? [column] : [],
  );
}

/** Drops from one table what says nothing, and a column that a reader could take for a cause. */
function keepEssentials(figures: readonly Figure[], { correlations, axes }: Legend): readonly Figure[] {
  const { table } = figures[0]!;
  // A zero is an answer in a table of who beats whom, and to a question that the user's own measure asks.
  if (table in axes || table === MEASURES) return figures;
  if (table === END_REASONS) {
    const telling = figures.filter(isTelling);
    return telling.length > 1 && telling.some(({ row }) => !PLAIN_ENDS.includes(row)) ? telling : [];
  }
  const dropped = [...listConstantColumns(figures), correlations[table]?.column];
  return figures.filter(({ column }) => !dropped.includes(column));
}

const BARS = ' ▁▂▃▄▅▆▇█';

/** A histogram in one line, between the starts of its first and last bins: `from 5 ▂▅█▃▁ to 9`. */
function drawHistogram(bins: readonly Bin[]): string {
  if (bins.length < 2) return '';
  const most = Math.max(...bins.map(({ games }) => games));
  const bars = bins.map(({ games }) => BARS[Math.ceil(((BARS.length - 1) * games) / most)]);
  const last = bins.at(-1)!;
  return `from ${bins[0]!.from} ${bars.join('')} to ${last.from}${last.to > last.from ? '+' : ''}`;
}

function addHistograms(table: GameTable, { lengths }: VariantResult): GameTable {
  const drawings =
    table.name === GAME_LENGTH ? table.rowNames.map((row) => drawHistogram(lengths[row]!)) : [];
  if (!drawings.some(Boolean)) return table;
  const rows = table.rows.map((row, at) => [...row, drawings[at]!]);
  return { ...table, header: [...table.header, 'histogram'], rows };
}

/** A variant's tables for the terminal. */
export const buildBriefTables = (variant: VariantResult, legend: Legend): GameTable[] =>
  groupByTable(variant)
    .map((figures) => keepEssentials(figures, legend))
    .filter((figures) => figures.length > 0)
    .map((figures) => addHistograms(buildGameTable(figures, variant, legend), variant));
