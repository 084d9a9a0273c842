import type { ByClass } from '../rules/keys.ts';
import type { LeagueRules } from '../rules/table.ts';
import { angelsOf } from '../rules/angel-rules.ts';
import type { AngelKind } from '../angels.ts';
import { HERO_CLASSES } from '../vocabulary.ts';
import type { Ability } from './ability.ts';
import { Angel } from './angel.ts';
import { abilitiesOf, kindOf } from './classes/kinds.ts';
import { Experience } from './experience.ts';
import type { HeroKind } from './hero.ts';

/** A rule table in the form that the engine plays by. It holds no state, so any number of games share one. */
export class Rulebook {
  readonly kinds: ByClass<HeroKind>;
  /** By the index of a kind. */
  readonly abilities: readonly (readonly [Ability, Ability])[];
  readonly angels: ReadonlyMap<AngelKind, Angel>;
  /** The course's come first. */
  readonly angelKinds: readonly AngelKind[];
  readonly experience: Experience;
  readonly mutualKillsGiveXp: boolean;
  readonly strategyWhenStunned: boolean;
  readonly strategyBeforeEffect: boolean;
  readonly mirrorsAngels: boolean;

  constructor(rules: LeagueRules) {
    this.kinds = Object.fromEntries(
      HERO_CLASSES.map((name) => [name, kindOf(name, rules)]),
    ) as ByClass<HeroKind>;
    this.abilities = HERO_CLASSES.map((name) => abilitiesOf(name, rules));
    this.experience = new Experience(rules);
    this.angels = new Map(
      [...angelsOf(rules)].map(([kind, angel]) => [kind, new Angel(kind, angel, rules, this.experience)]),
    );
    this.angelKinds = [...this.angels.keys()];
    this.mutualKillsGiveXp = rules['reading.mutual_kill'] !== 'no_xp';
    this.strategyWhenStunned = rules['reading.strategy_when_stunned'] === 'apply';
    this.strategyBeforeEffect = rules['reading.strategy_order'] === 'before_effect';
    this.mirrorsAngels = rules['reading.angel_cell'] === 'col_row';
  }
}
