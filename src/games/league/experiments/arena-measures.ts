import { mean, rate, share, type Measure } from '../../../core/sampler.ts';
import type { Events, Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import type { ByClass } from '../rules/keys.ts';
import { HERO_CLASSES } from '../vocabulary.ts';

const CAUSES = ['fight', 'effect', 'angel'] as const;

/** What became of the heroes of one class in one game. */
class ClassTotals {
  heroes = 0;
  alive = 0;
  kills = 0;
  levels = 0;
  readonly deaths = { fight: 0, effect: 0, angel: 0 };
}

export type ArenaTotals = ByClass<ClassTotals>;

const noTotals = (): ArenaTotals => ({
  knight: new ClassTotals(),
  pyromancer: new ClassTotals(),
  rogue: new ClassTotals(),
  wizard: new ClassTotals(),
});

export const ARENA_MEASURES = HERO_CLASSES.flatMap((name): Measure<ArenaTotals>[] => [
  rate(name, ({ [name]: { alive, heroes } }) => [alive, heroes]),
  mean('per_hero', name, 'kills', ({ [name]: { kills, heroes } }) => [kills, heroes]),
  mean('per_hero', name, 'level', ({ [name]: { levels, heroes } }) => [levels, heroes]),
  ...CAUSES.map((cause) =>
    share<ArenaTotals>('causes_of_death', name, cause, ({ [name]: { deaths } }) => [
      deaths[cause],
      deaths.fight + deaths.effect + deaths.angel,
    ]),
  ),
]);

/** Counts one game's deaths as they happen, and its heroes as they end. */
export class ArenaCounter implements Observer {
  private totals = noTotals();

  killedInFight({ hero, killer }: Events['killedInFight']): void {
    this.totals[hero.kind.name].deaths.fight++;
    this.totals[killer.kind.name].kills++;
  }

  killedByEffect({ hero }: Events['killedByEffect']): void {
    this.totals[hero.kind.name].deaths.effect++;
  }

  killedByAngel({ hero }: Events['killedByAngel']): void {
    this.totals[hero.kind.name].deaths.angel++;
  }

  /** Hands the game's totals over, and starts those of the next. */
  endGame(heroes: readonly Hero[]): ArenaTotals {
    const { totals } = this;
    for (const { kind, alive, level } of heroes) {
      const own = totals[kind.name];
      own.heroes++;
      own.alive += Number(alive);
      own.levels += level;
    }
    this.totals = noTotals();
    return totals;
  }
}
