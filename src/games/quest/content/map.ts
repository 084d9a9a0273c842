import type { Host } from '../../../core/game-input.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import { placeAt, type TextFile } from '../../../core/text-file.ts';
import { counted, quote, unknown } from '../../../core/wording.ts';
import circuit from './standard/circuit.txt?raw';
import glen from './standard/glen.txt?raw';
import warren from './standard/warren.txt?raw';

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

const COMMON = 'c';
const MARKET = 'm';
const NONACCESSIBLE = 'n';

/** A square grid, whose blocks are numbered from 0 in reading order. */
export class QuestMap {
  readonly size: number;
  readonly start: number;
  readonly market: number;
  private readonly letters: string;
  /** The fewest moves from each block to the Market, or -1. */
  private readonly distances: Int32Array;

  constructor(
    readonly name: string,
    readonly rows: readonly string[],
  ) {
    this.size = rows.length;
    this.letters = rows.join('');
    this.market = this.letters.indexOf(MARKET);
    this.start = Math.min(this.market, this.letters.indexOf(COMMON));
    this.distances = this.measureDistances();
  }

  toRow(block: number): number {
    return Math.floor(block / this.size);
  }

  toColumn(block: number): number {
    return block % this.size;
  }

  /** `(row,column)`. */
  label(block: number): string {
    return `(${this.toRow(block)},${this.toColumn(block)})`;
  }

  /** Undefined beyond the edge. */
  neighbour(block: number, direction: Direction): number | undefined {
    const { size } = this;
    switch (direction) {
      case 'up':
        return block >= size ? block - size : undefined;
      case 'down':
        return block + size < this.letters.length ? block + size : undefined;
      case 'left':
        return this.toColumn(block) > 0 ? block - 1 : undefined;
      case 'right':
        return this.toColumn(block) < size - 1 ? block + 1 : undefined;
    }
  }

  isAccessible(block: number | undefined): boolean {
    return block !== undefined && this.letters[block] !== NONACCESSIBLE;
  }

  exits(block: number): Direction[] {
    return DIRECTIONS.filter((direction) => this.isAccessible(this.neighbour(block, direction)));
  }

  /** Undefined where no path leads there. */
  movesToMarket(block: number): number | undefined {
    return this.distances[block] === -1 ? undefined : this.distances[block];
  }

  /** The first move of a shortest path. Undefined in the Market, and where no path leads there. */
  wayToMarket(block: number): Direction | undefined {
    const nearer = this.distances[block]! - 1;
    return this.exits(block).find((exit) => this.distances[this.neighbour(block, exit)!] === nearer);
  }

  private measureDistances(): Int32Array {
    const distances = new Int32Array(this.letters.length).fill(-1);
    distances[this.market] = 0;
    const queue = [this.market];
    for (const block of queue) {
      for (const exit of this.exits(block)) {
        const next = this.neighbour(block, exit)!;
        if (distances[next] !== -1) continue;
        distances[next] = distances[block]! + 1;
        queue.push(next);
      }
    }
    return distances;
  }
}

const SIZES = { kind: 'whole', min: 2, max: 1000 } as const;
const MAX_NAME_LENGTH = 40;

export const STANDARD_MAPS: ReadonlyMap<string, TextFile> = new Map(
  Object.entries({ glen, warren, circuit }).map(([name, text]) => [name, { name: `${name}.txt`, text }]),
);

interface MapWord {
  readonly text: string;
  readonly offset: number;
}

/** Hands out a file's words one at a time, so that a wrong file is refused at its first fault. */
class WordReader {
  private readonly word = /\S+/g;
  private readonly loneLetter = /[^\S\r\n]+\S(?!\S)/y;

  constructor(private readonly file: TextFile) {}

  next(): MapWord | undefined {
    const match = this.word.exec(this.file.text);
    return match ? { text: match[0], offset: match.index } : undefined;
  }

  expect(what: string): MapWord {
    const word = this.next();
    if (word) return word;
    throw this.fault(`expected ${what}, but the file ends`, this.file.text.trimEnd().length);
  }

  /** Whether the next word is a single letter on the same line. */
  hasLoneLetter(): boolean {
    this.loneLetter.lastIndex = this.word.lastIndex;
    return this.loneLetter.test(this.file.text);
  }

  fault(reason: string, offset: number): InputError {
    return new InputError(reason, placeAt(this.file, offset));
  }
}

interface MapRow {
  readonly letters: string;
  /** Where a column's letter stands. */
  locateColumn(col: number): number;
}

/** A row is one word, or letters with spaces between them. */
function readRow(words: WordReader, row: number, size: number): MapRow {
  const parts = [words.expect(`row ${row + 1} of ${size}`)];
  const spaced = parts[0]!.text.length === 1;
  while (spaced && parts.length < size && words.hasLoneLetter()) parts.push(words.next()!);
  const offsets = parts.map(({ offset }) => offset);
  const locateColumn = (col: number): number => (spaced ? offsets[col]! : offsets[0]! + col);

  const letters = parts.map(({ text }) => text).join('');
  const stray = /[^cmnCMN]/u.exec(letters);
  if (stray) {
    const reason = `unknown block ${quote(stray[0])}; expected c (Common), m (Market) or n (Nonaccessible)`;
    throw words.fault(reason, locateColumn(stray.index));
  }
  if (letters.length !== size) {
    const reason = `this row has ${counted(letters.length, 'block')}, but the map is a square of size ${size}`;
    throw words.fault(reason, locateColumn(0));
  }
  return { letters: letters.toLowerCase(), locateColumn };
}

export function readMap(file: TextFile, host: Host): QuestMap {
  const words = new WordReader(file);
  const name = words.expect("the map's name");
  if (name.text.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name.text)) {
    const reason = `the name must be up to ${MAX_NAME_LENGTH} printable characters, not ${quote(name.text)}`;
    throw words.fault(reason, name.offset);
  }
  const { text, offset } = words.expect("the map's size");
  const size = readNumber({ text, place: placeAt(file, offset) }, 'the size, after a one-word name,', SIZES);
  const rows = Array.from({ length: size }, (_, row) => readRow(words, row, size));
  const surplus = words.next();
  if (surplus) throw words.fault(`${quote(surplus.text)} follows the last of ${size} rows`, surplus.offset);

  const locateBlock = (block: number): Place =>
    placeAt(file, rows[Math.floor(block / size)]!.locateColumn(block % size));
  const grid = rows.map(({ letters }) => letters);
  checkBlocks(grid.join(''), locateBlock);
  const map = new QuestMap(name.text, grid);
  if (map.exits(map.start).length === 0) {
    const reason = `the party starts on ${map.label(map.start)}, the first accessible block, and cannot leave it`;
    throw new InputError(reason, locateBlock(map.start));
  }
  if (map.movesToMarket(map.start) === undefined) {
    host.warn(
      'no path leads from the start to the Market, so the party cannot shop',
      locateBlock(map.market),
    );
  }
  return map;
}

function checkBlocks(letters: string, locateBlock: (block: number) => Place): void {
  const market = letters.indexOf(MARKET);
  if (market === -1) throw new InputError('the map has no Market (m); it needs exactly one', locateBlock(0));
  const second = letters.indexOf(MARKET, market + 1);
  if (second !== -1) throw new InputError('a second Market (m); a map has exactly one', locateBlock(second));
  if (!letters.includes(COMMON)) throw new InputError('the map has no Common block (c)', locateBlock(0));
}

/** A plain word names a standard map, and anything with a dot or a slash is a path. */
export function findMapFile(option: string, place: Place | undefined, host: Host): TextFile {
  if (/[./\\]/.test(option)) return host.read(option);
  const standard = STANDARD_MAPS.get(option.toLowerCase());
  if (standard) return standard;
  const reason = unknown('map', option, [...STANDARD_MAPS.keys()]);
  throw new InputError(`${reason} (for a file of that name, write ${quote(`./${option}`)})`, place);
}
