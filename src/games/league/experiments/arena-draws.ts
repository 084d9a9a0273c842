import { Random } from '../../../core/random.ts';
import { STANDARD_KINDS } from '../angels.ts';
import { findTerrain, type Round } from '../engine/round-runner.ts';
import type { Opening } from '../engine/world.ts';
import {
  COL_STEPS,
  HERO_CLASSES,
  MOVE_LETTERS,
  ROW_STEPS,
  TERRAINS,
  type AngelSpawn,
  type Cell,
  type HeroStart,
  type Move,
  type Terrain,
  type Writable,
} from '../vocabulary.ts';

export interface ArenaLayout {
  readonly rows: number;
  readonly cols: number;
  /** The designer's own map of `rows` by `cols`, in place of a random one. */
  readonly platform?: readonly string[];
  readonly heroes: number;
  readonly rounds: number;
  readonly angels: number;
}

export const STAY: Move = '_'.charCodeAt(0);

/** The number of sequences of four moves. `FOUR_MOVES` packs each sequence into one 32-bit word. */
const FOURS = 5 ** 4;
const FOUR_MOVES = new Int32Array(
  Uint8Array.from({ length: 4 * FOURS }, (_, at) =>
    MOVE_LETTERS.charCodeAt(Math.floor((at >> 2) / 5 ** (at & 3)) % 5),
  ).buffer,
);

/** As a constant, this lets V8 divide by multiplying. */
const STANDARD_COUNT = STANDARD_KINDS.length;

/** A terrain takes two bits of a word. */
const CELLS_PER_WORD = 16;

/**
 * All the random draws of an arena: one game's opening, and then each of its rounds in turn. No draw depends on the
 * rules or on who is alive, so all variants play the same games. The arrays are reused from game to game.
 */
export class ArenaDraws implements Opening, Round {
  readonly stage = 2;
  readonly heroes: readonly Writable<HeroStart>[];
  readonly angels: readonly Writable<AngelSpawn>[];
  number = 0;
  private readonly rows: number;
  private readonly cols: number;
  private readonly platform: readonly string[] | undefined;
  private readonly terrain: Int32Array;
  private readonly moveWords: Int32Array;
  private readonly moves: Uint8Array;
  private random = new Random();
  /** A separate stream that swaps some of the course's angels for added ones, so that adding one changes no other draw. */
  private substitutes: Random | undefined;

  constructor(
    { rows, cols, platform, heroes, angels }: ArenaLayout,
    private readonly kinds = STANDARD_KINDS,
  ) {
    this.rows = rows;
    this.cols = cols;
    this.platform = platform;
    this.heroes = Array.from({ length: heroes }, () => ({ class: HERO_CLASSES[0], row: 0, col: 0 }));
    this.angels = Array.from({ length: angels }, () => ({ kind: STANDARD_KINDS[0]!, row: 0, col: 0 }));
    this.terrain = new Int32Array(Math.ceil((rows * cols) / CELLS_PER_WORD));
    this.moveWords = new Int32Array(2 * Math.ceil(heroes / 8));
    this.moves = new Uint8Array(this.moveWords.buffer);
  }

  startGame(seed: number, game: number): void {
    const { heroes, terrain, rows, cols } = this;
    const random = (this.random = new Random(seed, game));
    this.number = 0;
    if (this.kinds.length > STANDARD_COUNT) this.substitutes = new Random(seed, game, 1);
    // Terrain is drawn even when a platform replaces it, so that such a variant keeps the same heroes, moves and angels.
    for (let at = 0; at < terrain.length; at++) terrain[at] = random.below(2 ** 32);
    for (let id = 0; id < heroes.length; id++) {
      // The classes take turns, and each game starts one further on.
      heroes[id]!.class = HERO_CLASSES[(id + game - 1) % HERO_CLASSES.length]!;
      this.place(heroes[id]!, random.below(rows * cols));
    }
  }

  nextRound(): this {
    const { random, moveWords, rows, cols } = this;
    this.number++;
    for (let at = 0; at < moveWords.length; at += 2) {
      const eight = random.below(FOURS * FOURS) | 0;
      moveWords[at] = FOUR_MOVES[eight % FOURS]!;
      moveWords[at + 1] = FOUR_MOVES[(eight / FOURS) | 0]!;
    }
    for (const angel of this.angels) {
      const draw = random.below(rows * cols * STANDARD_COUNT) | 0;
      const substitute = this.substitutes?.below(this.kinds.length) ?? 0;
      angel.kind = this.kinds[substitute < STANDARD_COUNT ? draw % STANDARD_COUNT : substitute]!;
      this.place(angel, (draw / STANDARD_COUNT) | 0);
    }
    return this;
  }

  terrainAt(cell: Cell): Terrain | undefined {
    if (this.platform) return findTerrain(this.platform, cell);
    const at = cell.row * this.cols + cell.col;
    return TERRAINS[(this.terrain[(at / CELLS_PER_WORD) | 0]! >> (2 * (at % CELLS_PER_WORD))) & 3];
  }

  moveOf(id: number, fromRow: number, fromCol: number): Move {
    const move = this.moves[id]!;
    const row = fromRow + ROW_STEPS[move]!;
    const col = fromCol + COL_STEPS[move]!;
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? move : STAY;
  }

  private place(cell: Writable<Cell>, index: number): void {
    cell.row = (index / this.cols) | 0;
    cell.col = (index - cell.row * this.cols) | 0;
  }
}
