import type { Hero } from '../engine/hero.ts';
import { COL_STEPS, MOVE_LETTERS, ROW_STEPS, type Cell, type Move, type ByClass } from '../vocabulary.ts';
import type { ArenaDraws, ArenaLayout } from './arena-draws.ts';

export const MOVEMENTS = ['random', 'hunt', 'flee', 'terrain'] as const;
export type Movement = (typeof MOVEMENTS)[number];

/** How many steps away a hero sees. A limit keeps a round's work in proportion to the number of heroes. */
const SIGHT = 4;
const OFFSETS = Array.from({ length: 2 * SIGHT + 1 }, (_, at) => at - SIGHT);
const IN_SIGHT = OFFSETS.flatMap((row) => OFFSETS.map((col): Cell => ({ row, col }))).filter(
  ({ row, col }) => Math.abs(row) + Math.abs(col) <= SIGHT,
);
const MOVES = Array.from(MOVE_LETTERS, (letter): Move => letter.charCodeAt(0));
const NOWHERE = -1;

/** The steps to the nearest target after a move. Targets are offsets from the cell where the move begins. */
const countSteps = (targets: readonly Cell[], move: Move): number =>
  targets.reduce(
    (least, { row, col }) =>
      Math.min(least, Math.abs(row - ROW_STEPS[move]!) + Math.abs(col - COL_STEPS[move]!)),
    Infinity,
  );

/** Moves each class in its own way. Heroes move in the order of their ids, and see where the earlier ones went. */
export class Steering {
  /** How many heroes stand on each cell. */
  private readonly crowds: Int16Array;
  /** For each hero's id, the cell under which `crowds` counts it. */
  private readonly cells: Int32Array;

  constructor(
    private readonly movements: ByClass<Movement>,
    private readonly layout: ArenaLayout,
    private readonly draws: ArenaDraws,
    private readonly heroes: readonly Hero[],
  ) {
    this.crowds = new Int16Array(layout.rows * layout.cols);
    this.cells = new Int32Array(layout.heroes).fill(NOWHERE);
  }

  startRound(): void {
    for (const { id, alive, row, col } of this.heroes) this.put(id, alive ? this.cellAt(row, col) : NOWHERE);
  }

  /** The drawn move settles ties, and is the move of a hero that sees nothing. */
  moveOf(id: number, row: number, col: number): Move {
    const drawn = this.draws.moveOf(id, row, col);
    const cellAfter = (move: Move): number => this.cellAt(row + ROW_STEPS[move]!, col + COL_STEPS[move]!);
    const { kind } = this.heroes[id]!;
    const movement = this.movements[kind.name];
    this.put(id, NOWHERE);

    const isTarget = (seen: Cell): boolean => {
      const cell = { row: row + seen.row, col: col + seen.col };
      const at = this.cellAt(cell.row, cell.col);
      if (at === NOWHERE) return false;
      return movement === 'terrain' ? this.draws.terrainAt(cell) === kind.home : this.crowds[at]! > 0;
    };
    const targets = movement === 'random' ? [] : IN_SIGHT.filter(isTarget);
    const scoreMove = (move: Move): number => (movement === 'flee' ? -1 : 1) * countSteps(targets, move);
    const first = MOVES.indexOf(drawn);
    const move = [...MOVES.slice(first), ...MOVES.slice(0, first)]
      .filter((one) => cellAfter(one) !== NOWHERE)
      .reduce((best, next) => (scoreMove(next) < scoreMove(best) ? next : best));
    this.put(id, cellAfter(move));
    return move;
  }

  private cellAt(row: number, col: number): number {
    const { rows, cols } = this.layout;
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : NOWHERE;
  }

  private put(id: number, cell: number): void {
    const { crowds, cells } = this;
    if (cells[id] !== NOWHERE) crowds[cells[id]!]!--;
    if (cell !== NOWHERE) crowds[cell]!++;
    cells[id] = cell;
  }
}
