import { capitalised } from '../../../core/wording.ts';
import type { AngelKind } from '../angels.ts';
import { listAngels } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type AbilityName, type ByClass, type HeroClass, type Terrain } from '../vocabulary.ts';
import { Ability, type Strike } from './ability.ts';
import { Angel } from './angel.ts';
import { float } from './arithmetic.ts';
import { execute, slam } from './classes/knight.ts';
import { fireblast, ignite } from './classes/pyromancer.ts';
import { backstab, paralysis } from './classes/rogue.ts';
import { deflect, drain } from './classes/wizard.ts';
import { Experience } from './experience.ts';
import type { HeroKind } from './hero.ts';
import { readStrategies } from './strategies.ts';

/** A rule table in the form that the engine plays by. It holds no state, so any number of games share one. */
export class Rulebook {
  readonly kinds: ByClass<HeroKind>;
  /** Each class's two abilities, by `HeroKind.index`. */
  readonly abilities: readonly (readonly [Ability, Ability])[];
  readonly angels: ReadonlyMap<AngelKind, Angel>;
  /** The course's angels, followed by any that the rules add. */
  readonly angelKinds: readonly AngelKind[];
  readonly experience: Experience;
  readonly mutualKillsGiveXp: boolean;
  readonly strategyWhenStunned: boolean;
  readonly strategyBeforeEffect: boolean;
  readonly mirrorsAngels: boolean;

  constructor(rules: LeagueRules) {
    this.kinds = Object.fromEntries(
      HERO_CLASSES.map((name) => [name, buildKind(name, rules)]),
    ) as ByClass<HeroKind>;
    this.abilities = HERO_CLASSES.map((name) => buildAbilities(name, rules));
    this.experience = new Experience(rules);
    this.angels = new Map(
      [...listAngels(rules)].map(([kind, angel]) => [kind, new Angel(kind, angel, rules, this.experience)]),
    );
    this.angelKinds = [...this.angels.keys()];
    this.mutualKillsGiveXp = rules['reading.mutual_kill'] !== 'no_xp';
    this.strategyWhenStunned = rules['reading.strategy_when_stunned'] === 'apply';
    this.strategyBeforeEffect = rules['reading.strategy_order'] === 'before_effect';
    this.mirrorsAngels = rules['reading.angel_cell'] === 'col_row';
  }
}

interface ClassDefinition {
  readonly home: Terrain;
  /** The class's two abilities, in the order in which a hero uses them. */
  readonly strikes: Partial<Record<AbilityName, (rules: LeagueRules) => Strike>>;
}

const CLASSES: ByClass<ClassDefinition> = {
  knight: { home: 'land', strikes: { execute, slam } },
  pyromancer: { home: 'volcanic', strikes: { fireblast, ignite } },
  rogue: { home: 'woods', strikes: { backstab, paralysis } },
  wizard: { home: 'desert', strikes: { drain, deflect } },
};

function buildAbilities(name: HeroClass, rules: LeagueRules): [Ability, Ability] {
  const { strikes } = CLASSES[name];
  const [first, second] = Object.keys(strikes) as [AbilityName, AbilityName];
  return [new Ability(first, 0, strikes[first]!(rules)), new Ability(second, 1, strikes[second]!(rules))];
}

function buildKind(name: HeroClass, rules: LeagueRules): HeroKind {
  const { home, strikes } = CLASSES[name];
  const keys = Object.keys(strikes).flatMap((ability) =>
    HERO_CLASSES.map((victim) => `${name}.${ability}.vs.${victim}`),
  );
  return {
    name,
    title: capitalised(name),
    index: HERO_CLASSES.indexOf(name),
    hp: rules[`${name}.hp`],
    hpPerLevel: rules[`${name}.hp_per_level`],
    home,
    landBonus: float(rules[`${name}.land_bonus`]),
    strategies: readStrategies(name, rules),
    // Deflect against a Wizard has no key, and its modifier is never used.
    modifiers: Float32Array.from(keys, (key) => (key in rules ? Number(rules[key as keyof LeagueRules]) : 0)),
    fixedModifier:
      rules['reading.execute_on_knight'] === 'fixed' ? keys.indexOf('knight.execute.vs.knight') : -1,
  };
}
