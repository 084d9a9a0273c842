import { COL_STEPS, ROW_STEPS, type Cell, type Move } from '../vocabulary.ts';

/** The lowest id that is set in `bits`, which were taken from word number `word` of an `IdSet`. */
const findLowestId = (word: number, bits: number): number => (word << 5) | (31 - Math.clz32(bits & -bits));

/** A set of hero ids as bits, which gives them back in rising order with no sorting. */
class IdSet {
  /** 32 ids a word. A shift takes its count modulo 32, so `1 << id` is an id's bit. */
  readonly words: Int32Array;

  constructor(capacity: number) {
    this.words = new Int32Array(Math.ceil(capacity / 32));
  }

  has(id: number): boolean {
    return (this.words[id >> 5]! & (1 << id)) !== 0;
  }

  add(id: number): void {
    this.words[id >> 5]! |= 1 << id;
  }

  delete(id: number): void {
    this.words[id >> 5]! &= ~(1 << id);
  }

  /** Removes each id in rising order and calls `act` with it. If `act` adds that id again, it stays for the next drain. */
  drain<Context>(act: (id: number, context: Context) => void, context: Context): void {
    const { words } = this;
    for (let word = 0; word < words.length; word++) {
      let bits = words[word]!;
      words[word] = 0;
      for (; bits !== 0; bits &= bits - 1) act(findLowestId(word, bits), context);
    }
  }
}

const BUCKETS_PER_HERO = 4;
const FEWEST_BUCKETS = 1024;
const NONE = -1;
const NOBODY: readonly number[] = [];

/**
 * Finds heroes by their cell, on or off the map. It is a hash table of doubly linked chains in integer arrays, sized
 * by the number of heroes and reused, since a `Map` of lists made anew each round would take most of the running time.
 */
export class CellIndex {
  /** The three arrays store `id + epoch`. A value below `epoch` means no hero, so raising `epoch` empties the table. */
  private readonly lastInBucket: Int32Array;
  private readonly earlier: Int32Array;
  private readonly later: Int32Array;
  private readonly mask: number;
  /** Buckets are numbered like the cells of a square map with this many columns, so nearby cells never share one. */
  private readonly stride: number;
  private epoch = 1;

  /** `rows` and `cols` hold each hero's cell, which must stay as it is while the hero is in the index. */
  constructor(
    private readonly rows: Int32Array,
    private readonly cols: Int32Array,
  ) {
    const buckets = 1 << Math.ceil(Math.log2(Math.max(rows.length * BUCKETS_PER_HERO, FEWEST_BUCKETS)));
    this.lastInBucket = new Int32Array(buckets);
    this.later = new Int32Array(rows.length);
    this.earlier = new Int32Array(rows.length);
    this.mask = buckets - 1;
    this.stride = Math.sqrt(buckets) | 1;
  }

  clear(): void {
    this.epoch += this.rows.length;
    if (this.epoch >= 2 ** 29) {
      this.lastInBucket.fill(0);
      this.earlier.fill(0);
      this.later.fill(0);
      this.epoch = 1;
    }
  }

  /** Returns the hero last added to the same bucket, who may be on the same cell, or a negative number if there is none. */
  add(id: number, row: number, col: number): number {
    const bucket = this.findBucket(row, col);
    const { epoch } = this;
    const last = this.lastInBucket[bucket]!;
    this.lastInBucket[bucket] = id + epoch;
    if (last < epoch) return NONE;
    this.earlier[id] = last;
    this.later[last - epoch] = id + epoch;
    return last - epoch;
  }

  /** Does nothing for a hero that is not in the index. */
  remove(id: number): void {
    const { lastInBucket, earlier, later, epoch } = this;
    const bucket = this.findBucket(this.rows[id]!, this.cols[id]!);
    if (lastInBucket[bucket] === id + epoch) lastInBucket[bucket] = earlier[id]!;
    if (later[id]! >= epoch) earlier[later[id]! - epoch] = earlier[id]!;
    if (earlier[id]! >= epoch) later[earlier[id]! - epoch] = later[id]!;
    earlier[id] = later[id] = 0;
  }

  /** The id after this one in its chain, or else a negative number. */
  after(id: number): number {
    return this.later[id]! - this.epoch;
  }

  /** False if the cell is empty. True may also mean that another cell in its bucket holds a hero. */
  mayHold(row: number, col: number): boolean {
    return this.lastInBucket[this.findBucket(row, col)]! >= this.epoch;
  }

  /** The ids on a cell, in order. */
  at(row: number, col: number): readonly number[] {
    const { rows, cols, lastInBucket, earlier, epoch } = this;
    let found: number[] | undefined;
    for (let id = lastInBucket[this.findBucket(row, col)]! - epoch; id >= 0; id = earlier[id]! - epoch) {
      if (rows[id] !== row || cols[id] !== col) continue;
      if (found) found.push(id);
      else found = [id];
    }
    if (!found) return NOBODY;
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  private findBucket(row: number, col: number): number {
    return (Math.imul(row, this.stride) + col) & this.mask;
  }
}

export interface Moves {
  /** Called only for a hero that is about to move, with the cell that it starts from. */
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
  /** The heroes that changed since their last turn began. Only they can suffer an effect or apply a strategy. */
  readonly changed: IdSet;
  private readonly living: IdSet;
  private readonly halted: IdSet;
  /** The heroes that, after the last moves, may share a cell with a hero of a higher id. */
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

  /** Moves the living heroes, and notes which of them may now share a cell. */
  move(moves: Moves): void {
    const { rows, cols, standing, mayMeet } = this;
    const living = this.living.words;
    const halted = this.halted.words;
    standing.clear();
    for (let word = 0; word < living.length; word++) {
      const walkers = ~halted[word]!;
      halted[word] = 0;
      for (let bits = living[word]!; bits !== 0; bits &= bits - 1) {
        const id = findLowestId(word, bits);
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

  /** Calls `meet` for each pair on one cell, ordered by the first id and then the second. Skips heroes that have died. */
  forEachPair<Context>(meet: Meet<Context>, context: Context): void {
    const { rows, cols, living, standing } = this;
    const { words } = this.mayMeet;
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]!; bits !== 0; bits &= bits - 1) {
        const first = findLowestId(word, bits);
        for (let second = standing.after(first), next; second >= 0 && living.has(first); second = next) {
          // The next hero is read before the fight, because a hero that dies is removed from the chain.
          next = standing.after(second);
          if (rows[second] === rows[first] && cols[second] === cols[first]) meet(first, second, context);
        }
      }
      words[word] = 0;
    }
  }

  /** True only if no hero, living or dead, is on the cell. An empty cell may still give false. */
  isDeserted(row: number, col: number): boolean {
    return !this.standing.mayHold(row, col) && !this.graves.mayHold(row, col);
  }

  /** The ids of the living heroes on a cell, in rising order. */
  livingAt(row: number, col: number): readonly number[] {
    return this.standing.at(row, col);
  }

  /** Called once for each death. */
  bury(id: number): void {
    this.living.delete(id);
    this.standing.remove(id);
    this.graves.add(id, this.rows[id]!, this.cols[id]!);
  }

  /** Marks the dead heroes on a cell as living, and returns their ids in rising order. */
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
