import { COL_STEPS, ROW_STEPS, type Cell, type Move } from '../vocabulary.ts';
import { CellIndex } from './cell-index.ts';
import { IdSet, lowestId } from './id-set.ts';

export interface Moves {
  /** Asked only for a hero that is about to move, from this cell. */
  moveOf(id: number, row: number, col: number): Move;
}

type Meet<Context> = (first: number, second: number, context: Context) => void;

/**
 * Where every hero stands or lies, by id. Most heroes do nothing in a round but move, and these few integer arrays
 * stay in the processor's cache, where thousands of `Hero` objects would not.
 */
export class Board {
  readonly rows: Int32Array;
  readonly cols: Int32Array;
  /** Those changed since their last turn began. No other can have an effect to suffer or a strategy to apply. */
  readonly changed: IdSet;
  private readonly living: IdSet;
  private readonly halted: IdSet;
  /** Those that may share a cell with a higher id, since the last moves. */
  private readonly mayMeet: IdSet;
  private readonly standing: CellIndex;
  private readonly graves: CellIndex;

  constructor(heroes: number) {
    this.rows = new Int32Array(heroes);
    this.cols = new Int32Array(heroes);
    this.changed = new IdSet(heroes);
    this.living = new IdSet(heroes);
    this.halted = new IdSet(heroes);
    this.mayMeet = new IdSet(heroes);
    this.standing = new CellIndex(this.rows, this.cols);
    this.graves = new CellIndex(this.rows, this.cols);
  }

  /** Puts every hero, alive, on its first cell. */
  setUp(starts: readonly Cell[]): void {
    for (let id = 0; id < starts.length; id++) {
      this.rows[id] = starts[id]!.row;
      this.cols[id] = starts[id]!.col;
      this.living.add(id);
    }
    this.standing.clear();
    this.graves.clear();
  }

  /** Takes a living hero's next move away. */
  halt(id: number): void {
    this.halted.add(id);
  }

  /** Moves the living, and notes who then may meet whom. */
  move(moves: Moves): void {
    const { rows, cols, standing, mayMeet } = this;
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
        if (earlier >= 0) mayMeet.add(earlier);
      }
    }
  }

  /** Has `meet` called for each pair on one cell that is alive at its turn, by the first id and then the second. */
  forEachPair<Context>(meet: Meet<Context>, context: Context): void {
    const { rows, cols, living, standing } = this;
    const { words } = this.mayMeet;
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]!; bits !== 0; bits &= bits - 1) {
        const first = lowestId(word, bits);
        for (let second = standing.after(first), next; second >= 0 && living.has(first); second = next) {
          // Read before they meet, as the dead leave the chain.
          next = standing.after(second);
          if (rows[second] === rows[first] && cols[second] === cols[first]) meet(first, second, context);
        }
      }
      words[word] = 0;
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
    this.standing.remove(id);
    this.graves.add(id, this.rows[id]!, this.cols[id]!);
  }

  /** Counts the dead of a cell among the living again, and returns them in id order. */
  raiseDead(row: number, col: number): readonly number[] {
    const dead = this.graves.at(row, col);
    for (const id of dead) {
      this.graves.remove(id);
      this.living.add(id);
      this.standing.add(id, row, col);
    }
    return dead;
  }
}
