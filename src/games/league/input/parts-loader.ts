import { readGrid, readTable, type CsvCell } from '../../../core/csv.ts';
import { InputError } from '../../../core/input-error.ts';
import { placeAt, type TextFile } from '../../../core/text-file.ts';
import { counted, quote } from '../../../core/wording.ts';
import { STANDARD_KINDS, type AngelKind } from '../angels.ts';
import { LIMITS, type AngelSpawn, type HeroStart, type LeagueInput } from '../vocabulary.ts';
import {
  checkMoves,
  checkRow,
  errorAt,
  MOVE_ALPHABET,
  readAngel,
  readHero,
  readWhole,
  refuseBeyond,
  refuseHugeMap,
  TERRAIN_ALPHABET,
  type Alphabet,
  type MapSize,
  type Token,
} from './fields.ts';

export interface InputParts {
  readonly platform: TextFile;
  readonly players: TextFile;
  readonly moves: TextFile;
  readonly angels?: TextFile | undefined;
}

const toToken = ({ text, place }: CsvCell): Token => ({
  text,
  locate: (index) => ({ ...place, column: place.column! + index }),
});

/** Spreadsheets may show a whole number as `3.0`, `3,00` or `3.00E+00`. `3.000` is left out: it could mean 3000. */
const FORMATTED_WHOLE = /^\d+([.,]00?|([.,]\d+)?e[+-]?\d+)$/i;

function toWholeToken(cell: CsvCell): Token {
  const value = FORMATTED_WHOLE.test(cell.text) ? Number(cell.text.replace(',', '.')) : NaN;
  return toToken(Number.isSafeInteger(value) ? { ...cell, text: String(value) } : cell);
}

/** Reads a row that is either one cell of letters (`LVD`) or one letter a cell (`L,V,D`). */
function readLetters(cells: readonly CsvCell[], alphabet: Alphabet): string {
  return cells
    .map((cell) => {
      const letters = alphabet.read(toToken(cell));
      if (cells.length === 1 || letters.length === 1) return letters;
      const found = letters === '' ? 'an empty cell' : quote(cell.text);
      throw new InputError(`expected one letter in each cell, but found ${found}`, cell.place);
    })
    .join('');
}

export function loadPlatform(file: TextFile): string[] {
  let cols: number | undefined;
  const terrain = readGrid(file, (cells, row) => {
    const letters = readLetters(cells, TERRAIN_ALPHABET);
    cols ??= letters.length;
    refuseHugeMap({ rows: row + 1, cols }, toToken(cells[0]!));
    return checkRow(letters, row, cols, toToken(cells.at(-1)!));
  });
  if (terrain.length === 0)
    throw new InputError('the file is empty; expected the rows of a map', placeAt(file, 0));
  return terrain;
}

function loadPlayers(file: TextFile, map: MapSize): HeroStart[] {
  const heroes = readTable(file, ['class', 'row', 'col']).map((cells, id) => {
    refuseBeyond(LIMITS.heroes, id + 1, 'the number of heroes', toToken(cells.class));
    return readHero(toToken(cells.class), toWholeToken(cells.row), toWholeToken(cells.col), map);
  });
  if (heroes.length === 0)
    throw new InputError('expected at least one hero', placeAt(file, file.text.trimEnd().length));
  return heroes;
}

function loadMoves(file: TextFile, heroes: number): string[] {
  const moves = readGrid(file, (cells, at) => {
    refuseBeyond(LIMITS.rounds, at + 1, 'the number of rounds', toToken(cells[0]!));
    return checkMoves(readLetters(cells, MOVE_ALPHABET), at + 1, heroes, toToken(cells.at(-1)!));
  });
  if (moves.length === 0)
    throw new InputError('the file is empty; expected a line of moves a round', placeAt(file, 0));
  return moves;
}

function loadAngels(
  file: TextFile,
  rounds: number,
  map: MapSize,
  kinds: readonly AngelKind[],
): AngelSpawn[][] {
  const angels = Array.from({ length: rounds }, (): AngelSpawn[] => []);
  readTable(file, ['round', 'angel', 'row', 'col']).forEach((cells, at) => {
    const token = toWholeToken(cells.round);
    refuseBeyond(LIMITS.angels, at + 1, 'the number of angels', token);
    const ofRound = angels[readWhole(token, 'a round') - 1];
    if (!ofRound) {
      throw errorAt(
        token,
        `there is no round ${token.text}: the moves hold ${counted(rounds, 'round')}, counted from 1`,
      );
    }
    ofRound.push(
      readAngel(toToken(cells.angel), toWholeToken(cells.row), toWholeToken(cells.col), map, kinds),
    );
  });
  return angels;
}

/** Reads an input that comes as separate files. With angels it is stage 2. */
export function loadParts(parts: InputParts, kinds = STANDARD_KINDS): LeagueInput {
  const terrain = loadPlatform(parts.platform);
  const map = { rows: terrain.length, cols: terrain[0]!.length };
  const heroes = loadPlayers(parts.players, map);
  const moves = loadMoves(parts.moves, heroes.length);
  if (!parts.angels) return { terrain, heroes, moves };
  return { terrain, heroes, moves, angels: loadAngels(parts.angels, moves.length, map, kinds) };
}
