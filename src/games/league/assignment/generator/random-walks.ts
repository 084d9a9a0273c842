import type { Random } from '../../../../core/random.ts';
import { terrainAt } from '../../engine/script.ts';
import { ANGEL_KINDS } from '../../angels.ts';
import {
  COL_STEPS,
  HERO_CLASSES,
  letterOf,
  MOVE_LETTERS,
  ROW_STEPS,
  TERRAINS,
  type Cell,
  type LeagueInput,
  type Stage,
} from '../../vocabulary.ts';

export const several = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);

export const drawTerrain = (random: Random): string => letterOf(random.pick(TERRAINS));

/** A few heroes wander over a small map, and angels come down anywhere. */
export function drawRandomWalks(random: Random, stage: Stage): LeagueInput {
  const [rows, cols, rounds] = [random.between(2, 3), random.between(2, 4), random.between(2, 6)];
  const terrain = several(rows, () => several(cols, () => drawTerrain(random)).join(''));
  const drawCell = (): Cell => ({ row: random.below(rows), col: random.below(cols) });
  const heroes = several(random.between(3, 6), () => ({ class: random.pick(HERO_CLASSES), ...drawCell() }));

  const cells: Cell[] = [...heroes];
  function wander({ row, col }: Cell, id: number): string {
    const move = MOVE_LETTERS.charCodeAt(random.below(MOVE_LETTERS.length));
    const next = { row: row + ROW_STEPS[move]!, col: col + COL_STEPS[move]! };
    if (!terrainAt(terrain, next)) return '_';
    cells[id] = next;
    return String.fromCharCode(move);
  }
  const moves = several(rounds, () => cells.map(wander).join(''));

  if (stage === 1) return { terrain, heroes, moves };
  const angels = several(rounds, () =>
    several(random.below(4), () => ({ kind: random.pick(ANGEL_KINDS), ...drawCell() })),
  );
  return { terrain, heroes, moves, angels };
}
