import { distinct } from '../../core/lists.ts';
import { counted, toTitle } from '../../core/wording.ts';
import type { VariantResult } from '../results/results.ts';
import type { Figure } from '../statistics/estimates.ts';
import { changeText, figureText } from '../results/figures.ts';
import { rateLabel } from '../results/naming.ts';
import type { Legend } from './legend.ts';
import type { Table } from './tables.ts';

/** One of a game's own tables, both as text and as the figures behind it. */
export interface GameTable extends Table {
  readonly name: string;
  readonly figures: readonly Figure[];
  readonly rowNames: readonly string[];
  readonly columnNames: readonly string[];
}

/** A table longer than this, such as one with a row for each item of a shop, leaves out its rows of zeros. */
const MOST_ROWS_IN_FULL = 12;

function cellText(figure: Figure): string {
  const { unit, difference } = figure;
  return figureText(figure, unit) + (difference?.mean ? ` (${changeText(difference, unit)})` : '');
}

function gameTable(name: string, variant: VariantResult, { captions }: Legend): GameTable {
  const all = variant.figures.filter(({ table }) => table === name);
  const allRows = distinct(all.map(({ row }) => row));
  const telling = new Set(
    all.flatMap(({ row, mean, difference }) => (mean || difference?.mean ? [row] : [])),
  );
  const isShown = (row: string): boolean => allRows.length <= MOST_ROWS_IN_FULL || telling.has(row);
  const rowNames = allRows.filter(isShown);
  const figures = all.filter(({ row }) => isShown(row));
  const columns = distinct(all.map(({ column }) => column));
  // A table of each against each reads best with both sides in one order.
  const isSquare = columns.length === rowNames.length && columns.every((column) => rowNames.includes(column));
  const columnNames = isSquare ? rowNames : columns;
  const cells = new Map(figures.map((one) => [JSON.stringify([one.row, one.column]), cellText(one)]));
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
      rateLabel([variant], row),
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
export const gameTablesOf = (variant: VariantResult, legend: Legend): GameTable[] =>
  distinct(variant.figures.map(({ table }) => table)).map((name) => gameTable(name, variant, legend));
