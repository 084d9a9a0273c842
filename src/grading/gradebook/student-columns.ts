import type { CsvRow } from '../../core/csv.ts';
import { distinct, given } from '../../core/lists.ts';
import { tidyName, type Identity } from './matching.ts';
import { cellAt, classifyHeading, isWords, textsIn, type Sheet, type StudentHeading } from './sheet.ts';
import { wordsOf } from './words.ts';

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

function findHeaded({ header, otherColumns }: Sheet, ...kinds: StudentHeading[]): number[] {
  return (header?.cells ?? []).flatMap(({ text }, column) =>
    kinds.some((kind) => kind === classifyHeading(text)) && !otherColumns.includes(column) ? [column] : [],
  );
}

function findHeadedColumns(sheet: Sheet): StudentColumns {
  const names = findHeaded(sheet, 'name');
  const logins = findHeaded(sheet, 'login', 'id');
  const [[first], [last]] = [findHeaded(sheet, 'given'), findHeaded(sheet, 'family')];
  const half = first ?? last;
  if (half === undefined) return { names, logins };
  // Beside `Vorname` or `Surname`, a column `Name` holds the other half, unless it repeats this one.
  const repeatsHalf = (column: number): boolean =>
    sheet.body.every((row) =>
      wordsOf(cellAt(row, half).text).every((word) => wordsOf(cellAt(row, column).text).includes(word)),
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
function findUnheadedColumns(sheet: Sheet, headed: StudentColumns): StudentColumns {
  const { body, otherColumns } = sheet;
  const known = [...otherColumns, ...findHeaded(sheet, 'login', 'id', 'middle')];
  const free = [...Array(LEFT_COLUMNS).keys()].filter((column) => !known.includes(column));
  const all = (column: number, fits: (text: string) => boolean): boolean =>
    textsIn(body, column).every((text) => text === '' || fits(text));
  const filled = free.filter((column) => !all(column, (text) => SMALL_NUMBER.test(text)));
  if (filled.length === 0) return headed.logins.length > 0 ? headed : { names: [], logins: free.slice(0, 1) };

  const worded = filled.filter((column) => textsIn(body, column).some((text) => text && isWords(text)));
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
export function identifyRows(sheet: Sheet, known?: StudentColumns): (CsvRow & Identity)[] {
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
