import { distinct } from '../../../../core/lists.ts';
import { countAngels } from '../../assignment/scripts.ts';
import type { Cell, LeagueInput } from '../../vocabulary.ts';
import { parseHeroIds, classifyLine, parseNumbers, readOutput } from '../trace/output.ts';

/** Some programs compare every pair of heroes, or walk the whole map for each angel. */
const MOST_HEROES = 400;
const MOST_ANGELS = 3000;
const LONGEST_SIDE = 48;
/** The longest side of a map on which every row and column has one digit. */
export const SHORT_SIDE = 10;
/** The terrain between the probes. */
const FILLER = 'D';

/** Probes side by side on one map, so that one run of a program plays hundreds. */
export interface Pack {
  readonly script: LeagueInput;
  /** How many probes the pack holds. */
  readonly size: number;
  /** Splits an output into what the program would have printed for each probe alone. Undefined if it is incomplete. */
  unpack(output: string): string[] | undefined;
}

/** A shape of input that some programs cannot read, such as a map that is not square. */
export interface Shape {
  /** Words to follow "when". */
  readonly words: string;
  readonly rule: string;
  /** The sample game, laid out in this shape. */
  readonly trials: readonly Pack[];
  /** The trials for a program that has failed on a shape that `hidesLater`. */
  readonly fallback?: readonly Pack[];
  /** True if a program that fails on this shape also fails the usual trials of the later shapes. */
  readonly hidesLater?: boolean;
  /** True if no way of packing avoids the shape. The probes without it must then be played one at a time. */
  readonly isInPacks?: boolean;
  isIn(script: LeagueInput): boolean;
}

/** The sample game on maps of several shapes. */
export interface Layouts {
  /** The sample in the corner of a square map, as it is when it is played alone. */
  readonly plainLayout: Pack;
  /** The sample in several shapes at once. A program that plays these right needs no trial of each shape. */
  readonly allShapes: readonly Pack[];
  readonly shapes: readonly Shape[];
}

const countRows = ({ terrain }: LeagueInput): number => terrain.length;
const countColumns = ({ terrain }: LeagueInput): number => terrain[0]!.length;
export const measureSide = (script: LeagueInput): number => Math.max(countRows(script), countColumns(script));

/** A probe, and the cell of its top left corner. */
interface PlacedProbe extends Cell {
  readonly script: LeagueInput;
}

const subtractFromNumbers = (line: string, amounts: readonly number[]): string => {
  let at = 0;
  return line.replace(/-?\d+(\.\d+)?/g, (number) =>
    amounts[at++] ? String(Number(number) - amounts[at - 1]!) : number,
  );
};

/** The probes that a line of the log belongs to, each with the line as it would be alone. */
function placeLine(
  line: string,
  places: readonly PlacedProbe[],
  owners: readonly number[],
): [number, string][] {
  const kind = classifyLine(line);
  if (kind === 'heading') return places.map((_, at) => [at, line]);
  if (kind === 'spawn') {
    const [row = -1, col = -1] = parseNumbers(line);
    const isWithin = (offset: number, size: number): boolean => offset >= 0 && offset < size;
    const at = places.findIndex(
      (place) =>
        isWithin(row - place.row, countRows(place.script)) &&
        isWithin(col - place.col, countColumns(place.script)),
    );
    return at === -1 ? [] : [[at, subtractFromNumbers(line, [places[at]!.row, places[at]!.col])]];
  }
  const ids = parseHeroIds(line);
  const at = owners[ids[0] ?? -1];
  if (at === undefined) return [];
  const firstIds = ids.map(() => owners.indexOf(at));
  return [[at, subtractFromNumbers(line, firstIds)]];
}

function unpack(text: string, places: readonly PlacedProbe[]): string[] | undefined {
  const owners = places.flatMap(({ script }, at) => script.heroes.map(() => at));
  const output = readOutput(text, owners.length);
  if (!output) return undefined;
  const lines = places.map((): string[] => []);
  // Most lines come many times over, since angels come in runs.
  const placed = new Map(distinct(output.log).map((line) => [line, placeLine(line, places, owners)]));
  for (const line of output.log) for (const [at, text] of placed.get(line)!) lines[at]!.push(text);
  owners.forEach((at, id) =>
    lines[at]!.push(subtractFromNumbers(output.results[id]!, [0, 0, 0, places[at]!.row, places[at]!.col])),
  );
  return lines.map((own) => own.join('\n'));
}

export const countRounds = ({ moves }: LeagueInput): number => moves.length;

/** The probes must all have the same number of rounds. */
function buildPack(places: readonly PlacedProbe[], rows: number, cols: number): Pack {
  const map = Array.from({ length: rows }, () => Array.from({ length: cols }, () => FILLER));
  for (const { script, row, col } of places)
    script.terrain.forEach((letters, at) => map[row + at]!.splice(col, letters.length, ...letters.split('')));
  const gather = <Thing extends Cell>(thingsOf: (script: LeagueInput) => readonly Thing[]): Thing[] =>
    places.flatMap(({ script, row, col }) =>
      thingsOf(script).map((thing) => ({ ...thing, row: thing.row + row, col: thing.col + col })),
    );
  const { moves, angels } = places[0]!.script;
  const script = {
    terrain: map.map((letters) => letters.join('')),
    heroes: gather(({ heroes }) => heroes),
    moves: moves.map((_, round) => places.map((place) => place.script.moves[round]!).join('')),
    ...(angels && { angels: angels.map((_, round) => gather((probe) => probe.angels![round]!)) }),
  };
  return { script, size: places.length, unpack: (text) => unpack(text, places) };
}

type Traits = Omit<Shape, 'trials'>;

const listCells = ({ heroes, angels = [] }: LeagueInput): Cell[] => [...heroes, ...angels.flat()];

const OFF_DIAGONAL: Traits = {
  words: "a cell's row and column differ",
  rule: 'A cell is always its row and then its column: in the map, for heroes, for angels and in the output.',
  hidesLater: true,
  isIn: (script) => measureSide(script) > 1,
};
const NOT_SQUARE: Traits = {
  words: 'the map is not square',
  rule: 'The first line gives the number of rows and then that of columns, and they may differ.',
  isIn: (script) => countRows(script) !== countColumns(script),
};
const UNEQUAL_COUNTS: Traits = {
  words: 'the numbers of heroes and rounds differ',
  rule: 'The moves have a line for each round, with a letter for each hero. There may be any number of either.',
  isInPacks: true,
  isIn: ({ heroes, moves }) => heroes.length !== moves.length,
};
const far = (axis: keyof Cell, name: string): Traits => ({
  words: `a ${name} has two digits`,
  rule: 'The row and the column of a hero or an angel may have any number of digits.',
  isIn: (script) => listCells(script).some((cell) => cell[axis] >= SHORT_SIDE),
});
const [FAR_ROW, FAR_COL] = [far('row', 'row'), far('col', 'column')];

/**
 * Packs as many of the games as fit, from the first on and at least one, in none of the shapes to avoid. It fills the
 * map row by row, or only its diagonal. If there is room, the edges stay clear, as they have probes of their own.
 */
export function packProbes(scripts: readonly LeagueInput[], avoid: readonly Shape[]): Pack {
  const avoids = (shape: Traits): boolean => avoid.some(({ words }) => words === shape.words);
  const isShort = (shape: Traits): boolean =>
    avoids(shape) || (avoids(NOT_SQUARE) && (avoids(FAR_ROW) || avoids(FAR_COL)));
  const [rows, cols] = [FAR_ROW, FAR_COL].map((shape) => (isShort(shape) ? SHORT_SIDE : LONGEST_SIDE)) as [
    number,
    number,
  ];
  const places: PlacedProbe[] = [];
  const margin = Math.min(rows, cols) === SHORT_SIDE ? 0 : 1;
  let [row, col, bottom, right, heroes, angels] = [margin, margin, margin, margin, 0, 0];
  for (const script of scripts) {
    if (avoids(OFF_DIAGONAL)) row = col = Math.max(bottom, right);
    else if (col + countColumns(script) + margin > cols) [row, col] = [bottom, margin];
    heroes += script.heroes.length;
    angels += countAngels(script);
    const isFull =
      row + countRows(script) + margin > rows ||
      col + countColumns(script) > cols ||
      heroes > MOST_HEROES ||
      angels > MOST_ANGELS;
    if (isFull && places.length > 0) break;
    places.push({ script, row, col });
    col += countColumns(script);
    bottom = Math.max(bottom, row + countRows(script));
    right = Math.max(right, col);
  }
  const side = Math.max(bottom, right) + margin;
  return buildPack(places, side, side);
}

/** Lays a probe out as an input of its own. Every map is square, except in the trials of other shapes. */
export const padToSquare = (script: LeagueInput): LeagueInput =>
  buildPack([{ script, row: 0, col: 0 }], measureSide(script), measureSide(script)).script;

export function buildLayouts(sample: LeagueInput): Layouts {
  const size = measureSide(sample);
  const bystander: LeagueInput = {
    terrain: [FILLER],
    heroes: [{ class: 'wizard', row: 0, col: 0 }],
    moves: sample.moves.map(() => '_'),
    ...(sample.angels && { angels: sample.moves.map(() => []) }),
  };
  const trial = (row: number, col: number, isSquare: boolean, ...more: LeagueInput[]): Pack => {
    const side = Math.max(row, col) + size;
    const places = [{ script: sample, row, col }, ...more.map((script) => ({ script, row: 0, col: 0 }))];
    return buildPack(places, isSquare ? side : row + size, isSquare ? side : col + size);
  };
  const fallback = [trial(SHORT_SIDE, SHORT_SIDE, true)];
  return {
    plainLayout: trial(0, 0, true),
    allShapes: [
      trial(SHORT_SIDE, SHORT_SIDE + size, false, bystander),
      trial(SHORT_SIDE + size, SHORT_SIDE, false),
    ],
    shapes: [
      { ...UNEQUAL_COUNTS, trials: [trial(1, 1, true, bystander)] },
      { ...OFF_DIAGONAL, trials: [trial(0, size, true)] },
      { ...NOT_SQUARE, trials: [trial(0, size, false), trial(size, 0, false)] },
      { ...FAR_ROW, trials: [trial(SHORT_SIDE, 0, true)], fallback },
      { ...FAR_COL, trials: [trial(0, SHORT_SIDE, true)], fallback },
    ],
  };
}
