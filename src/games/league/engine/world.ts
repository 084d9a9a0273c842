import type { Cell, HeroStart, Stage, Terrain } from '../vocabulary.ts';
import { CellIndex } from './cell-index.ts';
import type { Observer } from './events.ts';
import { Hero } from './hero.ts';
import type { Rulebook } from './rulebook.ts';

/** How a game begins. */
export interface Opening {
  readonly stage: Stage;
  readonly heroes: readonly HeroStart[];
  /** Undefined off the map. */
  terrainAt(cell: Cell): Terrain | undefined;
}

/** The heroes of one game, and who of them stands or lies where. */
export class World {
  readonly heroes: readonly Hero[];
  readonly hasStrategies: boolean;
  private readonly roll: Hero[];
  private rollLacksRevived = false;
  private rollHasDead = false;
  private readonly standing: CellIndex;
  private readonly graves: CellIndex;
  private readonly challengers: Hero[] = [];

  constructor(
    readonly opening: Opening,
    readonly rulebook: Rulebook,
    readonly observer: Observer = {},
  ) {
    this.heroes = opening.heroes.map(
      (start, id) => new Hero(id, rulebook.kinds[start.class], start.row, start.col),
    );
    this.hasStrategies = opening.stage === 2;
    this.roll = this.heroes.slice();
    this.standing = new CellIndex(this.heroes);
    this.graves = new CellIndex(this.heroes);
  }

  /** In id order. */
  living(): readonly Hero[] {
    if (this.rollHasDead || this.rollLacksRevived) {
      let count = 0;
      for (const hero of this.rollLacksRevived ? this.heroes : this.roll)
        if (hero.alive) this.roll[count++] = hero;
      this.roll.length = count;
      this.rollHasDead = this.rollLacksRevived = false;
    }
    return this.roll;
  }

  /** Notes where the living now stand, and has `meet` called for each living pair on a cell, by first and second id. */
  forEachMeeting(meet: (first: Hero, second: Hero, world: World) => void): void {
    const { roll, standing, challengers } = this;
    standing.clear();
    // Going down leaves each cell's chain, and the stack of challengers, in rising order with no sorting.
    for (let at = roll.length - 1; at >= 0; at--) {
      const hero = roll[at]!;
      if (hero.alive && standing.add(hero)) challengers.push(hero);
    }
    for (let first = challengers.pop(); first; first = challengers.pop()) {
      let previous: Hero = first;
      while (first.alive) {
        const second = standing.livingAfter(previous);
        if (!second) break;
        meet(first, second, this);
        if (second.alive) previous = second;
      }
    }
  }

  livingAt(row: number, col: number): readonly Hero[] {
    return this.standing.at(row, col, true);
  }

  /** Called once for each death. */
  bury(hero: Hero): void {
    this.graves.add(hero);
    this.rollHasDead = true;
  }

  /** Has `revive` called for each dead hero on a cell, in id order, and counts them among the living again. */
  raiseDead(row: number, col: number, revive: (hero: Hero) => void): void {
    const dead = this.graves.at(row, col, false);
    if (dead.length === 0) return;
    // A chain holds a hero once, so each index must drop these heroes before it can take them back.
    this.standing.at(row, col, true);
    for (const hero of dead) {
      revive(hero);
      this.standing.add(hero);
    }
    this.graves.at(row, col, false);
    this.rollLacksRevived = true;
  }
}
