import { readCsv, type CsvCell, type CsvRow } from '../../core/csv.ts';
import { InputError } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import type { Written } from '../../core/numbers.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, listed, quote, unknown } from '../../core/wording.ts';
import { tidyName, type Identity } from './matching.ts';
import { folded, splitWords } from './words.ts';

/** A CSV file about students, with its header found. */
export interface CsvSheet {
  readonly file: string;
  readonly delimiter: string;
  readonly header: CsvRow | undefined;
  /** A row called `Points Possible`, which holds the maximum of each column. */
  readonly maxima: CsvRow | undefined;
  /** The other rows below the header. */
  readonly body: readonly CsvRow[];
  /** The columns that are known to say something other than who a student is. */
  readonly otherColumns: readonly number[];
}

/** What the reader of a sheet expects in it. */
export interface SheetHints {
  /** The headings that it will look for, by which a header in any language is known. */
  readonly headings?: readonly string[];
  /** True if, in a sheet with no header, only the first column names the student. */
  readonly isNameFirst?: boolean;
}

/** What a column says of a student, by its heading. The first that fits counts. */
const STUDENT_HEADINGS = {
  login: /\b(login|user ?name|github)\b|^(user|account)$/,
  id: /\b(e?mail|(net|user)?id|identifier|account)\b|^(participant|student (number|no))$|^matri[ck]/,
  middle: /\b(middle|nick|preferred|short) ?names?\b/,
  given: /\b(first|given|fore|christian) ?names?\b|^(first|prenume|prenom|vorname|imie|primeiro nome)$/,
  family: /\b(last|family|sur) ?names?\b|^(last|nachname|nazwisko|apellidos?|(cog|sobre)nome)$|de famil/,
  name: /\b(names?|fullname|nume|nom|nombre|nome)\b|^(students?|submission|folder)$/,
};
export type StudentHeading = keyof typeof STUDENT_HEADINGS;

const SOMEONE_ELSE =
  /\b(group|team|partner|tutor|marker|grader|teacher|parent|section|course|assignment|file)\b/;
/** How far down a header is looked for. */
const TOP_ROWS = 10;

/** An empty cell where the row is too short. */
export const cellAt = ({ cells }: CsvRow, column: number): CsvCell =>
  cells[column] ?? { text: '', place: cells.at(-1)!.place };

export const readColumn = (rows: readonly CsvRow[], column: number): string[] =>
  rows.map((row) => cellAt(row, column).text);

export const isBlank = ({ text }: Written): boolean => text === '' || text === '-';

export const isNumber = (text: string): boolean => /^\d+([.,]\d+)*$/.test(text);

/** Neither a number nor an address. */
const isWords = (text: string): boolean => !/[\d@]/.test(text);

/** Headings are compared without capitals, accents and punctuation. */
export function columnsHeaded(header: CsvRow | undefined, heading: string | RegExp): number[] {
  const fits = (text: string): boolean =>
    typeof heading === 'string' ? text === folded(heading) : heading.test(text);
  return (header?.cells ?? []).flatMap(({ text }, column) => (fits(folded(text)) ? [column] : []));
}

function classifyHeading(text: string): StudentHeading | undefined {
  const heading = folded(text);
  if (!isWords(text) || SOMEONE_ELSE.test(heading)) return undefined;
  const kinds = Object.keys(STUDENT_HEADINGS) as StudentHeading[];
  return kinds.find((kind) => STUDENT_HEADINGS[kind].test(heading));
}

export const isStudentHeading = (text: string): boolean => classifyHeading(text) !== undefined;

/** A header is wider than any title above it. It has a known heading, or words above numbers or addresses. */
function findHeader(rows: readonly CsvRow[], wanted: readonly string[]): CsvRow | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const candidates = top.filter(({ cells }, at) =>
    top.slice(0, at).every((above) => above.cells.length < cells.length),
  );
  const isKnown = ({ cells }: CsvRow): boolean =>
    cells.some(({ text }) => wanted.includes(folded(text))) ||
    (cells.some(({ text }) => isStudentHeading(text)) &&
      !cells.some(({ text }) => /@|^\d+[.,]?\d{0,2}$/.test(text)));
  const standsAboveData = ({ cells, index }: CsvRow): boolean =>
    index + 1 < rows.length &&
    cells.every(({ text }) => isWords(text)) &&
    cells.some((_, column) => !readColumn(rows.slice(index + 1), column).some(isWords));
  return candidates.findLast(isKnown) ?? candidates.findLast(standsAboveData);
}

/** Where a cell with a comma lacks its quotes, all cells after it stand in the wrong column. */
function refuseOverrun(header: CsvRow, body: readonly CsvRow[]): void {
  const stray = body.find(({ cells }) => cells.length > header.width)?.cells[header.width];
  if (!stray) return;
  const reason = `${quote(stray.text)} stands beyond the ${counted(header.width, 'column')} of the table`;
  throw new InputError(
    `${reason}; put a cell that holds a comma in quotes, and name every column`,
    stray.place,
  );
}

export function readSheet(file: TextFile, { headings = [], isNameFirst = false }: SheetHints = {}): CsvSheet {
  const { delimiter, rows } = readCsv(file);
  const header = findHeader(rows, headings.map(folded));
  const below = rows.slice((header?.index ?? -1) + 1);
  const maxima = below.find(({ cells }) => folded(cells[0]!.text) === 'points possible');
  const body = below.filter((row) => row !== maxima);
  if (header && delimiter === ',') refuseOverrun(header, body);
  const otherColumns =
    !header && isNameFirst
      ? distinct(body.flatMap(({ cells }) => [...cells.keys()].slice(1)))
      : [...headings, SOMEONE_ELSE].flatMap((heading) => columnsHeaded(header, heading));
  return { file: file.name, delimiter, header, maxima, body, otherColumns };
}

/** The column with this heading, if there is one. `what` names its content in the error for several such columns. */
export function findOnlyColumn(
  { file, header }: CsvSheet,
  heading: RegExp,
  what: string,
): number | undefined {
  const columns = columnsHeaded(header, heading);
  if (columns.length < 2) return columns[0];
  const headings = listed(columns.map((column) => quote(cellAt(header!, column).text)));
  throw new InputError(`the ${what} could be in ${headings}; rename all but one`, { file });
}

/** The one of these columns that `--column` names, or else the only one. `spell` lists the names of a heading. */
export function chooseGradeColumn(
  { file, header }: CsvSheet,
  columns: readonly number[],
  wanted?: string,
  spell = (heading: string): readonly string[] => [heading],
): number {
  const headingAt = (column: number): string => cellAt(header!, column).text;
  const fitting = columns.filter(
    (column) => wanted === undefined || spell(headingAt(column)).map(folded).includes(folded(wanted)),
  );
  if (fitting.length === 1) return fitting[0]!;
  if (fitting.length === 0) {
    const hint = 'it must be one that takes grades';
    throw new InputError(unknown('column', wanted!, columns.map(headingAt), hint), { file });
  }
  const choices = listed(fitting.map((column) => quote(headingAt(column))));
  const remedy = distinct(fitting.map(headingAt)).length > 1 ? 'name one with --column' : 'rename one';
  throw new InputError(`the grades could go in ${choices}; ${remedy}`, { file });
}

/** The decimal mark of the first of these texts that is a number with decimals. */
export const findDecimalMark = (texts: readonly string[]): '.' | ',' | undefined =>
  texts.map((text) => /^[\d.,]+([.,])\d+$/.exec(text)?.[1] as '.' | ',' | undefined).find(Boolean);

/** The columns that tell who a student is. */
interface StudentColumns {
  /** Each holds a whole name. */
  readonly names: readonly number[];
  /** Each holds a login, an address or a number. */
  readonly logins: readonly number[];
  /** Each is a list of columns that make a whole name together, first name first. One of them alone names nobody. */
  readonly joined?: readonly (readonly number[])[];
}

/** A mark or a row's number, as opposed to a student's number. */
const SMALL_NUMBER = /^-?\d{0,3}([.,]\d+)?$/;
/** How far to the right names are looked for under headings that are not known. */
const LEFT_COLUMNS = 6;

function findHeaded({ header, otherColumns }: CsvSheet, ...kinds: StudentHeading[]): number[] {
  return (header?.cells ?? []).flatMap(({ text }, column) =>
    kinds.some((kind) => kind === classifyHeading(text)) && !otherColumns.includes(column) ? [column] : [],
  );
}

function findHeadedColumns(sheet: CsvSheet): StudentColumns {
  const names = findHeaded(sheet, 'name');
  const logins = findHeaded(sheet, 'login', 'id');
  const [[first], [last]] = [findHeaded(sheet, 'given'), findHeaded(sheet, 'family')];
  const half = first ?? last;
  if (half === undefined) return { names, logins };
  // Beside `Vorname` or `Surname`, a column `Name` holds the other half, unless it repeats this one.
  const repeatsHalf = (column: number): boolean =>
    sheet.body.every((row) =>
      splitWords(cellAt(row, half).text).every((word) => splitWords(cellAt(row, column).text).includes(word)),
    );
  const otherHalf = given(first, last).length === 1 ? names.find((one) => !repeatsHalf(one)) : undefined;
  const [start, end] = [first ?? otherHalf, last ?? otherHalf];
  if (start === undefined || end === undefined) return { names, logins };
  const withMiddle = findHeaded(sheet, 'middle').map((middle) => [start, middle, end]);
  return { names: names.filter((one) => one !== otherHalf), logins, joined: [[start, end], ...withMiddle] };
}

/**
 * With no heading for the names, they are in the first column of words, or in the first two. Nothing tells which of
 * two is the first name, so both orders count.
 */
function findUnheadedColumns(sheet: CsvSheet, headed: StudentColumns): StudentColumns {
  const { body, otherColumns } = sheet;
  const known = [...otherColumns, ...findHeaded(sheet, 'login', 'id', 'middle')];
  const free = [...Array(LEFT_COLUMNS).keys()].filter((column) => !known.includes(column));
  const all = (column: number, fits: (text: string) => boolean): boolean =>
    readColumn(body, column).every((text) => text === '' || fits(text));
  const filled = free.filter((column) => !all(column, (text) => SMALL_NUMBER.test(text)));
  if (filled.length === 0) return headed.logins.length > 0 ? headed : { names: [], logins: free.slice(0, 1) };

  const worded = filled.filter((column) => readColumn(body, column).some((text) => text && isWords(text)));
  const logins = [...headed.logins, ...filled.filter((column) => !worded.includes(column))];
  const [one, next] = worded;
  if (one === undefined) return { names: [], logins };
  const halves = findHeaded(sheet, 'given', 'family');
  const isWhole = (column: number): boolean =>
    !halves.includes(column) && all(column, (text) => text.includes(' '));
  const isAllThereIs = headed.logins.length === 0 && halves.length === 0;
  if (next === undefined) return { names: isAllThereIs || isWhole(one) ? [one] : [], logins };
  const names = [one, next].filter(isWhole).slice(0, 1);
  const isLogin = (column: number): boolean =>
    names.length > 0 && !halves.includes(column) && all(column, (text) => /^[^\p{Lu}\s]+$/u.test(text));
  return {
    names,
    logins: [...logins, ...[one, next].filter(isLogin)],
    joined: [
      [one, next],
      [next, one],
    ],
  };
}

/** The rows that name somebody. `known` are columns that a course system's own layout gives. */
export function identifyRows(sheet: CsvSheet, known?: StudentColumns): (CsvRow & Identity)[] {
  const headed = findHeadedColumns(sheet);
  const hasNames = known !== undefined || headed.names.length > 0 || headed.joined !== undefined;
  const columns = hasNames ? headed : findUnheadedColumns(sheet, headed);
  const loginColumns = findHeaded(sheet, 'login');

  return sheet.body.flatMap((row) => {
    const read = (some: readonly number[] = []): string[] =>
      some.map((column) => cellAt(row, column).text.normalize()).filter((text) => text !== '');
    const whole = read([...(known?.names ?? []), ...columns.names]);
    const joined = (columns.joined ?? []).flatMap((some) => read(some).join(' ') || []);
    const ids = read([...(known?.logins ?? []), ...columns.logins]);
    // A column of names may hold addresses, and a column of identifiers may hold names.
    const isName = (id: string): boolean =>
      isWords(id) && /[\s\p{Lu}]/u.test(id) && !read(loginColumns).includes(id);
    const names = [...whole.filter((text) => !text.includes('@')), ...joined, ...ids.filter(isName)];
    const logins = [...whole.filter((text) => text.includes('@')), ...ids.filter((id) => !isName(id))];
    const label = names[0] ?? logins[0];
    if (label === undefined) return [];
    return { ...row, label, names: distinct(names.map(tidyName)), logins, hasLogin: loginColumns.length > 0 };
  });
}
