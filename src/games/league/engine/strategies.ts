import type { LeagueRules } from '../rules/table.ts';
import type { HeroClass } from '../vocabulary.ts';
import type { Observer } from './events.ts';
import { div, float } from './float.ts';
import type { Hero } from './hero.ts';

/** Thresholds are divisors of the maximum HP; the cost and the gain are divisors of the current HP. */
export interface Strategies {
  readonly attackAbove: number;
  readonly attackBelow: number;
  readonly attackCost: number;
  readonly attackShift: number;
  readonly defendBelow: number;
  readonly defendGain: number;
  readonly defendShift: number;
}

export const strategiesOf = (name: HeroClass, rules: LeagueRules): Strategies => ({
  attackAbove: rules[`${name}.attack.above_divisor`],
  attackBelow: rules[`${name}.attack.below_divisor`],
  attackCost: rules[`${name}.attack.cost_divisor`],
  attackShift: float(rules[`${name}.attack.shift`]),
  defendBelow: rules[`${name}.defend.below_divisor`],
  defendGain: rules[`${name}.defend.gain_divisor`],
  defendShift: float(rules[`${name}.defend.shift`]),
});

/** Tells whether there was one to apply. */
export function applyStrategy(hero: Hero, observer: Observer): boolean {
  const { hp, maxHp } = hero;
  const { strategies } = hero.kind;
  if (hp < div(maxHp, strategies.attackBelow) && hp > div(maxHp, strategies.attackAbove)) {
    hero.hp -= div(hp, strategies.attackCost);
    hero.shift(strategies.attackShift);
    observer.strategyApplied?.({ hero, strategy: 'attack', hpBefore: hp, shift: strategies.attackShift });
  } else if (hp < div(maxHp, strategies.defendBelow)) {
    hero.hp += div(hp, strategies.defendGain);
    hero.shift(strategies.defendShift);
    observer.strategyApplied?.({ hero, strategy: 'defend', hpBefore: hp, shift: strategies.defendShift });
  } else return false;
  return true;
}
