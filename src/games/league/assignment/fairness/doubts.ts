import type { Ambiguity } from '../../../../core/assignment.ts';
import { together } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { playScript } from '../../engine/script.ts';
import { nameOf } from '../../output/great-magician.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { dyingMoves, effectsInGraves, overhealing } from './angel-watchers.ts';
import { doubtfulDamage, negativeDamage } from './fight-watchers.ts';
import { positions, strategyThresholds } from './turn-watchers.ts';
import { OPEN_RULES, type OpenRuleName } from './watcher.ts';

const WATCHERS = [
  doubtfulDamage,
  strategyThresholds,
  dyingMoves,
  effectsInGraves,
  negativeDamage,
  overhealing,
  positions,
];

/**
 * The open rules that could change an input's output, each where it first comes up. A rule counts as soon as another
 * choice would change a hero, even if later rounds happen to hide that.
 */
export function doubtsAbout(input: LeagueInput, rules: LeagueRules, rulebook: Rulebook): Ambiguity[] {
  const doubts = new Map<OpenRuleName, Ambiguity>();
  const watch = {
    input,
    rules,
    round: 0,
    touch(rule: OpenRuleName, hero: Hero): void {
      if (doubts.has(rule)) return;
      doubts.set(rule, { rule, at: { round: watch.round }, reason: `${OPEN_RULES[rule]} (${nameOf(hero)})` });
    },
  };
  const observers = WATCHERS.map((watcher) => watcher(watch));
  playScript(
    input,
    rulebook,
    together({ roundStarted: ({ round }) => void (watch.round = round) }, ...observers),
  );
  return [...doubts.values()];
}
