import type { Hero } from './hero.ts';

const NONE = -1;

/** The heroes of one round that may share a cell, in chains of rising ids. */
export class Meetings {
  private readonly followers: Int32Array;
  /** A bit for each hero that has a follower, which yields them in id order with no sorting. */
  private readonly leaders: Int32Array;

  constructor(private readonly heroes: readonly Hero[]) {
    this.followers = new Int32Array(heroes.length);
    this.leaders = new Int32Array(Math.ceil(heroes.length / 32));
  }

  /** Adds `later` to the chain that ends with `earlier`. */
  link(earlier: number, later: number): void {
    this.followers[earlier] = later;
    this.followers[later] = NONE;
    this.leaders[earlier >> 5]! |= 1 << earlier;
  }

  /** Has `meet` called for each pair on one cell that is alive at its turn, by the first id and then the second. */
  hold<Context>(meet: (first: Hero, second: Hero, context: Context) => void, context: Context): void {
    const { heroes, leaders } = this;
    for (let word = 0; word < leaders.length; word++) {
      for (let bits = leaders[word]!; bits !== 0; bits &= bits - 1) {
        const lowestBit = 31 - Math.clz32(bits & -bits);
        this.challenge(heroes[32 * word + lowestBit]!, meet, context);
      }
      leaders[word] = 0;
    }
  }

  private challenge<Context>(
    first: Hero,
    meet: (first: Hero, second: Hero, context: Context) => void,
    context: Context,
  ): void {
    const { heroes, followers } = this;
    for (let before = first.id, id = followers[before]!; id !== NONE && first.alive; id = followers[id]!) {
      const second = heroes[id]!;
      if (second.alive && second.row === first.row && second.col === first.col) meet(first, second, context);
      // The dead leave the chain, or a crowd would walk past them again and again.
      if (second.alive) before = id;
      else followers[before] = followers[id]!;
    }
  }
}
