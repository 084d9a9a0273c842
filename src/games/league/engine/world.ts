import type { Cell, HeroStart, Stage, Terrain } from '../vocabulary.ts';
import { CellIndex } from './cell-index.ts';
import type { Observer } from './events.ts';
import { Hero, type HeroVisitor } from './hero.ts';
import { Meetings } from './meetings.ts';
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
  readonly heroes: Hero[];
  readonly hasStrategies: boolean;
  /** The ids of the living in rising order, and of those who died since it was last walked. */
  private readonly roll: number[];
  private rollLength: number;
  private rollLacksRevived = false;
  private readonly standing: CellIndex;
  private readonly graves: CellIndex;
  private readonly meetings: Meetings;

  constructor(
    readonly opening: Opening,
    readonly rulebook: Rulebook,
    readonly observer: Observer = {},
  ) {
    this.heroes = opening.heroes.map((_, id) => this.newHero(id));
    this.hasStrategies = opening.stage === 2;
    this.roll = this.heroes.map((hero) => hero.id);
    this.rollLength = this.roll.length;
    this.standing = new CellIndex(this.heroes);
    this.graves = new CellIndex(this.heroes);
    this.meetings = new Meetings(this.heroes);
  }

  /** Starts over from the opening as it now stands, with as many heroes. A short game costs less than new tables. */
  reopen(): void {
    const { heroes } = this;
    for (let id = 0; id < heroes.length; id++) heroes[id] = this.newHero(id);
    this.callRoll();
    this.graves.clear();
  }

  private newHero(id: number): Hero {
    const start = this.opening.heroes[id]!;
    return new Hero(id, this.rulebook.kinds[start.class], start.row, start.col);
  }

  /** Gives each living hero its turn, in id order, and notes where it then stands. */
  forEachLiving<Context>(act: (hero: Hero, context: Context, world: World) => void, context: Context): void {
    if (this.rollLacksRevived) this.callRoll();
    const { roll, rollLength, heroes, standing, meetings } = this;
    standing.clear();
    let kept = 0;
    for (let at = 0; at < rollLength; at++) {
      const id = roll[at]!;
      const hero = heroes[id]!;
      if (!hero.alive) continue;
      act(hero, context, this);
      roll[kept++] = id;
      const earlier = standing.add(hero);
      if (earlier >= 0) meetings.link(earlier, id);
    }
    this.rollLength = kept;
  }

  private callRoll(): void {
    for (let id = 0; id < this.roll.length; id++) this.roll[id] = id;
    this.rollLength = this.roll.length;
    this.rollLacksRevived = false;
  }

  /** Has `meet` called for each living pair that the turns brought together, by first and second id. */
  forEachMeeting(meet: (first: Hero, second: Hero, world: World) => void): void {
    this.meetings.hold(meet, this);
  }

  /** True is certain: no hero stands or lies there. */
  isDeserted(row: number, col: number): boolean {
    return !this.standing.mayHold(row, col) && !this.graves.mayHold(row, col);
  }

  livingAt(row: number, col: number): readonly Hero[] {
    return this.standing.at(row, col, true);
  }

  /** Called once for each death. */
  bury(hero: Hero): void {
    this.graves.add(hero);
  }

  /** Has `reviver` visit each dead hero on a cell, in id order, and counts them among the living again. */
  raiseDead(row: number, col: number, reviver: HeroVisitor<World, void>): void {
    const dead = this.graves.at(row, col, false);
    if (dead.length === 0) return;
    // A chain holds a hero once, so each index must drop these heroes before it can take them back.
    this.standing.at(row, col, true);
    for (const hero of dead) {
      hero.accept(reviver, this);
      this.standing.add(hero);
    }
    this.graves.at(row, col, false);
    this.rollLacksRevived = true;
  }
}
