import { COL_STEPS, ROW_STEPS, type Cell, type Move } from '../vocabulary.ts';
import { CellIndex } from './cell-index.ts';
import { IdSet, lowestId } from './id-set.ts';
import { Meetings } from './meetings.ts';

export interface Moves {
  /** Asked only for a hero that is about to move, from this cell. */
  moveOf(id: number, row: number, col: number): Move;
}

/**
 * Where every hero stands or lies, by id. Most heroes do nothing in a round but move, and these few integer arrays
 * stay in the processor's cache, where thousands of `Hero` objects would not.
 */
export class Board {
  readonly rows: Int32Array;
  readonly cols: Int32Array;
  readonly meetings: Meetings;
  private readonly living: IdSet;
  private readonly halted: IdSet;
  private readonly standing: CellIndex;
  private readonly graves: CellIndex;

  constructor(heroes: number) {
    this.rows = new Int32Array(heroes);
    this.cols = new Int32Array(heroes);
    this.living = new IdSet(heroes);
    this.halted = new IdSet(heroes);
    this.standing = new CellIndex(this, heroes, (id) => this.isAlive(id));
    this.graves = new CellIndex(this, heroes, (id) => !this.isAlive(id));
    this.meetings = new Meetings(this, heroes);
  }

  /** Puts every hero, alive, on its first cell. */
  setUp(starts: readonly Cell[]): void {
    for (let id = 0; id < starts.length; id++) {
      this.rows[id] = starts[id]!.row;
      this.cols[id] = starts[id]!.col;
      this.living.add(id);
    }
    this.graves.clear();
  }

  isAlive(id: number): boolean {
    return this.living.has(id);
  }

  /** Takes a living hero's next move away. */
  halt(id: number): void {
    this.halted.add(id);
  }

  /** Moves the living, and notes who then may meet whom. */
  march(moves: Moves): void {
    const { rows, cols, standing, meetings } = this;
    const living = this.living.words;
    const halted = this.halted.words;
    standing.clear();
    for (let word = 0; word < living.length; word++) {
      const walkers = ~halted[word]!;
      halted[word] = 0;
      for (let bits = living[word]!; bits !== 0; bits &= bits - 1) {
        const id = lowestId(word, bits);
        let row = rows[id]!;
        let col = cols[id]!;
        if (walkers & (1 << id)) {
          const move = moves.moveOf(id, row, col);
          rows[id] = row += ROW_STEPS[move]!;
          cols[id] = col += COL_STEPS[move]!;
        }
        const earlier = standing.add(id, row, col);
        if (earlier >= 0) meetings.link(earlier, id);
      }
    }
  }

  /** True is certain: no hero stands or lies there. */
  isDeserted(row: number, col: number): boolean {
    return !this.standing.mayHold(row, col) && !this.graves.mayHold(row, col);
  }

  /** In id order. */
  livingAt(row: number, col: number): readonly number[] {
    return this.standing.at(row, col);
  }

  /** Called once for each death. */
  bury(id: number): void {
    this.living.delete(id);
    this.graves.add(id, this.rows[id]!, this.cols[id]!);
  }

  /** Counts the dead of a cell among the living again, and returns them in id order. */
  raiseDead(row: number, col: number): readonly number[] {
    const dead = this.graves.at(row, col);
    if (dead.length === 0) return dead;
    // A chain holds an id once, so each index must drop these before it can take them back.
    this.standing.at(row, col);
    for (const id of dead) {
      this.living.add(id);
      this.standing.add(id, row, col);
    }
    this.graves.at(row, col);
    return dead;
  }
}
