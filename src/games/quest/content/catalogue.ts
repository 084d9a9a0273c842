import {
  onceAFile,
  readId,
  readRowRules,
  readRows,
  readWord,
  toId,
  type ContentRow,
  type NumberColumn,
} from '../../../core/content.ts';
import { readTable, type CsvCell } from '../../../core/csv.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import type { NumberRule, RuleSources } from '../../../core/rule-table.ts';
import { withLineFeeds, type TextFile } from '../../../core/text-file.ts';
import { counted, listed, quote, unknown } from '../../../core/wording.ts';
import {
  ATTRIBUTES,
  describeKind,
  ELEMENTS,
  isOnSale,
  ITEM_KINDS,
  type Element,
  type Item,
  type ItemKind,
} from './items.ts';
import armours from './standard/armours.csv?raw';
import potions from './standard/potions.csv?raw';
import spells from './standard/spells.csv?raw';
import weapons from './standard/weapons.csv?raw';

// The original game's lists have no header: a line is a name and its numbers, with spaces between them.

const GAINS = ['str', 'dex', 'agi', 'mp', 'hp'] as const;

const FIELDS = {
  weapon: ['id', 'price', 'level', 'damage', 'two_handed'],
  armour: ['id', 'price', 'level', 'protection'],
  potion: ['id', 'price', ...GAINS],
  spell: ['id', 'price', 'level', 'mana', 'damage', 'rounds', 'debuff'],
} as const;

type ListLine = Record<(typeof FIELDS)[ItemKind][number], CsvCell>;

/**
 * True if the file starts with a name and two numbers. A CSV file's title may too, but then its header says "price".
 */
export const isOriginalList = ({ text }: TextFile): boolean =>
  /^\s*[^\s,;]+[ \t]+\d+[ \t]+\d/.test(text) && !/\bprice\b/i.test(text);

/** The original keeps a list for each element, which only the file's name tells. */
export const findElementInName = ({ name }: TextFile): Element | undefined =>
  ELEMENTS.find((element) => new RegExp(`(?<![a-z])${element}`, 'i').test(name.split(/[/\\]/).at(-1)!));

function requireElement(file: TextFile): Element {
  const element = findElementInName(file);
  if (element) return element;
  const reason = `a list of spells has no column for their element, so a word of its name must begin with ${listed(ELEMENTS)}`;
  throw new InputError(`${reason}, as in firespell_list.txt`, { file: file.name });
}

function readGain(line: ListLine): { raises: CsvCell; amount: CsvCell } {
  const range = { kind: 'whole', min: 0, max: 1_000_000 } as const;
  const [first = 'hp', second] = GAINS.filter((gain) => readNumber(line[gain], gain, range) > 0);
  if (second)
    throw new InputError(`a potion raises one thing, not both ${first} and ${second}`, line[second].place);
  return { raises: { ...line[first], text: first }, amount: line[first] };
}

/** Derives the CSV columns that a line of an original list gives in another form. */
function deriveCells(kind: ItemKind, line: ListLine, file: TextFile): Record<string, CsvCell> {
  const cell = (value: string | number): CsvCell => ({ text: String(value), place: line.id.place });
  switch (kind) {
    case 'weapon':
      return {
        hands: cell(1 + readNumber(line.two_handed, 'two_handed', { kind: 'whole', min: 0, max: 1 })),
      };
    case 'armour':
      return {};
    case 'potion':
      return { level: cell(1), ...readGain(line) };
    case 'spell':
      return { element: cell(requireElement(file)) };
  }
}

/** Reads a list as the rows that a CSV file of the same items would have. */
function readOriginalList(kind: ItemKind, file: TextFile): Record<string, CsvCell>[] {
  const fields = FIELDS[kind];
  return withLineFeeds(file)
    .text.split('\n')
    .flatMap((text, at) => {
      const cells = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
        text: word,
        place: { file: file.name, line: at + 1, column: index + 1 },
      }));
      if (cells.length === 0) return [];
      if (cells.length !== fields.length) {
        const reason = `each line of the ${kind}s has ${listed(fields, 'and')}, but this one has ${counted(cells.length, 'word')}`;
        throw new InputError(reason, (cells[fields.length] ?? cells.at(-1)!).place);
      }
      const line = Object.fromEntries(fields.map((field, column) => [field, cells[column]])) as ListLine;
      return { ...line, ...deriveCells(kind, line, file) };
    });
}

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

type ItemColumn = (typeof COLUMNS)[ItemKind][number];
type ItemCells = Record<ItemColumn, CsvCell>;

export interface ItemRow extends ContentRow {
  readonly kind: ItemKind;
  readonly rules: Readonly<Record<string, NumberRule>>;
  /** Builds the item. Its numbers come from these rule values, or else from the file. */
  build(values: Readonly<Record<string, number>>): Item;
}

/** Reads a row's words, and returns a function that builds the item from its numbers. */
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
  const rows = readRows(file, { holder: 'catalogue', thing: 'item' }, () =>
    isOriginalList(file) ? (readOriginalList(kind, file) as ItemCells[]) : readTable(file, COLUMNS[kind]),
  );
  return rows.map((row) => readItem(kind, row));
}

const READERS = new Map(ITEM_KINDS.map((kind) => [kind, onceAFile((file) => readFile(kind, file))]));

/** Reads one kind of item from a CSV file, or from a list of the original game. */
const readItems = (kind: ItemKind, file: TextFile): readonly ItemRow[] => READERS.get(kind)!(file);

export const STANDARD_CATALOGUES: Readonly<Record<ItemKind, TextFile>> = {
  weapon: { name: 'weapons.csv', text: weapons },
  armour: { name: 'armours.csv', text: armours },
  potion: { name: 'potions.csv', text: potions },
  spell: { name: 'spells.csv', text: spells },
};

/** The user's files. A kind with none has the standard one. */
export type CatalogueFiles = Readonly<Partial<Record<ItemKind, readonly TextFile[]>>>;

/** The original game keeps its starter goods in its program, so its lists get the standard ones. */
function listRowsOfKind(kind: ItemKind, files: readonly TextFile[]): ItemRow[] {
  const own = files.flatMap((file) => readItems(kind, file));
  if (!files.every(isOriginalList)) return own;
  const starters = readItems(kind, STANDARD_CATALOGUES[kind]).filter(
    (entry) => !isOnSale(entry.build({})) && !own.some(({ id }) => id === entry.id),
  );
  return [...starters, ...own];
}

/** The error for an id that is used twice. It points into the user's file, even if the standard one was read later. */
function describeClash(earlier: ItemRow, later: ItemRow, files: CatalogueFiles): InputError {
  const isOwn = ({ kind, place }: ItemRow): boolean =>
    files[kind]?.some(({ name }) => name === place.file) ?? false;
  const [culprit, holder] = isOwn(later) ? [later, earlier] : [earlier, later];
  const where = `on line ${holder.place.line!} of ${isOwn(holder) ? '' : 'the standard '}${holder.place.file}`;
  return new InputError(
    `${quote(culprit.id)} is already the id of ${describeKind(holder)}, ${where}`,
    culprit.place,
  );
}

/** Weapons, armours, potions and spells, each in the order of its files. Moves name an item by its id alone. */
export function listItemRows(files: CatalogueFiles): ItemRow[] {
  const entries = new Map<string, ItemRow>();
  for (const kind of ITEM_KINDS) {
    for (const entry of listRowsOfKind(kind, files[kind] ?? [STANDARD_CATALOGUES[kind]])) {
      const earlier = entries.get(entry.id);
      if (earlier) throw describeClash(earlier, entry, files);
      entries.set(entry.id, entry);
    }
  }
  return [...entries.values()];
}

/** Every item of a game, with the numbers that its rules give. */
export class Catalogue {
  readonly items: readonly Item[];
  /** What the Market sells. */
  readonly stock: readonly Item[];
  private readonly byId: ReadonlyMap<string, Item>;

  constructor(
    private readonly files: CatalogueFiles,
    rules: Readonly<Record<string, number>> = {},
  ) {
    this.items = listItemRows(files).map((entry) => entry.build(rules));
    this.stock = this.items.filter(isOnSale);
    this.byId = new Map(this.items.map((item) => [item.id, item]));
  }

  find(text: string): Item | undefined {
    return this.byId.get(toId(text));
  }

  /** Whether a kind comes from the original game's lists. */
  isOriginal(kind: ItemKind): boolean {
    return this.files[kind]?.every(isOriginalList) ?? false;
  }

  /** The user's first file of a kind, for a fault of the kind as a whole. */
  locateFile(kind: ItemKind): Place | undefined {
    const file = this.files[kind]?.[0];
    return file && { file: file.name };
  }

  /** The message for a text that names no item. */
  describeUnknown(text: string): string {
    return unknown('item', text, [...this.byId.keys()], 'no catalogue has that id');
  }
}

/** The options that name files of items. */
export type CatalogueOptions = Readonly<
  Partial<Record<`${ItemKind}s`, string | readonly string[] | undefined>>
>;

export function openCatalogueFiles({
  options,
  host,
}: Omit<RuleSources<CatalogueOptions>, 'settings'>): CatalogueFiles {
  const named = ITEM_KINDS.flatMap((kind) => {
    const paths = options[`${kind}s`];
    return paths === undefined ? [] : [[kind, [paths].flat().map((path) => host.read(path))] as const];
  });
  return Object.fromEntries(named);
}
