import type { Ambiguity } from '../../../../core/assignment.ts';
import type { Probing } from '../../../../core/probing.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { stageIn } from '../../run.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { OPEN_RULES, type OpenRuleName } from '../fairness/detector.ts';
import { catalogueOf } from './catalogue/catalogue.ts';
import { Drafts } from './catalogue/drafts.ts';
import { numbersIn, readOutput } from './faults/output.ts';
import { GameTrace } from './faults/trace.ts';
import { recordGame } from './steps/record.ts';

export function leagueProbing(
  rules: LeagueRules,
  rulebook: Rulebook,
  ambiguitiesIn: (script: LeagueInput) => Ambiguity[],
): Probing<LeagueInput> {
  const openRulesOf = (script: LeagueInput): string[] => ambiguitiesIn(script).map(({ rule }) => rule);
  const isFair = (script: LeagueInput): boolean => ambiguitiesIn(script).length === 0;
  return {
    catalogue: (options, cases) =>
      catalogueOf(new Drafts(stageIn(options) ?? 2, rules, rulebook, isFair), cases, openRulesOf),
    trace: (script) => new GameTrace(script, recordGame(script, rules, rulebook, false)),
    stepsBehind: (output, script) =>
      new GameTrace(script, recordGame(script, rules, rulebook, true)).stepsBehind(output),
    endOf: (output, { heroes }) => readOutput(output, heroes.length)?.results.map(numbersIn).join(';'),
    wordsFor: (openRule) => OPEN_RULES[openRule as OpenRuleName],
  };
}
