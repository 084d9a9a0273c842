// Which cells the map draws, and where on its cell each hero stands.
import { clamp } from '../../../../core/numbers.ts';
import type { Cell } from '../../vocabulary.ts';
import type { Recording } from '../recording.ts';
import type { HeroFrame } from './playback.ts';
import { UNIT } from './widgets.tsx';

/** How many cells past the map's edge are drawn, so that one hero far off the map cannot shrink the map to a dot. */
const WIDEST_MARGIN = 3;
/** In CSS pixels. Heroes on one cell are drawn side by side only if each is at least this large. */
const SMALLEST_SHARE = 28;
/** The scale of the one hero shown for a crowd. It leaves room for the count of the others and the fight's star. */
const FOREMOST_SCALE = 0.85;

/** The cells that are drawn: the map, and the margin that heroes stray into. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly rows: number;
  readonly cols: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface PieceSlot extends Point {
  readonly scale: number;
}

/** Where everyone on one cell is drawn. */
export interface CellLayout {
  readonly centre: Point;
  readonly shown: readonly { readonly hero: HeroFrame; readonly slot: PieceSlot }[];
  /** The heroes that the cell has no room to show. */
  readonly rest: readonly HeroFrame[];
  /** The heroes that died before this round. */
  readonly buried: readonly HeroFrame[];
}

export function measureArea({ terrain, heroes }: Recording): Area {
  const visited = heroes.flatMap(({ cells }) => cells.map(([, cell]) => cell));
  const span = (axis: 0 | 1, size: number): [first: number, count: number] => {
    const least = visited.reduce((low, cell) => Math.min(low, cell[axis]), 0);
    const most = visited.reduce((high, cell) => Math.max(high, cell[axis]), size - 1);
    const first = Math.max(least, -WIDEST_MARGIN);
    return [first, Math.min(most + 1, size + WIDEST_MARGIN) - first];
  };
  const [top, rows] = span(0, terrain.length);
  const [left, cols] = span(1, terrain[0]!.length);
  return { top, left, rows, cols };
}

/** A cell outside the area is drawn on the nearest one inside. */
export const findCentre = ({ row, col }: Cell, { top, left, rows, cols }: Area): Point => ({
  x: (clamp(col, left, left + cols - 1) + 0.5) * UNIT,
  y: (clamp(row, top, top + rows - 1) + 0.5) * UNIT,
});

function layOutSlots({ x, y }: Point, count: number): PieceSlot[] {
  // A pair is the usual meeting, and has more room on the diagonal.
  if (count === 2)
    return [-1, 1].map((side) => ({ x: x + side * 0.22 * UNIT, y: y - side * 0.19 * UNIT, scale: 0.6 }));
  const across = Math.ceil(Math.sqrt(count));
  const down = Math.ceil(count / across);
  const pitch = UNIT / across;
  return Array.from({ length: count }, (_, at) => ({
    x: x + ((at % across) - (across - 1) / 2) * pitch,
    y: y + (Math.floor(at / across) - (down - 1) / 2) * pitch,
    scale: 1 / across,
  }));
}

/** How many heroes can be told apart on a cell of this many pixels. */
export const countRoom = (cellSize: number): number =>
  [9, 4, 2].find((count) => layOutSlots({ x: 0, y: 0 }, count)[0]!.scale * cellSize >= SMALLEST_SHARE) ?? 1;

interface LayoutOptions {
  readonly round: number;
  readonly chosen: HeroFrame | undefined;
  /** For how many heroes a cell has room. */
  readonly room: number;
}

function layOutCell(centre: Point, heroes: HeroFrame[], { round, chosen, room }: LayoutOptions): CellLayout {
  const isBuried = (hero: HeroFrame): boolean => hero !== chosen && (hero.death?.round ?? round) < round;
  const rank = (hero: HeroFrame): number => (hero === chosen ? 0 : hero.death ? 3 : hero.effect ? 1 : 2);
  const standing = heroes.filter((hero) => !isBuried(hero));
  const buried = heroes.filter(isBuried);
  if (standing.length <= room) {
    const slots = layOutSlots(centre, standing.length);
    return { centre, shown: standing.map((hero, at) => ({ hero, slot: slots[at]! })), rest: [], buried };
  }
  const foremost = standing.reduce((best, hero) => (rank(hero) < rank(best) ? hero : best));
  const shown = [{ hero: foremost, slot: { ...centre, scale: FOREMOST_SCALE } }];
  return { centre, shown, rest: standing.filter((hero) => hero !== foremost), buried };
}

/** Places the heroes of each cell. A crowd that does not fit shows one: the chosen, else one under an effect, else a living one. */
export function layOutHeroes(heroes: readonly HeroFrame[], area: Area, options: LayoutOptions): CellLayout[] {
  const cells = new Map<string, { centre: Point; heroes: HeroFrame[] }>();
  for (const hero of heroes) {
    const centre = findCentre(hero, area);
    const key = `${centre.x} ${centre.y}`;
    if (!cells.has(key)) cells.set(key, { centre, heroes: [] });
    cells.get(key)!.heroes.push(hero);
  }
  return [...cells.values()].map((cell) => layOutCell(cell.centre, cell.heroes, options));
}
