import { readTable, type Cell } from '../../../core/csv.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { grouped, quote, unknown } from '../../../core/wording.ts';
import { ATTRIBUTES, ELEMENTS, idOf, type Item, type ItemBase, type ItemKind } from './items.ts';

const MAX_LENGTH = 1_000_000;
const MAX_ITEMS = 1000;
const MAX_NUMBER = 1_000_000;
const MAX_ID_LENGTH = 40;
const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_'’-]*$/u;
const TOTAL = /^(grand_)?totals?$/;

export const COLUMNS = {
  weapon: ['id', 'price', 'level', 'damage', 'hands'],
  armour: ['id', 'price', 'level', 'protection'],
  potion: ['id', 'price', 'level', 'raises', 'amount'],
  spell: ['id', 'price', 'level', 'element', 'mana', 'damage', 'rounds', 'debuff'],
} as const;

type Column = (typeof COLUMNS)[ItemKind][number];
type Row = Record<Column, Cell>;

/** An item, and where its id stands. */
export interface Entry {
  readonly item: Item;
  readonly place: Place;
}

const readWhole = (row: Row, column: Column, min = 0, max = MAX_NUMBER): number =>
  readNumber(row[column], column, { kind: 'whole', min, max });

function oneOf<Word extends string>({ text, place }: Cell, what: string, words: readonly Word[]): Word {
  const word = words.find((known) => known === text.toLowerCase());
  if (!word) throw new InputError(unknown(what, text, words), place);
  return word;
}

function readId({ text, place }: Cell): string {
  const id = idOf(text);
  if (TOTAL.test(id))
    throw new InputError(
      `${quote(text)} looks like a row of totals; delete it, or give the item another id`,
      place,
    );
  if (id.length <= MAX_ID_LENGTH && ID.test(id)) return id;
  const form = `up to ${MAX_ID_LENGTH} letters, digits, spaces, "_", "-" and "'", starting with a letter or digit`;
  throw new InputError(`id must be ${form}, not ${id === '' ? 'empty' : quote(text)}`, place);
}

function readItem(kind: ItemKind, row: Row): Item {
  const base: ItemBase = {
    id: readId(row.id),
    price: readWhole(row, 'price'),
    level: readWhole(row, 'level', 1),
  };
  switch (kind) {
    case 'weapon':
      return { kind, ...base, damage: readWhole(row, 'damage'), hands: readWhole(row, 'hands', 1, 2) };
    case 'armour':
      return { kind, ...base, protection: readWhole(row, 'protection') };
    case 'potion':
      return {
        kind,
        ...base,
        raises: oneOf(row.raises, 'attribute', ATTRIBUTES),
        amount: readWhole(row, 'amount'),
      };
    case 'spell':
      return {
        kind,
        ...base,
        element: oneOf(row.element, 'element', ELEMENTS),
        mana: readWhole(row, 'mana'),
        damage: readWhole(row, 'damage'),
        rounds: readWhole(row, 'rounds', 1),
        debuff: readWhole(row, 'debuff'),
      };
  }
}

/** Reads the CSV file of one kind of item. */
export function readEntries(kind: ItemKind, file: TextFile): Entry[] {
  if (file.text.length > MAX_LENGTH) {
    const reason = `longer than the limit of ${grouped(MAX_LENGTH)} characters for a catalogue`;
    throw new InputError(reason, { file: file.name });
  }
  const rows = readTable<Column>(file, COLUMNS[kind]);
  const surplus = rows[MAX_ITEMS];
  if (surplus)
    throw new InputError(`a catalogue holds at most ${grouped(MAX_ITEMS)} items`, surplus.id.place);
  return rows.map((row) => ({ item: readItem(kind, row), place: row.id.place }));
}
