import type { Probing, Reach } from '../../../../core/probing.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { kindNamed } from '../../rules/angel-rules.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { stageIn } from '../../run.ts';
import { HERO_CLASSES, type LeagueInput } from '../../vocabulary.ts';
import { ambiguitiesIn } from '../fairness/ambiguities.ts';
import { OPEN_RULES, type OpenRuleName } from '../fairness/detector.ts';
import { catalogueOf } from './catalogue/catalogue.ts';
import { Drafts } from './catalogue/drafts.ts';
import { numbersIn, resultsIn } from './faults/output.ts';
import { GameTrace } from './faults/trace.ts';
import { recordGame } from './steps/record.ts';

const MUTUAL_KILL =
  "Both gain XP by the levels before the fight. New levels are logged after both deaths, the lower id's first. Both stay dead.";

/** A key names the angel and the classes that it takes, and that of a modifier or a shift shows only in a fight. */
function reachOf(key: string): Reach<LeagueInput> {
  const words = key.split('.');
  const classes = HERO_CLASSES.filter((name) => words.includes(name));
  const angel = words[0] === 'angel' ? kindNamed(words[1]!) : undefined;
  const fewestHeroes = /\.(vs\.|shift$)/.test(key) ? 2 : 1;
  return {
    has: ({ heroes, angels = [] }) =>
      heroes.length >= fewestHeroes &&
      classes.every((name) => heroes.some((hero) => hero.class === name)) &&
      (angel === undefined || angels.some((spawns) => spawns.some(({ kind }) => kind === angel))),
  };
}

export function leagueProbing(rules: LeagueRules, rulebook: Rulebook): Probing<LeagueInput> {
  const openRulesOf = (script: LeagueInput): string[] =>
    ambiguitiesIn(script, rules, rulebook).map(({ rule }) => rule);
  const isFair = (script: LeagueInput): boolean => openRulesOf(script).length === 0;
  return {
    catalogue: (options, cases) =>
      catalogueOf(new Drafts(stageIn(options) ?? 2, rules, rulebook, isFair), cases, openRulesOf),
    trace: (script) => new GameTrace(script, recordGame(script, rules, rulebook, false)),
    stepsBehind: (output, script) =>
      new GameTrace(script, recordGame(script, rules, rulebook, true)).stepsBehind(output),
    endOf: (output, { heroes }) => resultsIn(output, heroes.length)?.map((line) => numbersIn(line).join()),
    reachOf,
    remarkOn: (key) => (key === 'reading.mutual_kill' && rules[key] === 'xp' ? MUTUAL_KILL : undefined),
    wordsFor: (openRule) => OPEN_RULES[openRule as OpenRuleName],
  };
}
