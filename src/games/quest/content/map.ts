export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const COMMON = 'c';
export const MARKET = 'm';
const NONACCESSIBLE = 'n';

/** A square grid, whose blocks are numbered from 0 in reading order. */
export class QuestMap {
  readonly size: number;
  readonly start: number;
  readonly market: number;
  private readonly letters: string;
  /** The fewest moves from each block to the Market, or -1. */
  private readonly distances: Int32Array;

  constructor(
    readonly name: string,
    readonly rows: readonly string[],
  ) {
    this.size = rows.length;
    this.letters = rows.join('');
    this.market = this.letters.indexOf(MARKET);
    this.start = Math.min(this.market, this.letters.indexOf(COMMON));
    this.distances = this.measureDistances();
  }

  toRow(block: number): number {
    return Math.floor(block / this.size);
  }

  toColumn(block: number): number {
    return block % this.size;
  }

  /** `(row,column)`. */
  label(block: number): string {
    return `(${this.toRow(block)},${this.toColumn(block)})`;
  }

  /** Undefined beyond the edge. */
  neighbour(block: number, direction: Direction): number | undefined {
    const { size } = this;
    switch (direction) {
      case 'up':
        return block >= size ? block - size : undefined;
      case 'down':
        return block + size < this.letters.length ? block + size : undefined;
      case 'left':
        return this.toColumn(block) > 0 ? block - 1 : undefined;
      case 'right':
        return this.toColumn(block) < size - 1 ? block + 1 : undefined;
    }
  }

  isAccessible(block: number | undefined): boolean {
    return block !== undefined && this.letters[block] !== NONACCESSIBLE;
  }

  exits(block: number): Direction[] {
    return DIRECTIONS.filter((direction) => this.isAccessible(this.neighbour(block, direction)));
  }

  /** Undefined where no path leads there. */
  movesToMarket(block: number): number | undefined {
    return this.distances[block] === -1 ? undefined : this.distances[block];
  }

  /** The first move of a shortest path. Undefined in the Market, and where no path leads there. */
  wayToMarket(block: number): Direction | undefined {
    const nearer = this.distances[block]! - 1;
    return this.exits(block).find((exit) => this.distances[this.neighbour(block, exit)!] === nearer);
  }

  private measureDistances(): Int32Array {
    const distances = new Int32Array(this.letters.length).fill(-1);
    distances[this.market] = 0;
    const queue = [this.market];
    for (const block of queue) {
      for (const exit of this.exits(block)) {
        const next = this.neighbour(block, exit)!;
        if (distances[next] !== -1) continue;
        distances[next] = distances[block]! + 1;
        queue.push(next);
      }
    }
    return distances;
  }
}
