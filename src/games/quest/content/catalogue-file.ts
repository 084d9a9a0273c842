import {
  onceAFile,
  readId,
  readRowRules,
  readRows,
  readWord,
  type ContentRow,
  type NumberColumn,
} from '../../../core/content.ts';
import type { Cell } from '../../../core/csv.ts';
import type { NumberRule } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { ATTRIBUTES, ELEMENTS, ITEM_KINDS, type Item, type ItemKind } from './items.ts';
import { isOriginalList, readOriginalList } from './original-list.ts';

const NUMBERS = {
  price: { describe: (id) => `The price of ${id}; at 0 it is not on sale` },
  level: { describe: (id) => `The level that a hero needs to buy ${id}`, min: 1 },
  damage: { describe: (id) => `The damage that ${id} adds to an attack` },
  hands: { describe: (id) => `The slots that ${id} takes`, min: 1, max: 2 },
  protection: { describe: (id) => `The damage that ${id} stops` },
  amount: { describe: (id) => `What drinking ${id} adds` },
  mana: { describe: (id) => `The MP that a cast of ${id} costs` },
  rounds: { describe: (id) => `The rounds that the debuff of ${id} lasts`, min: 1 },
  debuff: { describe: (id) => `The points that the debuff of ${id} takes off` },
} satisfies Record<string, NumberColumn>;

export type ItemNumber = keyof typeof NUMBERS;
export const ITEM_NUMBERS = Object.keys(NUMBERS) as readonly ItemNumber[];

export const COLUMNS = {
  weapon: ['id', 'price', 'level', 'damage', 'hands'],
  armour: ['id', 'price', 'level', 'protection'],
  potion: ['id', 'price', 'level', 'raises', 'amount'],
  spell: ['id', 'price', 'level', 'element', 'mana', 'damage', 'rounds', 'debuff'],
} as const;

type Column = (typeof COLUMNS)[ItemKind][number];
type ItemCells = Record<Column, Cell>;

export interface ItemRow extends ContentRow {
  readonly kind: ItemKind;
  readonly rules: Readonly<Record<string, NumberRule>>;
  /** The item, with the numbers of these rules where they have any. */
  build(values: Readonly<Record<string, number>>): Item;
}

/** What makes an item of a row's words, once it is given its numbers. */
function createItemBuilder(
  kind: ItemKind,
  id: string,
  row: ItemCells,
): (valueOf: (column: ItemNumber) => number) => Item {
  const raises = kind === 'potion' ? readWord(row.raises, 'attribute', ATTRIBUTES) : undefined;
  const element = kind === 'spell' ? readWord(row.element, 'element', ELEMENTS) : undefined;
  return (valueOf) => {
    const base = { id, price: valueOf('price'), level: valueOf('level') };
    switch (kind) {
      case 'weapon':
        return { kind, ...base, damage: valueOf('damage'), hands: valueOf('hands') };
      case 'armour':
        return { kind, ...base, protection: valueOf('protection') };
      case 'potion':
        return { kind, ...base, raises: raises!, amount: valueOf('amount') };
      case 'spell':
        return {
          kind,
          ...base,
          element: element!,
          mana: valueOf('mana'),
          damage: valueOf('damage'),
          rounds: valueOf('rounds'),
          debuff: valueOf('debuff'),
        };
    }
  };
}

function readItem(kind: ItemKind, row: ItemCells): ItemRow {
  const id = readId(row.id, 'item');
  const columns: readonly string[] = COLUMNS[kind];
  const numbers = columns.filter((column): column is ItemNumber => column in NUMBERS);
  const rules = readRowRules(id, row, numbers, NUMBERS);
  const make = createItemBuilder(kind, id, row);
  const under: ItemRow['build'] = (values) =>
    make((column) => values[`${id}.${column}`] ?? rules[`${id}.${column}`]!.default);
  return { id, kind, place: row.id.place, rules, build: under };
}

function readFile(kind: ItemKind, file: TextFile): ItemRow[] {
  const read = isOriginalList(file)
    ? (): ItemCells[] => readOriginalList(kind, file) as ItemCells[]
    : undefined;
  const rows = readRows<Column>(file, COLUMNS[kind], { holder: 'catalogue', thing: 'item' }, read);
  return rows.map((row) => readItem(kind, row));
}

const READERS = new Map(ITEM_KINDS.map((kind) => [kind, onceAFile((file) => readFile(kind, file))]));

/** Reads one kind of item from a CSV file, or from a list of the original game. */
export const readItems = (kind: ItemKind, file: TextFile): readonly ItemRow[] => READERS.get(kind)!(file);
