import type { Board } from './board.ts';

const BUCKETS_PER_HERO = 4;
const FEWEST_BUCKETS = 1024;
const NONE = -1;
const NOBODY: readonly number[] = [];

/**
 * Finds heroes by their cell, on or off the map. It is a hash table of chains in two integer arrays, sized by the
 * number of heroes and reused, since a `Map` of lists made anew each round would take most of the running time.
 */
export class CellIndex {
  /** The first id of each bucket, plus `epoch`. Lower entries are stale, so emptying the table touches none. */
  private readonly heads: Int32Array;
  private readonly nextIds: Int32Array;
  private readonly mask: number;
  /** The buckets lie like a square map with this many columns, so near cells never share one. */
  private readonly stride: number;
  private epoch = 1;

  constructor(
    private readonly board: Board,
    heroes: number,
    /** A hero of which this is no longer true is dropped when a search comes across it. */
    private readonly belongs: (id: number) => boolean,
  ) {
    const buckets = 1 << Math.ceil(Math.log2(Math.max(heroes * BUCKETS_PER_HERO, FEWEST_BUCKETS)));
    this.heads = new Int32Array(buckets);
    this.nextIds = new Int32Array(heroes);
    this.mask = buckets - 1;
    this.stride = Math.sqrt(buckets) | 1;
  }

  clear(): void {
    this.epoch += this.nextIds.length;
    if (this.epoch >= 2 ** 29) {
      this.heads.fill(0);
      this.epoch = 1;
    }
  }

  /** Returns the id last added to the same bucket, whose hero may be on the same cell, or else a negative number. */
  add(id: number, row: number, col: number): number {
    const bucket = this.bucketOf(row, col);
    const next = (this.heads[bucket]! - this.epoch) | 0;
    this.nextIds[id] = next;
    this.heads[bucket] = id + this.epoch;
    return next;
  }

  /** False is certain, and true is likely. */
  mayHold(row: number, col: number): boolean {
    return this.heads[this.bucketOf(row, col)]! >= this.epoch;
  }

  /** The ids on a cell, in order. */
  at(row: number, col: number): readonly number[] {
    const { rows, cols } = this.board;
    const bucket = this.bucketOf(row, col);
    let found: number[] | undefined;
    let before = NONE;
    for (let id = this.heads[bucket]! - this.epoch; id >= 0; id = this.nextIds[id]!) {
      if (!this.belongs(id)) {
        this.unlink(id, before, bucket);
        continue;
      }
      before = id;
      if (rows[id] !== row || cols[id] !== col) continue;
      if (found) found.push(id);
      else found = [id];
    }
    if (!found) return NOBODY;
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  private unlink(id: number, before: number, bucket: number): void {
    if (before === NONE) this.heads[bucket] = Math.max(this.nextIds[id]!, NONE) + this.epoch;
    else this.nextIds[before] = this.nextIds[id]!;
  }

  private bucketOf(row: number, col: number): number {
    return (Math.imul(row, this.stride) + col) & this.mask;
  }
}
