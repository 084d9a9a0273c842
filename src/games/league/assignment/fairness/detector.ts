import type { Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput } from '../../vocabulary.ts';

/** The points on which programs that pass every official case still disagree. */
export const OPEN_RULES = {
  wizard_arithmetic:
    "Drain's or Deflect's damage depends on the order of its factors, or on rounding the pool",
  execute_limit: "Execute's victim is right at the limit",
  strategy_threshold: 'a strategy depends on whether its threshold is a whole number',
  dying_move: 'Spawner looks for a hero that an effect killed before its move',
  effect_in_grave: "it matters whether a revived hero's effect ran down while it was dead",
  negative_damage: 'negative damage heals',
  overheal: 'GoodBoy or SmallAngel would heal past the maximum',
  crowd: 'three living heroes meet on a cell',
  off_map: 'a hero steps off the map',
  strategy_rounding: "a strategy's cost or gain is not a whole number of HP",
  zero_hp: 'a fight or an angel leaves a hero with exactly 0 HP',
  execute_on_knight: 'a Knight that has used a strategy uses Execute on a Knight',
  shifted_half: 'the damage of a hit with a shifted modifier ends in a half',
  wizard_mutual_kill:
    'a Wizard and a hero of another class kill each other, and either death could be logged first',
} as const;

export type OpenRuleName = keyof typeof OPEN_RULES;

export interface DetectorContext {
  readonly input: LeagueInput;
  readonly rules: LeagueRules;
  /** The round being played. */
  readonly round: number;
  /** Notes that another choice on this rule would change what becomes of this hero. */
  report(rule: OpenRuleName, hero: Hero): void;
}

/** Looks out for one open rule, or a few of a kind. */
export type Detector = (context: DetectorContext) => Observer;
