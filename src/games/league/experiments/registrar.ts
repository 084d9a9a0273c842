import { rate, type Measure, type Tally } from '../../../core/experiment.ts';
import type { Events, Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { HERO_CLASSES } from '../vocabulary.ts';
import type { ArenaDraws } from './arena-draws.ts';

/** What is counted for each class: the amounts of its measures in their order, and then its heroes. */
const [ALIVE, KILLS, LEVEL, BY_FIGHT, BY_EFFECT, BY_ANGEL, HEROES, COUNTS] = [0, 1, 2, 3, 4, 5, 6, 7];

export const MEASURES = HERO_CLASSES.flatMap((row): Measure[] => [
  rate(row),
  { table: 'per_hero', row, column: 'kills', unit: 'mean' },
  { table: 'per_hero', row, column: 'level', unit: 'mean' },
  ...['fight', 'effect', 'angel'].map((column): Measure => ({
    table: 'causes_of_death',
    row,
    column,
    unit: 'share',
  })),
]);

/** Counts one game's deaths as they happen, and its heroes as they end. */
export class Registrar implements Observer {
  private readonly amounts = new Float64Array(HERO_CLASSES.length * COUNTS);

  constructor(private readonly draws: ArenaDraws) {}

  killedInFight({ hero, killer }: Events['killedInFight']): void {
    this.count(hero, BY_FIGHT, 1);
    this.count(killer, KILLS, 1);
  }

  killedByEffect({ hero }: Events['killedByEffect']): void {
    this.count(hero, BY_EFFECT, 1);
  }

  killedByAngel({ hero }: Events['killedByAngel']): void {
    this.count(hero, BY_ANGEL, 1);
  }

  closeGame(heroes: readonly Hero[], tally: Tally): void {
    const { amounts } = this;
    for (const hero of heroes) {
      this.count(hero, ALIVE, Number(hero.alive));
      this.count(hero, LEVEL, hero.level);
      this.count(hero, HEROES, 1);
    }
    for (let side = 0; side < HERO_CLASSES.length; side++) {
      const first = side * COUNTS;
      const deaths = amounts[first + BY_FIGHT]! + amounts[first + BY_EFFECT]! + amounts[first + BY_ANGEL]!;
      for (let at = 0; at < HEROES; at++)
        tally.add(
          side * HEROES + at,
          amounts[first + at]!,
          at < BY_FIGHT ? amounts[first + HEROES]! : deaths,
        );
    }
    amounts.fill(0);
  }

  private count(hero: Hero, what: number, amount: number): void {
    this.amounts[this.draws.classIndexOf(hero.id) * COUNTS + what]! += amount;
  }
}
