import type { InputError } from '../../../core/input-error.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, quote } from '../../../core/wording.ts';
import { STANDARD_KINDS, type AngelKind } from '../angels.ts';
import { LIMITS } from '../limits.ts';
import type { AngelSpawn, HeroStart, LeagueInput, Stage } from '../vocabulary.ts';
import {
  checkMoves,
  checkRow,
  MOVE_ALPHABET,
  readAngel,
  readCount,
  readHero,
  refuseBeyond,
  refuseHugeMap,
  TERRAIN_ALPHABET,
  type MapSize,
} from './fields.ts';
import { faultIn, Lines, type Span, type Token } from './lines.ts';
import { tidyAngels, tidyHero } from './tidy.ts';

/** A number of lines that the file declares. When the next line does not fit, this is the likely cause. */
interface DeclaredCount {
  readonly count: number;
  readonly token: Token;
  readonly one: string;
  readonly many?: string;
}

const claim = ({ token, count, one, many }: DeclaredCount): string =>
  `line ${token.placeOf(0).line!} declares ${counted(count, one, many)}`;

const tooFew = (declared: DeclaredCount, found: number, line: Span): InputError =>
  faultIn(line, `${claim(declared)}, but they end after ${found}: found ${quote(line.text)}`);

const tooMany = (declared: DeclaredCount, line: Span): InputError =>
  faultIn(line, `${claim(declared)}, but one more follows: ${quote(line.text)}`);

const startsWithDigit = (line: Span): boolean => /^\d/.test(line.text);

function wordsOf(line: Span, count: number, expected: string): Token[] {
  const words = line.words();
  if (words.length === count) return words;
  throw faultIn(words[count] ?? line, `expected ${expected}, but found ${quote(line.text)}`);
}

/** Reads the declared lines. The list grows as they come, so a false count allocates nothing. */
function readSection<Item>(
  lines: Lines,
  declared: DeclaredCount,
  read: (line: Span, index: number) => Item,
): Item[] {
  const items: Item[] = [];
  while (items.length < declared.count) {
    const line = lines.expect(() => `${declared.count - items.length} more, as ${claim(declared)}`);
    if (startsWithDigit(line) && /^\d+(\s+\D.*)?$/.test(line.text))
      throw tooFew(declared, items.length, line);
    items.push(read(line, items.length));
  }
  return items;
}

/** Reads the count that opens a section. `continues` tells a line that belongs to the section before. */
function readCountLine(
  lines: Lines,
  { one, many = `${one}s`, min, limit }: { one: string; many?: string; min: number; limit: number },
  before: DeclaredCount,
  continues: (line: Span) => boolean,
): DeclaredCount {
  const what = `the number of ${many}`;
  const line = lines.expect(() => what);
  if (continues(line)) throw tooMany(before, line);
  const token = wordsOf(line, 1, what)[0]!;
  return { count: readCount(token, what, min, limit), token, one, many };
}

function readMapSize(lines: Lines): MapSize & { declared: DeclaredCount } {
  const expected = 'the numbers of rows and columns, as in "3 4"';
  const [token, second] = wordsOf(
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
  const words = wordsOf(line, 3, 'a class, a row and a column, as in "K 0 1"');
  return readHero(words[0]!, words[1]!, words[2]!, map);
}

function readAngelLine(line: Span, map: MapSize, kinds: readonly AngelKind[]): AngelSpawn[] {
  const words = line.words(true);
  if (words.length === 0) throw faultIn(line, `expected the number of angels, but found ${quote(line.text)}`);
  const count = readCount(words[0]!, 'the number of angels', 0, LIMITS.angels);
  const angels: AngelSpawn[] = [];
  for (let at = 1; at < words.length; at += 3) {
    const name = words[at]!;
    const row = words[at + 1];
    const col = words[at + 2];
    if (!row || !col)
      throw faultIn(name, `expected an angel as kind,row,column, but found ${quote(name.text)}`);
    angels.push(readAngel(name, row, col, map, kinds));
  }
  if (angels.length !== count) {
    throw faultIn(line, `this line declares ${counted(count, 'angel')}, but lists ${angels.length}`);
  }
  return angels;
}

function readAngels(
  lines: Lines,
  rounds: DeclaredCount,
  readLine: (line: Span) => AngelSpawn[],
  first?: Span,
): AngelSpawn[][] {
  const angels: AngelSpawn[][] = [];
  let total = 0;
  for (let round = 1; round <= rounds.count; round++) {
    const missing = (): string =>
      `the angels of round ${round}: stage 2 has a line for every round, 0 if none come`;
    const line = round === 1 && first ? first : lines.expect(missing);
    angels.push(readLine(line));
    refuseBeyond(LIMITS.angels, (total += angels[round - 1]!.length), 'the number of angels', line);
  }
  return angels;
}

/** Reads a League input. Unless `stage` insists on one, the angel lines decide it. `kinds` are the angels that there are. */
export function loadInput(file: TextFile, stage?: Stage, kinds = STANDARD_KINDS): LeagueInput {
  const lines = new Lines(file);

  const map = readMapSize(lines);
  const terrain = readSection(lines, map.declared, (line, row) =>
    checkRow(TERRAIN_ALPHABET.read(line), row, map.cols, line),
  );

  const heroCount = { one: 'hero', many: 'heroes', min: 1, limit: LIMITS.heroes };
  const count = readCountLine(lines, heroCount, map.declared, (line) => TERRAIN_ALPHABET.accepts(line));
  const heroes = readSection(lines, count, (line) => tidyHero(line.text, map) ?? readHeroLine(line, map));

  const roundCount = { one: 'round', min: 0, limit: LIMITS.rounds };
  const rounds = readCountLine(lines, roundCount, count, (line) => /^[a-z]+\s+\d+\s+\d+$/i.test(line.text));
  const moves = readSection(lines, rounds, (line, at) =>
    checkMoves(MOVE_ALPHABET.read(line), at + 1, heroes.length, line),
  );

  const next = lines.next();
  if (next && MOVE_ALPHABET.accepts(next)) throw tooMany(rounds, next);
  const hasAngels = next !== undefined && rounds.count > 0 && startsWithDigit(next);
  if (hasAngels && stage === 1)
    throw faultIn(next, 'stage 1 was asked for, but angel lines follow the moves');
  const angels =
    hasAngels || (stage === 2 && !next)
      ? readAngels(
          lines,
          rounds,
          (line) => tidyAngels(line.text, map, kinds) ?? readAngelLine(line, map, kinds),
          next,
        )
      : undefined;

  const rest = hasAngels ? lines.next() : next;
  if (rest)
    throw faultIn(rest, `expected the end of the file, as ${claim(rounds)}, but found ${quote(rest.text)}`);
  return angels ? { terrain, heroes, moves, angels } : { terrain, heroes, moves };
}
