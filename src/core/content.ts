import { readTable, type CsvCell } from './csv.ts';
import { InputError, type Place } from './input-error.ts';
import { readNumber } from './numbers.ts';
import { whole, type NumberRule } from './rule-table.ts';
import type { TextFile } from './text-file.ts';
import { grouped, quote, unknown } from './wording.ts';

// What the tables of cards, items and monsters share: a row is one thing, and each of its numbers is a rule.

const MAX_LENGTH = 1_000_000;
const MAX_ROWS = 1000;
const MAX_ID_LENGTH = 40;
/** Far past the longest id. Normalising a long run of accents takes quadratic time. */
const MOST_READ = 1000;
const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_'’+-]*$/u;
const TOTAL = /^(grand_)?totals?$/;

/** An id as files, options, moves and rule keys all read it, so that `Iron Sword` is `iron_sword`. */
export const toId = (text: string): string =>
  text.trim().slice(0, MOST_READ).normalize().toLowerCase().replace(/\s+/g, '_');

/** `what` is the thing that a row holds, such as `card`, and `column` is where its id stands. */
export function readId({ text, place }: CsvCell, what: string, column = 'id'): string {
  const id = toId(text);
  if (TOTAL.test(id))
    throw new InputError(
      `${quote(text)} looks like a row of totals; delete it, or give the ${what} another ${column}`,
      place,
    );
  if (id.length <= MAX_ID_LENGTH && ID.test(id)) return id;
  const form = `up to ${MAX_ID_LENGTH} letters, digits, spaces, "_", "-", "+" and "'", starting with a letter or digit`;
  throw new InputError(`${column} must be ${form}, not ${id === '' ? 'empty' : quote(text)}`, place);
}

export function readWord<Word extends string>(
  { text, place }: CsvCell,
  what: string,
  words: readonly Word[],
): Word {
  const word = words.find((known) => known === text.toLowerCase());
  if (!word) throw new InputError(unknown(what, text, words), place);
  return word;
}

/** A column of whole numbers. */
export interface NumberColumn {
  /** The description of its rule for one row. */
  readonly describe: (id: string) => string;
  readonly min?: number;
  readonly max?: number;
}

/** The rules `<id>.<column>`, whose defaults are the numbers in a row. */
export function readRowRules<Column extends string>(
  id: string,
  row: Readonly<Record<NoInfer<Column>, CsvCell>>,
  names: readonly Column[],
  columns: Readonly<Record<NoInfer<Column>, NumberColumn>>,
): Record<string, NumberRule> {
  const rules = names.map((name): [string, NumberRule] => {
    const { describe, ...bounds } = columns[name];
    const rule = whole(0, describe(id), bounds);
    return [`${id}.${name}`, { ...rule, default: readNumber(row[name], name, rule) }];
  });
  return Object.fromEntries(rules);
}

/** The form of the keys that any row may have. */
export const keysEndingIn = (columns: readonly string[]): RegExp => new RegExp(`\\.(${columns.join('|')})$`);

/** The rules of all rows together. */
export const declareRules = <Rule>(
  rows: readonly { readonly rules: Readonly<Record<string, Rule>> }[],
): Record<string, Rule> => Object.fromEntries(rows.flatMap(({ rules }) => Object.entries(rules)));

/** What errors call a file, and the thing in one of its rows. */
interface Names {
  readonly holder: string;
  readonly thing: string;
  /** The column that tells the rows apart. Default: `id`. */
  readonly key?: string;
}

/** The rows that `read` finds in a file, which must be within the limits. */
export function readRows<Row extends { readonly id: CsvCell }>(
  file: TextFile,
  { holder, thing }: Names,
  read: () => Row[],
): Row[] {
  if (file.text.length > MAX_LENGTH)
    throw new InputError(`longer than the limit of ${grouped(MAX_LENGTH)} characters for a ${holder}`, {
      file: file.name,
    });
  const rows = read();
  const surplus = rows[MAX_ROWS];
  if (surplus)
    throw new InputError(`a ${holder} holds at most ${grouped(MAX_ROWS)} ${thing}s`, surplus.id.place);
  return rows;
}

/** A thing as its file has it, before any setting. */
export interface ContentRow {
  readonly id: string;
  /** Where its id stands. */
  readonly place: Place;
}

/** Makes things of a file's rows. There must be one or more, each with an id of its own. */
export function listEntries<Row extends { readonly id: CsvCell }, Rest>(
  file: TextFile,
  rows: readonly Row[],
  names: Names,
  readRest: (id: string, row: Row) => Rest,
): (ContentRow & Rest)[] {
  const entries = new Map<string, ContentRow & Rest>();
  for (const row of rows) {
    const [id, { place }] = [readId(row.id, names.thing, names.key), row.id];
    const earlier = entries.get(id);
    if (earlier) throw new InputError(`${quote(id)} is already on line ${earlier.place.line!}`, place);
    entries.set(id, { id, place, ...readRest(id, row) });
  }
  if (entries.size > 0) return [...entries.values()];
  throw new InputError(`there are no ${names.thing}s below the header`, { file: file.name });
}

/** Reads a CSV file of things with known columns. */
export function readEntries<Column extends string, Rest>(
  file: TextFile,
  columns: readonly ('id' | Column)[],
  names: Names,
  readRest: (id: string, row: Record<Column, CsvCell>) => Rest,
): (ContentRow & Rest)[] {
  const rows = readRows(file, names, () => readTable(file, columns));
  return listEntries(file, rows, names, readRest);
}

/** Keeps what a reader made of each file, since an experiment asks again for every variant. */
export function onceAFile<Content>(read: (file: TextFile) => Content): (file: TextFile) => Content {
  const contents = new WeakMap<TextFile, Content>();
  return (file) => contents.get(file) ?? contents.set(file, read(file)).get(file)!;
}
