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

const STRIKES: Record<AbilityName, (rules: LeagueRules) => Strike> = {
  execute,
  slam,
  fireblast,
  ignite,
  backstab,
  paralysis,
  drain,
  deflect,
};

const CLASSES: Record<HeroClass, { home: Terrain; abilities: [AbilityName, AbilityName] }> = {
  knight: { home: 'land', abilities: ['execute', 'slam'] },
  pyromancer: { home: 'volcanic', abilities: ['fireblast', 'ignite'] },
  rogue: { home: 'woods', abilities: ['backstab', 'paralysis'] },
  wizard: { home: 'desert', abilities: ['drain', 'deflect'] },
};

export function kindOf(name: HeroClass, rules: LeagueRules): HeroKind {
  const { home, abilities } = CLASSES[name];
  const ability = (slot: 0 | 1): Ability =>
    new Ability(abilities[slot], slot, STRIKES[abilities[slot]](rules));
  const keys = abilities.flatMap((ability) =>
    HERO_CLASSES.map((victim) => `${name}.${ability}.vs.${victim}`),
  );
  return {
    name,
    hp: rules[`${name}.hp`],
    hpPerLevel: rules[`${name}.hp_per_level`],
    home,
    landBonus: float(rules[`${name}.land_bonus`]),
    strategies: strategiesOf(name, rules),
    abilities: [ability(0), ability(1)],
    // Deflect against a Wizard has no key, and its modifier is never used.
    modifiers: keys.map((key) => float(key in rules ? Number(rules[key as keyof LeagueRules]) : 0)),
    fixedModifier:
      rules['reading.execute_on_knight'] === 'fixed' ? keys.indexOf('knight.execute.vs.knight') : -1,
  };
}
