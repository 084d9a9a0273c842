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

// For whole numbers these are `hp < div(maxHp, divisor)` and `hp > div(maxHp, divisor)`, without the slow division.
const isBelow = ({ hp, maxHp }: Hero, divisor: number): boolean => (hp + 1) * divisor <= maxHp;
const isAbove = ({ hp, maxHp }: Hero, divisor: number): boolean => hp * divisor > maxHp;

export function applyStrategy(hero: Hero, observer: Observer): void {
  const { hp } = hero;
  const { strategies } = hero.kind;
  if (isBelow(hero, strategies.attackBelow) && isAbove(hero, strategies.attackAbove)) {
    hero.setHp(hp - div(hp, strategies.attackCost));
    hero.shift(strategies.attackShift);
    observer.strategyApplied?.({ hero, strategy: 'attack', hpBefore: hp, shift: strategies.attackShift });
  } else if (isBelow(hero, strategies.defendBelow)) {
    hero.setHp(hp + div(hp, strategies.defendGain));
    hero.shift(strategies.defendShift);
    observer.strategyApplied?.({ hero, strategy: 'defend', hpBefore: hp, shift: strategies.defendShift });
  }
}
