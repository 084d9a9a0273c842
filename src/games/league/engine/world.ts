import type { Cell, HeroStart, Stage, Terrain } from '../vocabulary.ts';
import { Board } from './board.ts';
import type { Observer } from './events.ts';
import { Hero, MODIFIERS_PER_HERO } from './hero.ts';
import type { Rulebook } from './rulebook.ts';

/** How a game begins. */
export interface Opening {
  readonly stage: Stage;
  readonly heroes: readonly HeroStart[];
  /** Undefined off the map. */
  terrainAt(cell: Cell): Terrain | undefined;
}

/** The state of one game. */
export class World {
  readonly heroes: Hero[] = [];
  readonly board: Board;
  readonly hasStrategies: boolean;
  private readonly modifiers: Float32Array;

  constructor(
    readonly opening: Opening,
    readonly rulebook: Rulebook,
    readonly observer: Observer = {},
  ) {
    this.board = new Board(opening.heroes.length);
    this.hasStrategies = opening.stage === 2;
    this.modifiers = new Float32Array(opening.heroes.length * MODIFIERS_PER_HERO);
    this.restart();
  }

  /** Starts a new game from the opening, whose number of heroes must not change. Allocating a world costs more than a short game. */
  restart(): void {
    const { heroes, board, modifiers, rulebook } = this;
    const starts = this.opening.heroes;
    board.setUp(starts);
    for (let id = 0; id < starts.length; id++)
      heroes[id] = new Hero(id, rulebook.kinds[starts[id]!.class], board, modifiers);
  }
}
