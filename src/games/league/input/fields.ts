// The values of an input, read the same way from a single file and from separate ones.
import { capitalised, counted, grouped, listed, quote, unknown } from '../../../core/wording.ts';
import { LIMITS } from '../limits.ts';
import type { AngelKind } from '../angels.ts';
import {
  HERO_CLASSES,
  letterOf,
  MOVE_LETTERS,
  TERRAIN_LETTERS,
  type AngelSpawn,
  type HeroClass,
  type HeroStart,
} from '../vocabulary.ts';
import { faultIn, type Token } from './lines.ts';

export interface MapSize {
  readonly rows: number;
  readonly cols: number;
}

const ZERO = 0x30;

/** Digit by digit, since a pattern and `Number` would take most of the time of loading. */
export function readWhole(token: Token, what: string): number {
  const { text } = token;
  const isNegative = text.startsWith('-');
  let at = isNegative ? 1 : 0;
  let value = 0;
  for (let digit; at < text.length && (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) {
    value = 10 * value + digit;
  }
  if (at === text.length && at > Number(isNegative)) return isNegative ? 0 - value : value;
  throw faultIn(
    token,
    `${what} must be a whole number, not ${token.text === '' ? 'empty' : quote(token.text)}`,
  );
}

export function readCount(token: Token, what: string, min: number, limit: number): number {
  const count = readWhole(token, what);
  if (count < min) throw faultIn(token, `${what} must be at least ${min}, not ${token.text}`);
  refuseBeyond(limit, count, what, token);
  return count;
}

export function refuseBeyond(limit: number, count: number, what: string, token: Token): void {
  if (count > limit) throw faultIn(token, `${what} is past the limit of ${grouped(limit)}`);
}

export const refuseHugeMap = ({ rows, cols }: MapSize, token: Token): void =>
  refuseBeyond(LIMITS.cells, rows * cols, 'the number of cells', token);

function readCoordinate(token: Token, what: 'row' | 'column', size: number): number {
  const value = readWhole(token, `a ${what}`);
  if (value >= 0 && value < size) return value;
  throw faultIn(token, `${what} ${quote(token.text)} is off the map, whose ${what}s are 0 to ${size - 1}`);
}

const CLASS_BY_SPELLING = new Map<string, HeroClass>(
  HERO_CLASSES.flatMap((name) =>
    [letterOf(name), name.toUpperCase()].map((spelling) => [spelling, name] as const),
  ),
);

export function readHero(name: Token, row: Token, col: Token, map: MapSize): HeroStart {
  const heroClass = CLASS_BY_SPELLING.get(name.text.toUpperCase());
  if (!heroClass) {
    const spell = name.text.length < 3 ? letterOf : capitalised;
    throw faultIn(name, unknown('class', name.text, HERO_CLASSES.map(spell)));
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
  if (!kind) throw faultIn(name, unknown('angel', text, kinds, 'a rule file can add one'));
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

  /** In capitals, with no white space. */
  read(token: Token): string {
    if (this.tidy.test(token.text)) return token.text;
    const stray = this.foreign.exec(token.text);
    if (!stray) return token.text.replace(/\s+/g, '').toUpperCase();
    const reason = `unknown ${this.name} ${quote(stray[0])}; expected ${listed(this.letters.split(''))}`;
    throw faultIn(token, reason, stray.index);
  }
}

export const TERRAIN_ALPHABET = new Alphabet('terrain', TERRAIN_LETTERS);
export const MOVE_ALPHABET = new Alphabet('move', MOVE_LETTERS);

export function checkRow(letters: string, row: number, cols: number, token: Token): string {
  if (letters.length === cols) return letters;
  const reason = `row ${row} of the map has ${counted(letters.length, 'cell')}; expected ${grouped(cols)}`;
  throw faultIn(token, reason, Math.min(token.text.length, cols));
}

export function checkMoves(letters: string, round: number, heroes: number, token: Token): string {
  if (letters.length === heroes) return letters;
  const reason = `round ${round} has ${counted(letters.length, 'move')}; expected ${grouped(heroes)}, one for each hero`;
  throw faultIn(token, reason, Math.min(token.text.length, heroes));
}
