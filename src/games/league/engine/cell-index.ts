import type { Hero } from './hero.ts';

const NONE = -1;
const BUCKETS_PER_HERO = 8;

/**
 * Finds heroes by their cell, on or off the map. It is a hash table of chains in two integer arrays, sized by the
 * number of heroes and reused, since a `Map` of lists made anew each round would take most of the running time.
 */
export class CellIndex {
  /** The first id of each bucket, plus `epoch`. Lower entries are stale, so emptying the table touches none. */
  private readonly heads: Int32Array;
  private readonly nextIds: Int32Array;
  private readonly hashShift: number;
  private epoch = 1;

  constructor(private readonly heroes: readonly Hero[]) {
    this.hashShift = Math.clz32(heroes.length * BUCKETS_PER_HERO - 1);
    this.heads = new Int32Array(2 ** (32 - this.hashShift));
    this.nextIds = new Int32Array(heroes.length);
  }

  clear(): void {
    this.epoch += this.heroes.length;
    if (this.epoch >= 2 ** 29) {
      this.heads.fill(0);
      this.epoch = 1;
    }
  }

  /** Puts a hero before those already on its cell. False means that there are none; true, that there may be. */
  add(hero: Hero): boolean {
    const bucket = this.bucketOf(hero.row, hero.col);
    const next = this.heads[bucket]! - this.epoch;
    this.nextIds[hero.id] = next;
    this.heads[bucket] = hero.id + this.epoch;
    return next >= 0;
  }

  /** The first living hero that comes after `previous` on its cell. The dead are dropped on the way. */
  livingAfter(previous: Hero): Hero | undefined {
    const { heroes, nextIds } = this;
    for (let before = previous.id, id = nextIds[before]!; id >= 0; id = nextIds[id]!) {
      const hero = heroes[id]!;
      if (!hero.alive) nextIds[before] = nextIds[id]!;
      else if (hero.row === previous.row && hero.col === previous.col) return hero;
      else before = id;
    }
    return undefined;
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
      if (hero.row === row && hero.col === col) (found ??= []).push(hero);
      before = id;
    }
    if (!found) return NOBODY;
    return found.length > 1 ? found.sort((a, b) => a.id - b.id) : found;
  }

  private unlink(id: number, before: number, bucket: number): void {
    if (before === NONE) this.heads[bucket] = Math.max(this.nextIds[id]!, NONE) + this.epoch;
    else this.nextIds[before] = this.nextIds[id]!;
  }

  private bucketOf(row: number, col: number): number {
    return (Math.imul(row, 0x9e3779b1) + Math.imul(col, 0x85ebca6b)) >>> this.hashShift;
  }
}

const NOBODY: readonly Hero[] = [];
