const BUCKETS_PER_HERO = 4;
const FEWEST_BUCKETS = 1024;
const NONE = -1;
const NOBODY: readonly number[] = [];

/**
 * Finds heroes by their cell, on or off the map. It is a hash table of doubly linked chains in integer arrays, sized
 * by the number of heroes and reused, since a `Map` of lists made anew each round would take most of the running time.
 */
export class CellIndex {
  /** These three hold ids plus `epoch`. Lower entries stand for none, so emptying the table touches no entry. */
  private readonly lastInBucket: Int32Array;
  private readonly earlier: Int32Array;
  private readonly later: Int32Array;
  private readonly mask: number;
  /** The buckets lie like a square map with this many columns, so near cells never share one. */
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

  /** Returns the id before this one in its chain, whose hero may be on the same cell, or else a negative number. */
  add(id: number, row: number, col: number): number {
    const bucket = this.bucketOf(row, col);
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
    const bucket = this.bucketOf(this.rows[id]!, this.cols[id]!);
    if (lastInBucket[bucket] === id + epoch) lastInBucket[bucket] = earlier[id]!;
    if (later[id]! >= epoch) earlier[later[id]! - epoch] = earlier[id]!;
    if (earlier[id]! >= epoch) later[earlier[id]! - epoch] = later[id]!;
    earlier[id] = later[id] = 0;
  }

  /** The id after this one in its chain, or else a negative number. */
  after(id: number): number {
    return this.later[id]! - this.epoch;
  }

  /** False is certain, and true is likely. */
  mayHold(row: number, col: number): boolean {
    return this.lastInBucket[this.bucketOf(row, col)]! >= this.epoch;
  }

  /** The ids on a cell, in order. */
  at(row: number, col: number): readonly number[] {
    const { rows, cols, lastInBucket, earlier, epoch } = this;
    let found: number[] | undefined;
    for (let id = lastInBucket[this.bucketOf(row, col)]! - epoch; id >= 0; id = earlier[id]! - epoch) {
      if (rows[id] !== row || cols[id] !== col) continue;
      if (found) found.push(id);
      else found = [id];
    }
    if (!found) return NOBODY;
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  private bucketOf(row: number, col: number): number {
    return (Math.imul(row, this.stride) + col) & this.mask;
  }
}
