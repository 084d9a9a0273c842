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

/**
 * The open rules that could change an input's output, each where it first comes up. A rule counts as soon as another
 * choice would change a hero, even if later rounds happen to hide that.
 */
export function findAmbiguities(input: LeagueInput, rules: LeagueRules, rulebook: Rulebook): Ambiguity[] {
  const ambiguities = new Map<OpenRuleName, Ambiguity>();
  const context = {
    input,
    rules,
    round: 0,
    report(rule: OpenRuleName, hero: Hero): void {
      if (ambiguities.has(rule)) return;
      ambiguities.set(rule, {
        rule,
        at: { round: context.round },
        reason: `${OPEN_RULES[rule]} (${formatHeroName(hero)})`,
      });
    },
  };
  const observers = DETECTORS.map((detector) => detector(context));
  playScript(
    input,
    rulebook,
    joinObservers({ roundStarted: ({ round }) => void (context.round = round) }, ...observers),
  );
  return [...ambiguities.values()];
}
