import type { Cell } from '../../../core/csv.ts';
import { InputError } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import { withLineFeeds, type TextFile } from '../../../core/text-file.ts';
import { counted, listed } from '../../../core/wording.ts';
import { ELEMENTS, type Element, type ItemKind } from './items.ts';

// The original game's lists have no header: a line is a name and its numbers, with spaces between them.

const GAINS = ['str', 'dex', 'agi', 'mp', 'hp'] as const;

const FIELDS = {
  weapon: ['id', 'price', 'level', 'damage', 'two_handed'],
  armour: ['id', 'price', 'level', 'protection'],
  potion: ['id', 'price', ...GAINS],
  spell: ['id', 'price', 'level', 'mana', 'damage', 'rounds', 'debuff'],
} as const;

type ListLine = Record<(typeof FIELDS)[ItemKind][number], Cell>;

/** A CSV file's title may end in numbers too, but its header names the price. */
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

function readGain(line: ListLine): { raises: Cell; amount: Cell } {
  const range = { kind: 'whole', min: 0, max: 1_000_000 } as const;
  const [first = 'hp', second] = GAINS.filter((gain) => readNumber(line[gain], gain, range) > 0);
  if (second)
    throw new InputError(`a potion raises one thing, not both ${first} and ${second}`, line[second].place);
  return { raises: { ...line[first], text: first }, amount: line[first] };
}

/** The cells of a CSV file that a line has in another form. */
function deriveCells(kind: ItemKind, line: ListLine, file: TextFile): Record<string, Cell> {
  const cell = (value: string | number): Cell => ({ text: String(value), place: line.id.place });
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
export function readOriginalList(kind: ItemKind, file: TextFile): Record<string, Cell>[] {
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
