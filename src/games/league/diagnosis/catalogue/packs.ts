import { distinct } from '../../../../core/lists.ts';
import { countAngels } from '../../assignment/scripts.ts';
import type { AngelSpawn, Cell, LeagueInput } from '../../vocabulary.ts';
import { parseHeroIds, classifyLine, parseNumbers, readOutput } from '../trace/output.ts';

const MOST_ANGELS = 3000;
/** The longest side of a map on which every row and column has one digit. */
export const SHORT_SIDE = 10;
/** The terrain between the probes. */
const FILLER = 'D';

/** How games must be laid out for one program to play them. */
export interface MapLayout {
  readonly longestSide: number;
  readonly mostHeroes: number;
  readonly isSquare: boolean;
  /** True if the games of a pack lie only on the map's diagonal. */
  readonly isDiagonal: boolean;
  /** True if a lone hero gets a bystander. */
  readonly hasCompany: boolean;
  /** True if every round gets an angel, on a cell apart. */
  readonly hasAngels: boolean;
}

/** Packs are no larger, since some programs compare every pair of heroes, or walk the whole map for each angel. */
export const FREE_LAYOUT: MapLayout = {
  longestSide: 48,
  mostHeroes: 400,
  isSquare: false,
  isDiagonal: false,
  hasCompany: false,
  hasAngels: false,
};

/** A game, and the cell of its top left corner. */
export interface PlacedGame extends Cell {
  readonly script: LeagueInput;
}

/** Games side by side on one map, so that one run of a program plays hundreds. */
export interface Pack {
  readonly script: LeagueInput;
  /** The games that the pack was made for. The script may also hold what its layout asks for. */
  readonly places: readonly PlacedGame[];
  /** Splits an output into what the program would have printed for each game alone. Undefined if it is incomplete. */
  unpack(output: string): string[] | undefined;
}

export const countRows = ({ terrain }: LeagueInput): number => terrain.length;
export const countColumns = ({ terrain }: LeagueInput): number => terrain[0]!.length;
export const measureSide = (script: LeagueInput): number => Math.max(countRows(script), countColumns(script));

const subtractFromNumbers = (line: string, amounts: readonly number[]): string => {
  let at = 0;
  return line.replace(/-?\d+(\.\d+)?/g, (number) =>
    amounts[at++] ? String(Number(number) - amounts[at - 1]!) : number,
  );
};

/** The games that a line of the log belongs to, each with the line as it would be alone. */
function placeLine(
  line: string,
  places: readonly PlacedGame[],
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
  const ids = parseHeroIds(line, kind);
  const at = owners[ids[0] ?? -1];
  if (at === undefined) return [];
  const firstIds = ids.map(() => owners.indexOf(at));
  return [[at, subtractFromNumbers(line, firstIds)]];
}

function unpack(text: string, places: readonly PlacedGame[]): string[] | undefined {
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

/** A game of one cell and as many rounds as `like`, in which these heroes stand still. */
const buildIdleGame = (like: LeagueInput, ...heroes: LeagueInput['heroes']): LeagueInput => ({
  terrain: [FILLER],
  heroes,
  moves: like.moves.map(() => '_'.repeat(heroes.length)),
  ...(like.angels && { angels: like.moves.map(() => []) }),
});

export const buildBystander = (like: LeagueInput): LeagueInput =>
  buildIdleGame(like, { class: 'wizard', row: 0, col: 0 });

/** Lists the games that a layout adds to these, so that the program can play them. */
function listCompanions(games: readonly LeagueInput[], { hasCompany, hasAngels }: MapLayout): LeagueInput[] {
  const first = games[0]!;
  const isLone = games.length === 1 && first.heroes.length === 1;
  const angels = first.angels?.map((_, round) =>
    games.some((game) => game.angels![round]!.length > 0) ? [] : [{ kind: 'DarkAngel', row: 0, col: 0 }],
  );
  return [
    ...(hasCompany && isLone ? [buildBystander(first)] : []),
    ...(hasAngels && angels?.some(({ length }) => length > 0) ? [{ ...buildIdleGame(first), angels }] : []),
  ];
}

const measureExtent = (places: readonly PlacedGame[]): Cell => ({
  row: Math.max(...places.map(({ script, row }) => row + countRows(script))),
  col: Math.max(...places.map(({ script, col }) => col + countColumns(script))),
});

/** The games must all have the same number of rounds. `margin` is how many rows and columns are added after them. */
export function buildPack(places: readonly PlacedGame[], layout: MapLayout, margin = 0): Pack {
  const extent = measureExtent(places);
  const diagonal = Math.max(extent.row, extent.col);
  const corner = layout.isDiagonal ? { row: diagonal, col: diagonal } : extent;
  const companions = listCompanions(
    places.map(({ script }) => script),
    layout,
  );
  const all = [
    ...places,
    ...companions.map((script, at) => ({ script, row: corner.row + at, col: corner.col + at })),
  ];
  const { row: rows, col: cols } = measureExtent(all);
  const padded = (size: number): number => (layout.isSquare ? Math.max(rows, cols) : size) + margin;
  const map = Array.from({ length: padded(rows) }, () => Array.from({ length: padded(cols) }, () => FILLER));
  for (const { script, row, col } of all)
    script.terrain.forEach((letters, at) => map[row + at]!.splice(col, letters.length, ...letters.split('')));
  const gatherAngels = (round: number): AngelSpawn[] =>
    all.flatMap(({ script, row, col }) =>
      script.angels![round]!.map((one) => ({ kind: one.kind, row: one.row + row, col: one.col + col })),
    );
  const { moves, angels } = places[0]!.script;
  const script = {
    terrain: map.map((letters) => letters.join('')),
    heroes: all.flatMap(({ script, row, col }) =>
      script.heroes.map((one) => ({ class: one.class, row: one.row + row, col: one.col + col })),
    ),
    moves: moves.map((_, round) => all.map((place) => place.script.moves[round]!).join('')),
    ...(angels && { angels: angels.map((_, round) => gatherAngels(round)) }),
  };
  return { script, places, unpack: (text) => unpack(text, all)?.slice(0, places.length) };
}

/** Lays a game out as an input of its own. Its heroes keep their ids and their cells. */
export const packAlone = (script: LeagueInput, layout: MapLayout): Pack =>
  buildPack([{ script, row: 0, col: 0 }], layout);

/** If there is room, the edges of a pack's map stay clear, as they have probes of their own. */
const chooseMargin = ({ longestSide }: MapLayout): number => (longestSide > SHORT_SIDE ? 1 : 0);

/** Places as many of the games as fit, from the first on and at least one. It fills the map row by row, or only its diagonal. */
export function placeGames(scripts: readonly LeagueInput[], layout: MapLayout): PlacedGame[] {
  const margin = chooseMargin(layout);
  const side = layout.longestSide - margin - Number(layout.hasAngels);
  const places: PlacedGame[] = [];
  let [row, col, bottom, right, heroes, angels] = [margin, margin, margin, margin, 0, 0];
  for (const script of scripts) {
    if (layout.isDiagonal) row = col = Math.max(bottom, right);
    else if (col + countColumns(script) > side) [row, col] = [bottom, margin];
    heroes += script.heroes.length;
    angels += countAngels(script);
    const isFull =
      row + countRows(script) > side ||
      col + countColumns(script) > side ||
      heroes > layout.mostHeroes ||
      angels > MOST_ANGELS;
    if (isFull && places.length > 0) break;
    places.push({ script, row, col });
    col += countColumns(script);
    bottom = Math.max(bottom, row + countRows(script));
    right = Math.max(right, col);
  }
  return places;
}

/** Packs as many of the games as fit on a square map. */
export const packGames = (scripts: readonly LeagueInput[], layout: MapLayout): Pack =>
  buildPack(placeGames(scripts, layout), { ...layout, isSquare: true }, chooseMargin(layout));
