import type { ByClass } from '../../rules/keys.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { HERO_CLASSES, type AbilityName, type HeroClass, type Terrain } from '../../vocabulary.ts';
import { Ability, type Strike } from '../ability.ts';
import { float } from '../float.ts';
import type { HeroKind } from '../hero.ts';
import { strategiesOf } from '../strategies.ts';
import { execute, slam } from './knight.ts';
import { fireblast, ignite } from './pyromancer.ts';
import { backstab, paralysis } from './rogue.ts';
import { deflect, drain } from './wizard.ts';

interface ClassDefinition {
  readonly home: Terrain;
  /** Its two abilities, in the order in which it uses them. */
  readonly strikes: Partial<Record<AbilityName, (rules: LeagueRules) => Strike>>;
}

const CLASSES: ByClass<ClassDefinition> = {
  knight: { home: 'land', strikes: { execute, slam } },
  pyromancer: { home: 'volcanic', strikes: { fireblast, ignite } },
  rogue: { home: 'woods', strikes: { backstab, paralysis } },
  wizard: { home: 'desert', strikes: { drain, deflect } },
};

export function abilitiesOf(name: HeroClass, rules: LeagueRules): [Ability, Ability] {
  const { strikes } = CLASSES[name];
  const [first, second] = Object.keys(strikes) as [AbilityName, AbilityName];
  return [new Ability(first, 0, strikes[first]!(rules)), new Ability(second, 1, strikes[second]!(rules))];
}

export function kindOf(name: HeroClass, rules: LeagueRules): HeroKind {
  const { home, strikes } = CLASSES[name];
  const keys = Object.keys(strikes).flatMap((ability) =>
    HERO_CLASSES.map((victim) => `${name}.${ability}.vs.${victim}`),
  );
  return {
    name,
    index: HERO_CLASSES.indexOf(name),
    hp: rules[`${name}.hp`],
    hpPerLevel: rules[`${name}.hp_per_level`],
    home,
    landBonus: float(rules[`${name}.land_bonus`]),
    strategies: strategiesOf(name, rules),
    // Deflect against a Wizard has no key, and its modifier is never used.
    modifiers: keys.map((key) => float(key in rules ? Number(rules[key as keyof LeagueRules]) : 0)),
    fixedModifier:
      rules['reading.execute_on_knight'] === 'fixed' ? keys.indexOf('knight.execute.vs.knight') : -1,
  };
}
