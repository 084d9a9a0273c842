import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

export const MAX_SEED = 2 ** 32 - 1;
export const SEEDS = { kind: 'whole', min: 0, max: MAX_SEED } as const;

/** MurmurHash3's finaliser. The generator does not mix its state, so near seeds would start alike. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A seed for one named purpose, whose games have nothing to do with those of `seed` or of another name. */
export const deriveSeed = (seed: number, name: string): number =>
  new Random(seed, ...Array.from(name, (letter) => letter.codePointAt(0)!)).between(0, MAX_SEED);

/** A seeded stream of draws. Stored seeds replay through it, so what it draws must never change. */
export class Random {
  private readonly generator: RandomGenerator;

  /** Each list of whole numbers up to `MAX_SEED`, such as a seed and a game number, names its own stream. */
  constructor(...key: readonly number[]) {
    const state = [1, 2, 3, 4].map((lane) => key.reduce((hash, part) => mix(mix(hash + lane) ^ part), lane));
    this.generator = xoroshiro128plusFromState(state);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  /** From 0 to `count - 1`, in exactly one draw. No value's chance is off by more than 2^-32. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Shuffles in place. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last]!;
      items[last] = items[other]!;
      items[other] = item;
    }
    return items;
  }
}
