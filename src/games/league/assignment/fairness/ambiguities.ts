import type { Ambiguity } from '../../../../core/assignment.ts';
import { joinObservers } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { formatHeroName } from '../../output/observers.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import {
  ambiguousDamage,
  dyingMoves,
  effectsInGraves,
  mutualKills,
  OPEN_RULES,
  overhealing,
  positions,
  strategyRounding,
  strategyThresholds,
  zeroHp,
  type OpenRuleName,
} from './detectors.ts';

const DETECTORS = [
  ambiguousDamage,
  strategyThresholds,
  dyingMoves,
  effectsInGraves,
  overhealing,
  positions,
  strategyRounding,
  zeroHp,
  mutualKills,
];

/** A moment at which another choice on an open rule would change a hero. */
export interface OpenChoice {
  readonly rule: OpenRuleName;
  readonly hero: Hero;
  readonly round: number;
  /** What each other choice would add to the hero's HP. Undefined if more than its HP could differ. */
  readonly hpChanges: readonly number[] | undefined;
}

/** Plays an input, and tells `onChoice` of each open choice as it comes. */
export function watchOpenChoices(
  input: LeagueInput,
  rules: LeagueRules,
  rulebook: Rulebook,
  onChoice: (choice: OpenChoice) => void,
): void {
  const context = {
    input,
    rules,
    round: 0,
    report: (rule: OpenRuleName, hero: Hero, hpChanges?: readonly number[]): void =>
      onChoice({ rule, hero, round: context.round, hpChanges }),
  };
  const observers = DETECTORS.map((detector) => detector(context));
  playScript(
    input,
    rulebook,
    joinObservers({ roundStarted: ({ round }) => void (context.round = round) }, ...observers),
  );
}

/**
 * The open rules that could change an input's output, each where it first comes up. A rule counts as soon as another
 * choice would change a hero, even if later rounds happen to hide that.
 */
export function findAmbiguities(input: LeagueInput, rules: LeagueRules, rulebook: Rulebook): Ambiguity[] {
  const ambiguities = new Map<OpenRuleName, Ambiguity>();
  watchOpenChoices(input, rules, rulebook, ({ rule, hero, round }) => {
    if (!ambiguities.has(rule))
      ambiguities.set(rule, { rule, at: { round }, reason: `${OPEN_RULES[rule]} (${formatHeroName(hero)})` });
  });
  return [...ambiguities.values()];
}
