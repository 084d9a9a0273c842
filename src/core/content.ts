import { readTable, type Cell } from './csv.ts';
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
export const idOf = (text: string): string =>
  text.trim().slice(0, MOST_READ).normalize().toLowerCase().replace(/\s+/g, '_');

/** `what` is the thing that a row holds, such as `card`. */
export function readId({ text, place }: Cell, what: string): string {
  const id = idOf(text);
  if (TOTAL.test(id))
    throw new InputError(
      `${quote(text)} looks like a row of totals; delete it, or give the ${what} another id`,
      place,
    );
  if (id.length <= MAX_ID_LENGTH && ID.test(id)) return id;
  const form = `up to ${MAX_ID_LENGTH} letters, digits, spaces, "_", "-", "+" and "'", starting with a letter or digit`;
  throw new InputError(`id must be ${form}, not ${id === '' ? 'empty' : quote(text)}`, place);
}

export function readWord<Word extends string>(
  { text, place }: Cell,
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
  row: Readonly<Record<NoInfer<Column>, Cell>>,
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
export const rulesOf = <Rule>(
  rows: readonly { readonly rules: Readonly<Record<string, Rule>> }[],
): Record<string, Rule> => Object.fromEntries(rows.flatMap(({ rules }) => Object.entries(rules)));

/** The rows of a file that is within the limits, by default as CSV. `holder` and `things` name it and them in errors. */
export function readRows<Column extends string>(
  file: TextFile,
  columns: readonly ('id' | Column)[],
  { holder, things }: { readonly holder: string; readonly things: string },
  read = (): Record<'id' | Column, Cell>[] => readTable(file, columns),
): Record<'id' | Column, Cell>[] {
  if (file.text.length > MAX_LENGTH)
    throw new InputError(`longer than the limit of ${grouped(MAX_LENGTH)} characters for a ${holder}`, {
      file: file.name,
    });
  const rows = read();
  const surplus = rows[MAX_ROWS];
  if (surplus)
    throw new InputError(`a ${holder} holds at most ${grouped(MAX_ROWS)} ${things}`, surplus.id.place);
  return rows;
}

export function refuseRepeatedIds(rows: readonly { readonly id: string; readonly place: Place }[]): void {
  const places = new Map<string, Place>();
  for (const { id, place } of rows) {
    const earlier = places.get(id);
    if (earlier) throw new InputError(`${quote(id)} is already on line ${earlier.line!}`, place);
    places.set(id, place);
  }
}

/** Keeps what a reader made of each file, since an experiment asks again for every variant. */
export function onceAFile<Content>(read: (file: TextFile) => Content): (file: TextFile) => Content {
  const contents = new WeakMap<TextFile, Content>();
  return (file) => contents.get(file) ?? contents.set(file, read(file)).get(file)!;
}
