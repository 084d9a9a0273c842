import { capitalised, counted } from '../../../core/wording.ts';
import type { Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { harmOf } from '../output/explainer.ts';
import { nameOf } from '../output/great-magician.ts';
import type { Cause, Condition, Fate, HeroRecord } from './recording.ts';

interface OpenRecord extends HeroRecord {
  readonly cells: [number, [number, number]][];
  readonly conditions: [number, Condition][];
  readonly fates: Fate[];
}

function effectOn({ effect, effectRoundsLeft }: Hero): Condition['effect'] {
  if (!effect || effectRoundsLeft === 0) return undefined;
  const text = `${capitalised(effect.ability)}: ${harmOf(effect)}, ${counted(effectRoundsLeft, 'round')} left`;
  return { stuns: effect.stuns, text };
}

function conditionOf(hero: Hero): Condition {
  const { level, xp, hp, maxHp } = hero;
  return { level, xp, hp: Math.max(hp, 0), maxHp, effect: effectOn(hero) };
}

/** The maximum HP is left out, as it changes only with the level. */
const isSame = (a: Condition, b: Condition): boolean =>
  a.hp === b.hp && a.xp === b.xp && a.level === b.level && a.effect?.text === b.effect?.text;

/** Keeps how each hero ends each round, and who or what killed it. */
export class HeroLog {
  readonly records: readonly OpenRecord[];
  private round = 0;
  private angel = '';

  readonly observer: Observer = {
    roundStarted: ({ round }) => void (this.round = round),
    angelSpawned: ({ kind }) => void (this.angel = kind),
    killedInFight: ({ hero, killer }) => this.noteDeath(hero, nameOf(killer)),
    killedByEffect: ({ hero }) =>
      this.noteDeath(hero, capitalised(hero.effect!.ability), this.causeOfEffectOn(hero)),
    killedByAngel: ({ hero }) => this.noteDeath(hero, this.angel),
    revived: ({ hero }) => this.noteFate(hero, { dies: false, text: `brought to life by ${this.angel}` }),
    roundEnded: ({ heroes }) => heroes.forEach((hero) => this.noteChanges(hero)),
  };

  constructor(
    starters: readonly Hero[],
    private readonly causeOfEffectOn: (hero: Hero) => Cause,
  ) {
    this.records = starters.map((hero) => ({
      name: nameOf(hero),
      class: hero.kind.name,
      cells: [[0, [hero.row, hero.col]]],
      conditions: [[0, conditionOf(hero)]],
      fates: [],
    }));
  }

  private noteDeath(hero: Hero, killer: string, cause?: Cause): void {
    this.noteFate(hero, { dies: true, text: `killed by ${killer}`, cause });
  }

  private noteFate(hero: Hero, fate: Omit<Fate, 'round'>): void {
    this.records[hero.id]!.fates.push({ round: this.round, ...fate });
  }

  private noteChanges(hero: Hero): void {
    const { cells, conditions } = this.records[hero.id]!;
    const [row, col] = cells.at(-1)![1];
    if (hero.row !== row || hero.col !== col) cells.push([this.round, [hero.row, hero.col]]);
    const condition = conditionOf(hero);
    if (!isSame(condition, conditions.at(-1)![1])) conditions.push([this.round, condition]);
  }
}
