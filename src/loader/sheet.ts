// Reads a game module's sheet: a CSV file in which a row is one card, and each of its numbers is a rule. Nothing says
// what a column holds but its cells, so a column whose cells disagree is refused until the module says what it is.
import { listEntries, readRows, toId, type ContentRow } from '../core/content.ts';
import { readColumnNames, readTable, type CsvCell } from '../core/csv.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { distinct } from '../core/lists.ts';
import { describeRange, isInRange, isNumeral, mayGroupThousands, readNumber, tidy } from '../core/numbers.ts';
import type { NumberRule } from '../core/rule-table.ts';
import type { TextFile } from '../core/text-file.ts';
import { quote, unknown } from '../core/wording.ts';
import { findDefaultBounds, type ColumnType, type NumberTraits } from './game-module.ts';

/** A number of a sheet, with the rule that it is the default of. */
export interface NumberCell {
  readonly key: string;
  readonly rule: NumberRule;
  readonly place: Place;
}

/** Undefined stands for a dash in a column of numbers. */
type Cell = string | boolean | NumberCell | undefined;

export interface ContentSheet {
  readonly columns: readonly string[];
  /** By column, in the order of the file. */
  readonly rows: readonly Readonly<Record<string, Cell>>[];
}

type Row = ContentRow & { readonly cells: Readonly<Record<string, CsvCell>> };

const NAMES = { holder: 'sheet', thing: 'row', key: 'name' };
const DASH = /^[-–—−]$/;
const PERCENT = /\s*%$/;
/** A number as a spreadsheet formats it, such as `$3` or `1 200`. It is not read, but neither is it taken for text. */
const FORMATTED_NUMBER = /^[\p{Sc}\s+-]*\d[\d\s.,'’]*\p{Sc}?$/u;
const ANY_NUMBER = { min: -Number.MAX_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };

/** Drops the punctuation that a rule's key cannot hold, so that `Fire & Ice!` has the keys `fire_ice.*`. */
const dropPunctuation = (text: string): string =>
  text.replace(/[^\p{L}\p{M}\p{N}_'’+-]+/gu, ' ').replace(/^[^\p{L}\p{N}]+/u, '');

/** What a row's field and its rule are called: `Cost (gold)` is `cost_gold`. */
const toFieldName = (column: string): string => toId(dropPunctuation(column.replaceAll('_', ' ')));

const holdsNumber = ({ text }: CsvCell): boolean => isNumeral(text.replace(PERCENT, ''));
const holdsSwitch = ({ text }: CsvCell): boolean => /^(true|false)$/i.test(text);

/** Refuses the first cell that is not of its column's kind. */
function refuseOddCell(column: string, cells: readonly CsvCell[], fits: boolean[], kind: string): void {
  const odd = cells[fits.indexOf(false)];
  if (!odd) return;
  const found = odd.text === '' ? 'empty' : quote(odd.text);
  const advice = `If the column is text, say so in the module's \`content\`: columns: { ${column}: 'text' }`;
  throw new InputError(`${column} must be ${kind}, not ${found}. ${advice}`, odd.place);
}

/** Reads the numbers of a column. A number such as 1,500 is taken only if the others show which mark starts decimals. */
function readNumbers(column: string, cells: readonly CsvCell[], isFractional: boolean): number[] {
  const written = cells.map(({ text, place }) => ({ text: text.replace(PERCENT, ''), place }));
  const marks = distinct(
    written.flatMap(({ text }) => (mayGroupThousands(text) ? [] : (/[.,]/.exec(text)?.[0] ?? []))),
  ) as ('.' | ',')[];
  const mark = marks.length === 1 ? marks[0] : undefined;
  return written.map((cell) => {
    const hasDecimals = mark ? cell.text.includes(mark) : isFractional;
    const kind = mayGroupThousands(cell.text) && !hasDecimals ? 'whole' : 'fraction';
    return readNumber(cell, column, { kind, ...ANY_NUMBER }, mark);
  });
}

/** A percentage's rule ends at 100%, or at 1,000% and so on, so that `--set ox.crit=30` is not taken for 3,000%. */
function findPercentLimit(values: readonly number[]): number {
  let limit = 1;
  while (limit < Math.max(...values)) limit *= 10;
  return limit;
}

function readNumberColumn(column: string, rows: readonly Row[], traits: NumberTraits): Cell[] {
  const numbered = rows.filter((row) => !DASH.test(row.cells[column]!.text));
  const cells = numbered.map((row) => row.cells[column]!);
  refuseOddCell(column, cells, cells.map(holdsNumber), 'a plain number, or - for none');
  const percentFlags = cells.map(({ text }) => PERCENT.test(text));
  const isPercent = percentFlags.includes(true);
  if (isPercent) refuseOddCell(column, cells, percentFlags, 'a percentage, like others in its column');

  const values = readNumbers(column, cells, isPercent || traits.whole === false).map((value) =>
    isPercent ? tidy(value / 100) : value,
  );
  const usual = findDefaultBounds(values);
  const { min = usual.min, max = isPercent ? findPercentLimit(values) : usual.max } = traits;
  const isWhole = traits.whole ?? (!isPercent && [...values, min, max].every(Number.isInteger));
  const range = { kind: isWhole ? 'whole' : 'fraction', min, max } as const;

  const numberCells = new Map(
    numbered.map((row, at): [Row, NumberCell] => {
      const [value, { text, place }] = [values[at]!, cells[at]!];
      if (!isInRange(range, value))
        throw new InputError(`${column} must be ${describeRange(range)}, not ${quote(text)}`, place);
      const name = row.cells.name!.text.replace(/\s+/g, ' ');
      const description = `${name}: ${traits.description ?? column.replaceAll('_', ' ')}`;
      return [row, { key: `${row.id}.${column}`, rule: { ...range, default: value, description }, place }];
    }),
  );
  return rows.map((row) => numberCells.get(row));
}

function readColumn(column: string, rows: readonly Row[], type: ColumnType | undefined): Cell[] {
  const cells = rows.map((row) => row.cells[column]!);
  if (type !== 'text' && column !== 'name') {
    const hasNumbers = cells.some((cell) => holdsNumber(cell) || FORMATTED_NUMBER.test(cell.text));
    if (type || hasNumbers) return readNumberColumn(column, rows, type ?? {});
    if (cells.some(holdsSwitch)) {
      refuseOddCell(column, cells, cells.map(holdsSwitch), 'TRUE or FALSE, like others in its column');
      return cells.map(({ text }) => text.toLowerCase() === 'true');
    }
  }
  return cells.map(({ text }) => text.normalize());
}

/** Reads the rows with their cells by field name. A column with no name is a margin for notes, and is left out. */
function readCells(file: TextFile): { id: CsvCell; cells: Row['cells'] }[] {
  const header = readColumnNames(file, ['name']).filter(({ text }) => toFieldName(text) !== '');
  const fields = header.map(({ text }) => toFieldName(text));
  const repeated = header.findIndex((_, at) => fields.indexOf(fields[at]!) < at);
  if (repeated !== -1)
    throw new InputError(`two columns are called ${quote(fields[repeated]!)}`, header[repeated]!.place);
  const columns = header.map(({ text }) => text);
  return readTable(file, columns).map((row) => ({
    id: { text: dropPunctuation(row.name!.text), place: row.name!.place },
    cells: Object.fromEntries(columns.map((column, at) => [fields[at]!, row[column]!])),
  }));
}

/** `types` has what the module says of some columns. */
export function readSheet(file: TextFile, types: Readonly<Record<string, ColumnType>> = {}): ContentSheet {
  const written = readRows(file, NAMES, () => readCells(file));
  const rows = listEntries(file, written, NAMES, (_id, { cells }) => ({ cells }));
  const columns = Object.keys(rows[0]!.cells);
  const declared = new Map(Object.entries(types));
  const stray = [...declared.keys()].find((column) => !columns.includes(column));
  if (stray !== undefined)
    throw new InputError(`the module's \`content\` has the ${unknown('column', stray, columns)}`, {
      file: file.name,
    });
  const byColumn = columns.map((column) => readColumn(column, rows, declared.get(column)));
  return {
    columns,
    rows: rows.map((_, row) => Object.fromEntries(columns.map((column, at) => [column, byColumn[at]![row]]))),
  };
}
