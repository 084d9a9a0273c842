import type { Board } from './board.ts';
import { IdSet, lowestId } from './id-set.ts';

const NONE = -1;

type Meet<Context> = (first: number, second: number, context: Context) => void;

/** The heroes of one round that may share a cell, in chains of rising ids. */
export class Meetings {
  private readonly followers: Int32Array;
  /** Those that have a follower. */
  private readonly leaders: IdSet;

  constructor(
    private readonly board: Board,
    heroes: number,
  ) {
    this.followers = new Int32Array(heroes);
    this.leaders = new IdSet(heroes);
  }

  /** Adds `later` to the chain that ends with `earlier`. */
  link(earlier: number, later: number): void {
    this.followers[earlier] = later;
    this.followers[later] = NONE;
    this.leaders.add(earlier);
  }

  /** Has `meet` called for each pair on one cell that is alive at its turn, by the first id and then the second. */
  hold<Context>(meet: Meet<Context>, context: Context): void {
    const { words } = this.leaders;
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]!; bits !== 0; bits &= bits - 1)
        this.challenge(lowestId(word, bits), meet, context);
      words[word] = 0;
    }
  }

  private challenge<Context>(first: number, meet: Meet<Context>, context: Context): void {
    const { board, followers } = this;
    const { rows, cols } = board;
    for (
      let before = first, id = followers[first]!;
      id !== NONE && board.isAlive(first);
      id = followers[id]!
    ) {
      if (rows[id] === rows[first] && cols[id] === cols[first] && board.isAlive(id)) meet(first, id, context);
      // The dead leave the chain, or a crowd would walk past them again and again.
      if (board.isAlive(id)) before = id;
      else followers[before] = followers[id]!;
    }
  }
}
