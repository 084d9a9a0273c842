import type { Random } from '../../../../core/random.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { HERO_CLASSES, type HeroClass, type LeagueInput, type Stage } from '../../vocabulary.ts';
import { countAngels, drawTerrain, newFighter, several, withWait, type Fighter } from '../scripts.ts';

const MOST_HEROES = 20;
const MOST_ROUNDS = 80;
const MOST_ANGELS = 20;
export const HIGHEST_LEVEL = 25;
const HP_BANDS = 16;

type Fitness = (hero: Hero) => number;
type Survivor = Fighter & { readonly hero: Hero };

/**
 * A fighter is the best of `DRAWS` survivors by one fitness: chance alone, level, low HP, or what killing it is worth.
 */
const DRAWS = 8;
const FITNESSES: readonly Fitness[] = [() => 0, ({ xp }) => xp, ({ hp }) => -hp, ({ xp, hp }) => xp - hp];

export interface GeneratorContext {
  readonly random: Random;
  readonly stage: Stage;
  readonly rules: LeagueRules;
  readonly rulebook: Rulebook;
  readonly isFair: (script: LeagueInput) => boolean;
}

const pickFittest = (survivors: readonly Survivor[], fitness: Fitness): Survivor =>
  survivors.reduce((best, other) => (fitness(other.hero) > fitness(best.hero) ? other : best));

const measureSize = (script: LeagueInput): number =>
  4 * script.heroes.length + script.moves.length + countAngels(script);

const leavesRoom = (script: LeagueInput): boolean =>
  script.heroes.length < MOST_HEROES &&
  script.moves.length < MOST_ROUNDS &&
  countAngels(script) < MOST_ANGELS;

/**
 * Names a survivor's slot by level and band of HP. The bands are narrower at low HP, where strategies apply, and
 * narrowest for a Knight near Execute's limit.
 */
function classifySurvivor({ kind, level, xp, hp, maxHp }: Hero, rules: LeagueRules): string {
  const ofLimit = hp / (maxHp * rules['knight.execute.limit']);
  const isNearLimit = kind.name === 'knight' && Math.abs(ofLimit - 1) < 0.1;
  const band = isNearLimit ? ofLimit.toFixed(2) : Math.floor(HP_BANDS * Math.sqrt(hp / maxHp));
  return [level, xp > 0, band].join();
}

/**
 * Some rules show only between high-level heroes, whom chance alone never brings together. So the survivors of
 * scripts are kept, a small script for each class, level and band of HP, and later scripts go on from them.
 */
export class Corpus {
  private readonly survivors = new Map(HERO_CLASSES.map((name) => [name, new Map<string, Survivor>()]));

  constructor(private readonly context: GeneratorContext) {}

  draw(name: HeroClass): Fighter {
    const { random } = this.context;
    const survivors = [...this.survivors.get(name)!.values()];
    if (survivors.length === 0 || random.below(3) === 0) return this.newHero(name);
    return pickFittest(
      several(DRAWS, () => random.pick(survivors)),
      random.pick(FITNESSES),
    );
  }

  best(name: HeroClass, fitness: Fitness): Fighter {
    const survivors = [...this.survivors.get(name)!.values()];
    return survivors.length === 0 ? this.newHero(name) : pickFittest(survivors, fitness);
  }

  newHero(name: HeroClass): Fighter {
    const { random, stage } = this.context;
    const terrain = several(3, () => drawTerrain(random));
    return newFighter(name, terrain, stage);
  }

  /**
   * Keeps a script's hero as a survivor, if the script is small enough. The hero must have got away from `opponent`.
   */
  offer(script: LeagueInput, id: number, opponent?: number): void {
    if (!leavesRoom(script)) return;
    const { random, rules, rulebook, isFair } = this.context;
    const heroes = playScript(script, rulebook);
    const hero = heroes[id]!;
    const other = opponent === undefined ? undefined : heroes[opponent]!;
    if (!hero.alive || hero.level > HIGHEST_LEVEL || (other?.alive && other.row === hero.row)) return;
    if (hero.effectRoundsLeft > 0) {
      // The hero waits out its effect, which could stun or kill it on its way to the next fight.
      this.offer(withWait(script, Math.min(hero.effectRoundsLeft, MOST_ROUNDS)), id);
      return;
    }

    const ofClass = this.survivors.get(hero.kind.name)!;
    const kept = ofClass.get(classifySurvivor(hero, rules));
    // Now and then a somewhat larger script replaces a slot's survivor, or that slot's HP would never change again.
    const sizeToBeat = kept ? measureSize(kept.script) * (random.below(8) === 0 ? 1.25 : 1) : Infinity;
    if (measureSize(script) >= sizeToBeat || !isFair(script)) return;
    ofClass.set(classifySurvivor(hero, rules), { script, id, hero, row: hero.row, col: hero.col });
  }
}
