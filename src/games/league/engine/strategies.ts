import type { LeagueRules } from '../rules/table.ts';
import type { HeroClass } from '../vocabulary.ts';
import { div, float } from './arithmetic.ts';
import type { Observer } from './events.ts';
import type { Hero, Strategies } from './hero.ts';

export const readStrategies = (name: HeroClass, rules: LeagueRules): Strategies => ({
  attackAbove: rules[`${name}.attack.above_divisor`],
  attackBelow: rules[`${name}.attack.below_divisor`],
  attackCost: rules[`${name}.attack.cost_divisor`],
  attackShift: float(rules[`${name}.attack.shift`]),
  defendBelow: rules[`${name}.defend.below_divisor`],
  defendGain: rules[`${name}.defend.gain_divisor`],
  defendShift: float(rules[`${name}.defend.shift`]),
});

export function applyStrategy(hero: Hero, observer: Observer): void {
  const { hp, maxHp } = hero;
  const { strategies } = hero.kind;
  if (hp < div(maxHp, strategies.attackBelow) && hp > div(maxHp, strategies.attackAbove)) {
    hero.setHp(hp - div(hp, strategies.attackCost));
    hero.shift(strategies.attackShift);
    observer.strategyApplied?.({ hero, strategy: 'attack', hpBefore: hp, shift: strategies.attackShift });
  } else if (hp < div(maxHp, strategies.defendBelow)) {
    hero.setHp(hp + div(hp, strategies.defendGain));
    hero.shift(strategies.defendShift);
    observer.strategyApplied?.({ hero, strategy: 'defend', hpBefore: hp, shift: strategies.defendShift });
  }
}
