import type { Random } from '../../../../core/random.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { playScript } from '../../engine/script.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { HERO_CLASSES, type HeroClass, type LeagueInput, type Stage } from '../../vocabulary.ts';
import { angelCount } from '../cuts.ts';
import { drawTerrain, several } from './melee.ts';
import { recruit, withRest, type Fighter } from './scripts.ts';

const MOST_HEROES = 20;
const MOST_ROUNDS = 80;
const MOST_ANGELS = 20;
export const HIGHEST_LEVEL = 25;
const HP_BANDS = 16;

type Merit = (hero: Hero) => number;
type Veteran = Fighter & { readonly hero: Hero };

/** A fighter is the best of so many by one of these: chance alone, level, frailty, or what a kill of it is worth. */
const CANDIDATES = 8;
const MERITS: readonly Merit[] = [() => 0, ({ xp }) => xp, ({ hp }) => -hp, ({ xp, hp }) => xp - hp];

export interface Drafting {
  readonly random: Random;
  readonly stage: Stage;
  readonly rules: LeagueRules;
  readonly rulebook: Rulebook;
  readonly isFair: (script: LeagueInput) => boolean;
}

const bestOf = (veterans: readonly Veteran[], merit: Merit): Veteran =>
  veterans.reduce((best, other) => (merit(other.hero) > merit(best.hero) ? other : best));

const sizeOf = (script: LeagueInput): number =>
  4 * script.heroes.length + script.moves.length + angelCount(script);

const leavesRoom = (script: LeagueInput): boolean =>
  script.heroes.length < MOST_HEROES && script.moves.length < MOST_ROUNDS && angelCount(script) < MOST_ANGELS;

/** The bands are narrower at low HP, where strategies lie, and most of all for a Knight near Execute's limit. */
function stallOf({ kind, level, xp, hp, maxHp }: Hero, rules: LeagueRules): string {
  const ofLimit = hp / (maxHp * rules['knight.execute.limit']);
  const isNearLimit = kind.name === 'knight' && Math.abs(ofLimit - 1) < 0.1;
  const band = isNearLimit ? ofLimit.toFixed(2) : Math.floor(HP_BANDS * Math.sqrt(hp / maxHp));
  return [level, xp > 0, band].join();
}

/**
 * Some rules show only between veterans, whom chance alone never brings together. So the survivors of drafts are
 * kept, a small script for each class, level and band of HP, and later drafts go on from them.
 */
export class Stable {
  private readonly stalls = new Map(HERO_CLASSES.map((name) => [name, new Map<string, Veteran>()]));

  constructor(private readonly drafting: Drafting) {}

  draw(name: HeroClass): Fighter {
    const { random } = this.drafting;
    const veterans = [...this.stalls.get(name)!.values()];
    if (veterans.length === 0 || random.below(3) === 0) return this.novice(name);
    return bestOf(
      several(CANDIDATES, () => random.pick(veterans)),
      random.pick(MERITS),
    );
  }

  best(name: HeroClass, merit: Merit): Fighter {
    const veterans = [...this.stalls.get(name)!.values()];
    return veterans.length === 0 ? this.novice(name) : bestOf(veterans, merit);
  }

  novice(name: HeroClass): Fighter {
    const { random, stage } = this.drafting;
    const terrain = several(3, () => drawTerrain(random));
    return recruit(name, terrain, stage);
  }

  /** `opponent` is one that the hero must have got away from. */
  offer(script: LeagueInput, id: number, opponent?: number): void {
    if (!leavesRoom(script)) return;
    const { random, rules, rulebook, isFair } = this.drafting;
    const heroes = playScript(script, rulebook);
    const hero = heroes[id]!;
    const other = opponent === undefined ? undefined : heroes[opponent]!;
    if (!hero.alive || hero.level > HIGHEST_LEVEL || (other?.alive && other.row === hero.row)) return;
    if (hero.effectRoundsLeft > 0) {
      // Its effect would otherwise hold it back, or kill it, on its way to the next fight.
      this.offer(withRest(script, Math.min(hero.effectRoundsLeft, MOST_ROUNDS)), id);
      return;
    }

    const stalls = this.stalls.get(hero.kind.name)!;
    const rival = stalls.get(stallOf(hero, rules));
    // Now and then a somewhat larger script takes the stall, or its HP would never change again.
    const roomToWin = rival ? sizeOf(rival.script) * (random.below(8) === 0 ? 1.25 : 1) : Infinity;
    if (sizeOf(script) >= roomToWin || !isFair(script)) return;
    stalls.set(stallOf(hero, rules), { script, id, hero, row: hero.row, col: hero.col });
  }
}
