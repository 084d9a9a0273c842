import type { Assignment, Edition } from '../../../core/assignment.ts';
import { settingsOf, type RuleValues } from '../../../core/rule-table.ts';
import { counted } from '../../../core/wording.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { printInput } from '../input/printer.ts';
import { writeReport } from '../output/writer.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { load } from '../run.ts';
import { stageOf, type LeagueInput } from '../vocabulary.ts';
import { adviceOn } from './advice.ts';
import { angelCount, CUTS } from './cuts.ts';
import { drafter } from './drafting/drafter.ts';
import { doubtsAbout } from './fairness/doubts.ts';
import { sectionOf } from './sections.ts';
import { situationsIn } from './situations.ts';

/** The keys of angels and strategies, and the readings that only they bring to light. */
const STAGE_2_KEY =
  /^angel\.|\.(attack|defend)\.|^reading\.(strategy_\w+|heal_cap|revival|execute_on_knight|angel_cell)$/;

function editionOf(changes: RuleValues): Edition<LeagueInput> {
  const rules = LEAGUE_RULES.resolve(settingsOf(changes));
  const rulebook = new Rulebook(rules);
  const isFair = (script: LeagueInput): boolean => doubtsAbout(script, rules, rulebook).length === 0;
  return {
    play: (script) => writeReport(script, rulebook),
    doubtsAbout: (script) => doubtsAbout(script, rules, rulebook),
    situationsIn: (script) => situationsIn(script, rulebook),
    drafter: (random, stage) => drafter({ random, stage, rules, rulebook, isFair }),
  };
}

function describe(script: LeagueInput): string {
  const sizes = [counted(script.heroes.length, 'hero', 'heroes'), counted(script.moves.length, 'round')];
  return (script.angels ? [...sizes, counted(angelCount(script), 'angel')] : sizes).join(', ');
}

export const leagueAssignment: Assignment<LeagueInput> = {
  read: load,
  print: printInput,
  describe,
  stageOf,
  workOf: (script) => script.heroes.length * (script.moves.length + 1) + angelCount(script),
  cuts: CUTS,
  editionOf,
  stageOfRule: (key) => (STAGE_2_KEY.test(key) ? 2 : 1),
  adviceOn,
  sectionOf,
};
