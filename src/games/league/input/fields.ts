import { InputError, type Place } from '../../../core/input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from '../../../core/text-file.ts';
import { capitalised, counted, grouped, listed, quote, unknown } from '../../../core/wording.ts';
import type { AngelKind } from '../angels.ts';
import {
  HERO_CLASSES,
  toLetter,
  LIMITS,
  MOVE_LETTERS,
  TERRAIN_LETTERS,
  type AngelSpawn,
  type HeroClass,
  type HeroStart,
} from '../vocabulary.ts';

/** A piece of a file. Its place is worked out only for an error. */
export interface Token {
  readonly text: string;
  /** The place of the character at this index of the text. */
  locate(index: number): Place;
}

export const errorAt = (token: Token, reason: string, index = 0): InputError =>
  new InputError(reason, token.locate(index));

const WORD = /\S+/g;
const LISTED_WORD = /[^\s,]+/g;

/** One word of a line. To locate it, the line is matched again and match `number` (from 0) is taken. */
class Word implements Token {
  constructor(
    readonly text: string,
    private readonly line: Token,
    private readonly pattern: RegExp,
    private readonly number: number,
  ) {}

  locate(index: number): Place {
    return this.line.locate([...this.line.text.matchAll(this.pattern)][this.number]!.index + index);
  }
}

export class Span implements Token {
  constructor(
    private readonly file: TextFile,
    private readonly offset: number,
    readonly text: string,
  ) {}

  locate(index: number): Place {
    return placeAt(this.file, this.offset + index);
  }

  /** The pieces between white space. With `commasToo`, commas also separate them. */
  words(commasToo = false): Token[] {
    const pattern = commasToo ? LISTED_WORD : WORD;
    return (this.text.match(pattern) ?? []).map((text, number) => new Word(text, this, pattern, number));
  }
}

/** Hands out a file's lines that are not empty, without the white space around them. */
export class Lines {
  private offset = 0;
  private readonly file: TextFile;

  constructor(file: TextFile) {
    this.file = withLineFeeds(file);
  }

  next(): Span | undefined {
    const { text } = this.file;
    while (this.offset < text.length) {
      const start = this.offset;
      const lineFeed = text.indexOf('\n', start);
      const end = lineFeed === -1 ? text.length : lineFeed;
      this.offset = end + 1;
      const line = text.slice(start, end).trimStart();
      if (line !== '') return new Span(this.file, end - line.length, line.trimEnd());
    }
    return undefined;
  }

  /** The next line, which must be there. `what` is called only to name a missing one. */
  expect(what: () => string): Span {
    const line = this.next();
    if (line) return line;
    const end = this.file.text.trimEnd().length;
    const reason = `the file ${end === 0 ? 'is empty' : 'ends here'}; expected ${what()}`;
    throw new InputError(reason, placeAt(this.file, end));
  }
}

// The readers below serve both an input in a single file and one in separate files.

export interface MapSize {
  readonly rows: number;
  readonly cols: number;
}

const ZERO = 0x30;

/** Reads digit by digit, since a regular expression and `Number` would take most of the loading time. */
export function readWhole(token: Token, what: string): number {
  const { text } = token;
  const isNegative = text.startsWith('-');
  let at = isNegative ? 1 : 0;
  let value = 0;
  for (let digit; at < text.length && (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) {
    value = 10 * value + digit;
  }
  if (at === text.length && at > Number(isNegative)) return isNegative ? 0 - value : value;
  throw errorAt(
    token,
    `${what} must be a whole number, not ${token.text === '' ? 'empty' : quote(token.text)}`,
  );
}

export function readCount(token: Token, what: string, min: number, limit: number): number {
  const count = readWhole(token, what);
  if (count < min) throw errorAt(token, `${what} must be at least ${min}, not ${token.text}`);
  refuseBeyond(limit, count, what, token);
  return count;
}

export function refuseBeyond(limit: number, count: number, what: string, token: Token): void {
  if (count > limit) throw errorAt(token, `${what} is past the limit of ${grouped(limit)}`);
}

export const refuseHugeMap = ({ rows, cols }: MapSize, token: Token): void =>
  refuseBeyond(LIMITS.cells, rows * cols, 'the number of cells', token);

function readCoordinate(token: Token, what: 'row' | 'column', size: number): number {
  const value = readWhole(token, `a ${what}`);
  if (value >= 0 && value < size) return value;
  throw errorAt(token, `${what} ${quote(token.text)} is off the map, whose ${what}s are 0 to ${size - 1}`);
}

const CLASS_BY_SPELLING = new Map<string, HeroClass>(
  HERO_CLASSES.flatMap((name) =>
    [toLetter(name), name.toUpperCase()].map((spelling) => [spelling, name] as const),
  ),
);

export function readHero(name: Token, row: Token, col: Token, map: MapSize): HeroStart {
  const heroClass = CLASS_BY_SPELLING.get(name.text.toUpperCase());
  if (!heroClass) {
    const spell = name.text.length < 3 ? toLetter : capitalised;
    throw errorAt(name, unknown('class', name.text, HERO_CLASSES.map(spell)));
  }
  return {
    class: heroClass,
    row: readCoordinate(row, 'row', map.rows),
    col: readCoordinate(col, 'column', map.cols),
  };
}

export function readAngel(
  name: Token,
  row: Token,
  col: Token,
  map: MapSize,
  kinds: readonly AngelKind[],
): AngelSpawn {
  const { text } = name;
  const kind =
    kinds[kinds.indexOf(text)] ?? kinds.find((known) => known.toLowerCase() === text.toLowerCase());
  if (!kind) throw errorAt(name, unknown('angel', text, kinds, 'a rule file can add one'));
  return { kind, row: readCoordinate(row, 'row', map.rows), col: readCoordinate(col, 'column', map.cols) };
}

/** The letters of one kind of line: a row of the map, or the moves of a round. */
export class Alphabet {
  private readonly tidy: RegExp;
  private readonly foreign: RegExp;

  constructor(
    private readonly name: string,
    private readonly letters: string,
  ) {
    const letter = `[${letters}]`;
    // Taking eight letters at a time halves the cost of checking millions.
    this.tidy = new RegExp(`^(?:${letter.repeat(8)})*${letter}{0,7}$`);
    this.foreign = new RegExp(`[^${letters}${letters.toLowerCase()}\\s]`, 'u');
  }

  accepts(token: Token): boolean {
    return !this.foreign.test(token.text);
  }

  /** Returns the token's letters in capitals, with no white space. */
  read(token: Token): string {
    if (this.tidy.test(token.text)) return token.text;
    const stray = this.foreign.exec(token.text);
    if (!stray) return token.text.replace(/\s+/g, '').toUpperCase();
    const reason = `unknown ${this.name} ${quote(stray[0])}; expected ${listed(this.letters.split(''))}`;
    throw errorAt(token, reason, stray.index);
  }
}

export const TERRAIN_ALPHABET = new Alphabet('terrain', TERRAIN_LETTERS);
export const MOVE_ALPHABET = new Alphabet('move', MOVE_LETTERS);

export function checkRow(letters: string, row: number, cols: number, token: Token): string {
  if (letters.length === cols) return letters;
  const reason = `row ${row} of the map has ${counted(letters.length, 'cell')}; expected ${grouped(cols)}`;
  throw errorAt(token, reason, Math.min(token.text.length, cols));
}

export function checkMoves(letters: string, round: number, heroes: number, token: Token): string {
  if (letters.length === heroes) return letters;
  const reason = `round ${round} has ${counted(letters.length, 'move')}; expected ${grouped(heroes)}, one for each hero`;
  throw errorAt(token, reason, Math.min(token.text.length, heroes));
}
