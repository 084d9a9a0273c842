import { mean, rate, share, type Measure } from '../../../core/sampler.ts';
import type { Events, Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { HERO_CLASSES, type HeroClass } from '../vocabulary.ts';

const CAUSES = ['fight', 'effect', 'angel'] as const;

/** What became of the heroes of one class in one game. */
class ClassTotals {
  heroes = 0;
  alive = 0;
  kills = 0;
  levels = 0;
  readonly deaths = { fight: 0, effect: 0, angel: 0 };
}

/** By the index of a kind. */
export type ArenaTotals = readonly ClassTotals[];

const measuresOf = (name: HeroClass): Measure<ClassTotals>[] => [
  rate(name, ({ alive, heroes }) => [alive, heroes]),
  mean('per_hero', name, 'kills', ({ kills, heroes }) => [kills, heroes]),
  mean('per_hero', name, 'level', ({ levels, heroes }) => [levels, heroes]),
  ...CAUSES.map((cause): Measure<ClassTotals> =>
    share('causes_of_death', name, cause, ({ deaths }) => [
      deaths[cause],
      deaths.fight + deaths.effect + deaths.angel,
    ]),
  ),
];

export const ARENA_MEASURES = HERO_CLASSES.flatMap((name, index) =>
  measuresOf(name).map((own): Measure<ArenaTotals> => ({
    ...own,
    count: (totals) => own.count(totals[index]!),
  })),
);

export const ARENA_CAPTIONS = {
  per_hero: "A hero's mean number of kills in fights, and its mean level at the end.",
  causes_of_death: "The share of a class's deaths that came by each cause. A revived hero can die again.",
};

const noTotals = (): ArenaTotals => HERO_CLASSES.map(() => new ClassTotals());

/** Counts one game's deaths as they happen, and its heroes as they end. */
export class ArenaCounter implements Observer {
  private totals = noTotals();

  killedInFight({ hero, killer }: Events['killedInFight']): void {
    this.totals[hero.kind.index]!.deaths.fight++;
    this.totals[killer.kind.index]!.kills++;
  }

  killedByEffect({ hero }: Events['killedByEffect']): void {
    this.totals[hero.kind.index]!.deaths.effect++;
  }

  killedByAngel({ hero }: Events['killedByAngel']): void {
    this.totals[hero.kind.index]!.deaths.angel++;
  }

  /** Hands the game's totals over, and starts those of the next. */
  endGame(heroes: readonly Hero[]): ArenaTotals {
    const { totals } = this;
    for (const { kind, alive, level } of heroes) {
      const own = totals[kind.index]!;
      own.heroes++;
      own.alive += Number(alive);
      own.levels += level;
    }
    this.totals = noTotals();
    return totals;
  }
}
