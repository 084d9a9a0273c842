import type { Hero } from './hero.ts';

const BUCKETS_PER_HERO = 8;
const NONE = -1;
const NOBODY: readonly Hero[] = [];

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

  constructor(private readonly heroes: readonly Hero[]) {
    const buckets = 1 << Math.ceil(Math.log2(heroes.length * BUCKETS_PER_HERO));
    this.heads = new Int32Array(buckets);
    this.nextIds = new Int32Array(heroes.length);
    this.mask = buckets - 1;
    this.stride = Math.sqrt(buckets) | 1;
  }

  clear(): void {
    this.epoch += this.heroes.length;
    if (this.epoch >= 2 ** 29) {
      this.heads.fill(0);
      this.epoch = 1;
    }
  }

  /** Returns the id last added to the same bucket, whose hero may be on the same cell, or else a negative number. */
  add(hero: Hero): number {
    const bucket = this.bucketOf(hero.row, hero.col);
    const next = (this.heads[bucket]! - this.epoch) | 0;
    this.nextIds[hero.id] = next;
    this.heads[bucket] = hero.id + this.epoch;
    return next;
  }

  /** False is certain, and true is likely. */
  mayHold(row: number, col: number): boolean {
    return this.heads[this.bucketOf(row, col)]! >= this.epoch;
  }

  /** The heroes on a cell that are alive, or else dead, in id order. Those that are not are dropped. */
  at(row: number, col: number, alive: boolean): readonly Hero[] {
    const bucket = this.bucketOf(row, col);
    let found: Hero[] | undefined;
    let before = NONE;
    for (let id = this.heads[bucket]! - this.epoch; id >= 0; id = this.nextIds[id]!) {
      const hero = this.heroes[id]!;
      if (hero.alive !== alive) {
        this.unlink(id, before, bucket);
        continue;
      }
      before = id;
      if (hero.row !== row || hero.col !== col) continue;
      if (found) found.push(hero);
      else found = [hero];
    }
    if (!found) return NOBODY;
    return found.length > 1 ? found.sort((a, b) => a.id - b.id) : found;
  }

  private unlink(id: number, before: number, bucket: number): void {
    if (before === NONE) this.heads[bucket] = Math.max(this.nextIds[id]!, NONE) + this.epoch;
    else this.nextIds[before] = this.nextIds[id]!;
  }

  private bucketOf(row: number, col: number): number {
    return (Math.imul(row, this.stride) + col) & this.mask;
  }
}
