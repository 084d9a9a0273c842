import { CsvError, parse, type Options } from 'csv-parse/sync';
import { InputError, type Place } from './input-error.ts';
import { withLineFeeds, type TextFile } from './text-file.ts';
import { counted, listed, quote } from './wording.ts';

export interface CsvCell {
  readonly text: string;
  readonly place: Place;
}

/** In order of preference. The comma is last, since it also stands inside numbers and names. */
const DELIMITERS = ['\t', ';', ','];

/**
 * The one rule of every reader: the delimiter is the one that stands on the most lines, outside quotes.
 * A reader that knows what its file must hold passes `fits`, to rule out the delimiters that do not give it.
 */
function findDelimiter(file: TextFile): string;
function findDelimiter(file: TextFile, fits: (delimiter: string) => boolean): string | undefined;
function findDelimiter(
  { text }: TextFile,
  fits: (delimiter: string) => boolean = () => true,
): string | undefined {
  const lines = text.replace(/"[^"]*"/g, 'x').split(/[\r\n]+/);
  const countLines = (delimiter: string): number => lines.filter((line) => line.includes(delimiter)).length;
  const ranked = DELIMITERS.toSorted((a, b) => countLines(b) - countLines(a));
  // A file of one column has no delimiter, and counts as comma-separated.
  return (countLines(ranked[0]!) > 0 ? ranked : ranked.toReversed()).find(fits);
}

const buildOptions = (delimiter: string): Options => ({
  delimiter,
  relax_column_count: true,
  relax_quotes: true,
  // Trimming lets a quoted cell follow a space, but would swallow the tab of an empty cell.
  ltrim: delimiter !== '\t',
});

/** Reads each row that is not empty, without its trailing empty cells. Only what `read` returns is kept. */
function readRows<Row>(
  file: TextFile,
  delimiter: string,
  read: (cells: CsvCell[], index: number, width: number) => Row,
): Row[] {
  const { text } = withLineFeeds(file);
  const lines = text.split('\n');
  const rows: Row[] = [];
  let line = 1;
  const onRecord = (record: string[], lastLine: number): null => {
    const cells = locateCells(record, lines.slice(line - 1, lastLine).join('\n'), { file: file.name, line });
    if (cells.length > 0) rows.push(read(cells, rows.length, record.length));
    line = lastLine + 1;
    return null;
  };
  try {
    parse(text, {
      ...buildOptions(delimiter),
      bom: true,
      on_record: (record, context) => onRecord(record, context.lines),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError('a quoted cell in this row is never closed', { file: file.name, line, column: 1 });
  }
  return rows;
}

/** The parser tells lines but not columns, so each cell is looked up in its line. */
function locateCells(record: readonly string[], source: string, { file, line }: Place): CsvCell[] {
  let from = 0;
  const cells = record.map((padded) => {
    const text = padded.trim();
    const start = Math.max(from, source.indexOf(text.split('"', 1)[0]!, from));
    from = start + text.length + 1;
    return { text, place: { file, line, column: start + 1 } };
  });
  return cells.slice(0, cells.findLastIndex((cell) => cell.text !== '') + 1);
}

/** Reads the rows of a file with no header, whose cells hold no commas or semicolons. */
export function readGrid<Row>(file: TextFile, read: (cells: CsvCell[], index: number) => Row): Row[] {
  const leavesNone = (delimiter: string): boolean =>
    [',', ';'].every((mark) => mark === delimiter || !file.text.includes(mark));
  return readRows(file, findDelimiter(file, leavesNone) ?? findDelimiter(file), read);
}

const toColumnName = (cell: CsvCell): string => cell.text.toLowerCase().replace(/[\s-]+/g, '_');

interface TableLayout {
  readonly delimiter: string;
  readonly header: readonly CsvCell[] | undefined;
  readonly body: readonly CsvCell[][];
}

/** The header is the first row that names every column. What stands above it is a title. */
function findLayout(file: TextFile, columns: readonly string[], headerOptional: boolean): TableLayout {
  const parsed = new Map<string, CsvCell[][]>();
  function split(delimiter: string): CsvCell[][] {
    if (!parsed.has(delimiter))
      parsed.set(
        delimiter,
        readRows(file, delimiter, (cells) => cells),
      );
    return parsed.get(delimiter)!;
  }
  const isHeader = (row: readonly CsvCell[]): boolean =>
    columns.every((name) => row.some((cell) => toColumnName(cell) === name));
  function givesHeader(delimiter: string): boolean {
    try {
      return split(delimiter).some(isHeader);
    } catch (error) {
      // Under a wrong delimiter, a quote can seem to be left open. A real one is reported below.
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  const delimiter = findDelimiter(file, givesHeader);
  if (delimiter) {
    const rows = split(delimiter);
    const at = rows.findIndex(isHeader);
    return { delimiter, header: rows[at], body: rows.slice(at + 1) };
  }
  const bare = headerOptional && findDelimiter(file, (one) => (split(one)[0]?.length ?? 0) >= columns.length);
  if (bare) return { delimiter: bare, header: undefined, body: split(bare) };

  const place = split(findDelimiter(file))[0]?.[0]?.place;
  const lack = columns.length > 1 ? 'no row names them all' : 'no row names it';
  const found = place ? lack : 'the file is empty';
  const reason = `expected a header with the column${columns.length > 1 ? 's' : ''} ${listed(columns, 'and')}, but ${found}`;
  throw new InputError(reason, place ?? { file: file.name, line: 1, column: 1 });
}

/** A row that runs over, with two numbers side by side, most likely holds one number that its comma cut in two. */
function refuseCutNumber(row: readonly CsvCell[], width: number): void {
  const stray = row[width];
  if (!stray || !row.some(({ text }, at) => /^-?\d+,\d+$/.test(`${text},${row[at + 1]?.text ?? ''}`))) return;
  const reason = `${quote(stray.text)} stands beyond the ${counted(width, 'column')} of the table`;
  throw new InputError(`${reason}; write a decimal number with a point, and name every column`, stray.place);
}

/**
 * Reads a table as spreadsheets save it: any of three delimiters, a title above the header, columns in any order
 * and letter case, extra columns and empty rows. With no header, where that is allowed, columns come in order.
 */
export function readTable<Column extends string>(
  file: TextFile,
  columns: readonly Column[],
  { headerOptional = false } = {},
): Record<Column, CsvCell>[] {
  const { header, body, delimiter } = findLayout(file, columns, headerOptional);
  const names: readonly string[] = header?.map(toColumnName) ?? columns;
  const repeated = header?.find(
    (_, at) => columns.includes(names[at] as Column) && names.indexOf(names[at]!) < at,
  );
  if (repeated) throw new InputError(`two columns are called ${quote(repeated.text)}`, repeated.place);

  return body.map((row) => {
    if (delimiter === ',') refuseCutNumber(row, names.length);
    const last = row.at(-1)!;
    const missing = { text: '', place: { ...last.place, column: last.place.column! + last.text.length } };
    const cells = columns.map((name) => [name, row[names.indexOf(name)] ?? missing]);
    return Object.fromEntries(cells) as Record<Column, CsvCell>;
  });
}

/** The header of a table that has these columns and may have more, with each name as `readTable` takes it. */
export const readColumnNames = (file: TextFile, columns: readonly string[]): CsvCell[] =>
  findLayout(file, columns, false).header!.map((cell) => ({ ...cell, text: toColumnName(cell) }));

export interface CsvRow {
  /** Counts the rows that are not empty, from 0. */
  readonly index: number;
  readonly cells: readonly CsvCell[];
  /** The number of cells in the row, counting the trailing empty ones that `cells` leaves out. */
  readonly width: number;
}

/** Reads a file whose columns are not known beforehand. */
export function readCsv(file: TextFile): { delimiter: string; rows: CsvRow[] } {
  const delimiter = findDelimiter(file);
  return { delimiter, rows: readRows(file, delimiter, (cells, index, width) => ({ index, cells, width })) };
}

/** Sets one column in some rows, given by their `index`, and changes no other byte. A short row is made longer. */
export function withColumn(
  text: string,
  delimiter: string,
  column: number,
  cells: ReadonlyMap<number, string>,
): string {
  const byteOrderMark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const bytes = Buffer.from(text.slice(byteOrderMark.length));
  const pieces = [byteOrderMark];
  let [copied, start, index] = [0, 0, 0];
  let ends: number[] = [];
  const onRecord = (record: string[]): void => {
    const cell = record.some((field) => field.trim() !== '') ? cells.get(index++) : undefined;
    if (cell === undefined) return;
    const lacking = Math.max(0, column + 1 - ends.length);
    const to = ends[column - lacking]!;
    const from = lacking > 0 ? to : column === 0 ? start : ends[column - 1]! + 1;
    const isPlain = !cell.includes(delimiter) && !/["\r\n]/.test(cell);
    const written = isPlain ? cell : `"${cell.replaceAll('"', '""')}"`;
    pieces.push(bytes.toString('utf8', copied, from), delimiter.repeat(lacking), written);
    copied = to;
  };
  parse(bytes, {
    ...buildOptions(delimiter),
    record_delimiter: ['\r\n', '\n', '\r'],
    cast: (field, context) => {
      ends.push(context.bytes);
      return field;
    },
    on_record: (record, context) => {
      onRecord(record);
      [start, ends] = [context.bytes, []];
      return null;
    },
  });
  return pieces.join('') + bytes.toString('utf8', copied);
}
