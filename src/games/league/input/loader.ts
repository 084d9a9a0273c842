import type { InputError } from '../../../core/input-error.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, quote } from '../../../core/wording.ts';
import { STANDARD_KINDS, type AngelKind } from '../angels.ts';
import {
  HERO_CLASSES,
  LIMITS,
  toLetter,
  type AngelSpawn,
  type HeroStart,
  type LeagueInput,
  type Stage,
} from '../vocabulary.ts';
import {
  checkMoves,
  checkRow,
  errorAt,
  Lines,
  MOVE_ALPHABET,
  readAngel,
  readCount,
  readHero,
  refuseBeyond,
  refuseHugeMap,
  TERRAIN_ALPHABET,
  type MapSize,
  type Span,
  type Token,
} from './fields.ts';

/** A number of lines that the file declares. When the next line does not fit, this is the likely cause. */
interface DeclaredCount {
  readonly count: number;
  readonly token: Token;
  readonly one: string;
  readonly many?: string;
}

const describeCount = ({ token, count, one, many }: DeclaredCount): string =>
  `line ${token.locate(0).line!} declares ${counted(count, one, many)}`;

const tooFewError = (declared: DeclaredCount, found: number, line: Span): InputError =>
  errorAt(line, `${describeCount(declared)}, but they end after ${found}: found ${quote(line.text)}`);

const tooManyError = (declared: DeclaredCount, line: Span): InputError =>
  errorAt(line, `${describeCount(declared)}, but one more follows: ${quote(line.text)}`);

const pastEndError = (rounds: DeclaredCount, line: Span): InputError =>
  errorAt(line, `expected the end of the file, as ${describeCount(rounds)}, but found ${quote(line.text)}`);

const startsWithDigit = (line: Span): boolean => /^\d/.test(line.text);

function expectWords(line: Span, count: number, expected: string): Token[] {
  const words = line.words();
  if (words.length === count) return words;
  throw errorAt(words[count] ?? line, `expected ${expected}, but found ${quote(line.text)}`);
}

/** Reads the declared lines. The list grows as they come, so a false count allocates nothing. */
function readSection<Item>(
  lines: Lines,
  declared: DeclaredCount,
  read: (line: Span, index: number) => Item,
): Item[] {
  const items: Item[] = [];
  while (items.length < declared.count) {
    const line = lines.expect(() => `${declared.count - items.length} more, as ${describeCount(declared)}`);
    if (startsWithDigit(line) && /^\d+(\s+\D.*)?$/.test(line.text))
      throw tooFewError(declared, items.length, line);
    items.push(read(line, items.length));
  }
  return items;
}

/** Reads the count that opens a section. `continues` is true of a line that still belongs to the section before. */
function readCountLine(
  lines: Lines,
  { one, many = `${one}s`, min, limit }: { one: string; many?: string; min: number; limit: number },
  before: DeclaredCount,
  continues: (line: Span) => boolean,
): DeclaredCount {
  const what = `the number of ${many}`;
  const line = lines.expect(() => what);
  if (continues(line)) throw tooManyError(before, line);
  const token = expectWords(line, 1, what)[0]!;
  return { count: readCount(token, what, min, limit), token, one, many };
}

function readMapSize(lines: Lines): MapSize & { declared: DeclaredCount } {
  const expected = 'the numbers of rows and columns, as in "3 4"';
  const [token, second] = expectWords(
    lines.expect(() => expected),
    2,
    expected,
  ) as [Token, Token];
  const rows = readCount(token, 'the number of rows', 1, LIMITS.cells);
  const cols = readCount(second, 'the number of columns', 1, LIMITS.cells);
  refuseHugeMap({ rows, cols }, token);
  return { rows, cols, declared: { count: rows, token, one: 'row' } };
}

function readHeroLine(line: Span, map: MapSize): HeroStart {
  const words = expectWords(line, 3, 'a class, a row and a column, as in "K 0 1"');
  return readHero(words[0]!, words[1]!, words[2]!, map);
}

function readAngelLine(line: Span, map: MapSize, kinds: readonly AngelKind[]): AngelSpawn[] {
  const words = line.words(true);
  if (words.length === 0) throw errorAt(line, `expected the number of angels, but found ${quote(line.text)}`);
  const count = readCount(words[0]!, 'the number of angels', 0, LIMITS.angels);
  const angels: AngelSpawn[] = [];
  for (let at = 1; at < words.length; at += 3) {
    const name = words[at]!;
    const row = words[at + 1];
    const col = words[at + 2];
    if (!row || !col)
      throw errorAt(name, `expected an angel as kind,row,column, but found ${quote(name.text)}`);
    angels.push(readAngel(name, row, col, map, kinds));
  }
  if (angels.length !== count) {
    throw errorAt(line, `this line declares ${counted(count, 'angel')}, but lists ${angels.length}`);
  }
  return angels;
}

// A fast path for lines spelled exactly as programs write them, since reading word by word takes a fifth of a large
// game's time. Any other line gives undefined, and is then read, or refused, word by word.

const CLASS_LETTERS = HERO_CLASSES.map(toLetter).join('');
const PLAIN_HERO = new RegExp(String.raw`^([${CLASS_LETTERS}]) (\d+) (\d+)$`);
const PLAIN_ANGEL = / (\w+),(\d+),(\d+)/y;

function matchPlainHero(line: string, { rows, cols }: MapSize): HeroStart | undefined {
  const match = PLAIN_HERO.exec(line);
  if (!match) return undefined;
  const hero = {
    class: HERO_CLASSES[CLASS_LETTERS.indexOf(match[1]!)]!,
    row: Number(match[2]),
    col: Number(match[3]),
  };
  return hero.row < rows && hero.col < cols ? hero : undefined;
}

function matchPlainAngels(
  line: string,
  { rows, cols }: MapSize,
  kinds: readonly AngelKind[],
): AngelSpawn[] | undefined {
  const count = line.split(' ', 1)[0]!;
  const angels: AngelSpawn[] = [];
  for (PLAIN_ANGEL.lastIndex = count.length; PLAIN_ANGEL.lastIndex < line.length;) {
    const match = PLAIN_ANGEL.exec(line);
    const kind = match && kinds[kinds.indexOf(match[1]!)];
    if (!kind) return undefined;
    const angel = { kind, row: Number(match[2]), col: Number(match[3]) };
    if (angel.row >= rows || angel.col >= cols) return undefined;
    angels.push(angel);
  }
  return count === String(angels.length) ? angels : undefined;
}

function readAngelLines(
  lines: Lines,
  first: Span | undefined,
  rounds: DeclaredCount,
  map: MapSize,
  kinds: readonly AngelKind[],
): AngelSpawn[][] {
  const angels: AngelSpawn[][] = [];
  let total = 0;
  for (let round = 1; round <= rounds.count; round++) {
    const missing = (): string =>
      `the angels of round ${round}: stage 2 has a line for every round, 0 if none come`;
    const line = round === 1 && first ? first : lines.expect(missing);
    angels.push(matchPlainAngels(line.text, map, kinds) ?? readAngelLine(line, map, kinds));
    refuseBeyond(LIMITS.angels, (total += angels[round - 1]!.length), 'the number of angels', line);
  }
  return angels;
}

/** Reads all that follows the moves: the angel lines of stage 2, or nothing in stage 1. */
function readAfterMoves(
  lines: Lines,
  rounds: DeclaredCount,
  map: MapSize,
  stage: Stage | undefined,
  kinds: readonly AngelKind[],
): AngelSpawn[][] | undefined {
  const next = lines.next();
  if (!next) return stage === 2 ? readAngelLines(lines, undefined, rounds, map, kinds) : undefined;
  if (MOVE_ALPHABET.accepts(next)) throw tooManyError(rounds, next);
  if (rounds.count === 0 || !startsWithDigit(next)) throw pastEndError(rounds, next);
  if (stage === 1) throw errorAt(next, 'stage 1 was asked for, but angel lines follow the moves');

  const angels = readAngelLines(lines, next, rounds, map, kinds);
  const rest = lines.next();
  if (rest) throw pastEndError(rounds, rest);
  return angels;
}

/** Reads a League input, whose angels must be among `kinds`. Without `stage`, angel lines make it stage 2. */
export function loadInput(file: TextFile, stage?: Stage, kinds = STANDARD_KINDS): LeagueInput {
  const lines = new Lines(file);

  const map = readMapSize(lines);
  const terrain = readSection(lines, map.declared, (line, row) =>
    checkRow(TERRAIN_ALPHABET.read(line), row, map.cols, line),
  );

  const heroCount = { one: 'hero', many: 'heroes', min: 1, limit: LIMITS.heroes };
  const count = readCountLine(lines, heroCount, map.declared, (line) => TERRAIN_ALPHABET.accepts(line));
  const heroes = readSection(
    lines,
    count,
    (line) => matchPlainHero(line.text, map) ?? readHeroLine(line, map),
  );

  const roundCount = { one: 'round', min: 0, limit: LIMITS.rounds };
  const rounds = readCountLine(lines, roundCount, count, (line) => /^[a-z]+\s+\d+\s+\d+$/i.test(line.text));
  const moves = readSection(lines, rounds, (line, at) =>
    checkMoves(MOVE_ALPHABET.read(line), at + 1, heroes.length, line),
  );

  const angels = readAfterMoves(lines, rounds, map, stage, kinds);
  return angels ? { terrain, heroes, moves, angels } : { terrain, heroes, moves };
}

const formatAngels = (angels: readonly AngelSpawn[]): string =>
  [angels.length, ...angels.map(({ kind, row, col }) => `${kind},${row},${col}`)].join(' ');

/** Writes an input in the form that the loader reads. */
export function printInput({ terrain, heroes, moves, angels = [] }: LeagueInput): string {
  const lines = [
    `${terrain.length} ${terrain[0]?.length ?? 0}`,
    ...terrain,
    heroes.length,
    ...heroes.map((hero) => `${toLetter(hero.class)} ${hero.row} ${hero.col}`),
    moves.length,
    ...moves,
    ...angels.map(formatAngels),
  ];
  return `${lines.join('\n')}\n`;
}
