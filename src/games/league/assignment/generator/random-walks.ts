import type { Random } from '../../../../core/random.ts';
import { terrainAt } from '../../engine/script.ts';
import type { AngelKind } from '../../angels.ts';
import {
  COL_STEPS,
  HERO_CLASSES,
  letterOf,
  MOVE_LETTERS,
  ROW_STEPS,
  TERRAINS,
  type AngelSpawn,
  type Cell,
  type LeagueInput,
  type Stage,
} from '../../vocabulary.ts';

export const several = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);

export const drawTerrain = (random: Random): string => letterOf(random.pick(TERRAINS));

/**
 * A few heroes wander over a small map, or in the far corner of one that is long enough for cells of two digits. Most
 * angels come down where a hero would be.
 */
export function drawRandomWalks(random: Random, stage: Stage, kinds: readonly AngelKind[]): LeagueInput {
  const drawSide = (): number => (random.below(5) === 0 ? random.between(11, 13) : random.between(2, 4));
  const [rows, cols, rounds] = [drawSide(), drawSide(), random.between(2, 6)];
  const terrain = several(rows, () => several(cols, () => drawTerrain(random)).join(''));
  const drawNearEnd = (side: number): number => side - 1 - random.below(Math.min(side, 4));
  const drawCell = (): Cell => ({ row: drawNearEnd(rows), col: drawNearEnd(cols) });
  const count = random.below(10) === 0 ? 11 : random.between(3, 6);
  const heroes = several(count, () => ({ class: random.pick(HERO_CLASSES), ...drawCell() }));

  const cells: Cell[] = heroes.map(({ row, col }) => ({ row, col }));
  function wander({ row, col }: Cell, id: number): string {
    const move = MOVE_LETTERS.charCodeAt(random.below(MOVE_LETTERS.length));
    const next = { row: row + ROW_STEPS[move]!, col: col + COL_STEPS[move]! };
    if (!terrainAt(terrain, next)) return '_';
    cells[id] = next;
    return String.fromCharCode(move);
  }
  const visited = [...cells];
  const drawAngel = (): AngelSpawn => ({
    kind: random.pick(kinds),
    ...random.pick(random.below(3) === 0 ? visited : cells),
  });
  const played = several(rounds, () => {
    const letters = cells.map(wander).join('');
    visited.push(...cells);
    return { letters, angels: several(random.below(4), drawAngel) };
  });

  const moves = played.map(({ letters }) => letters);
  return { terrain, heroes, moves, ...(stage === 2 && { angels: played.map(({ angels }) => angels) }) };
}
