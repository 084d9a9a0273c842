import type { Assignment, Reference, Section } from '../../../core/assignment.ts';
import { isScenarioPath, type GameInput, type Options } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { toSettings, type RuleValues } from '../../../core/rule-table.ts';
import { counted } from '../../../core/wording.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { printInput } from '../input/printer.ts';
import { writeReport } from '../output/writer.ts';
import { angelKindsUnder, LEAGUE_RULES } from '../rules/table.ts';
import { load, stageIn } from '../run.ts';
import { stageOf, TITLE, type LeagueInput, type Stage } from '../vocabulary.ts';
import { adviceOn } from './advice.ts';
import { angelCount, CUTS } from './cuts.ts';
import { ambiguitiesIn } from './fairness/ambiguities.ts';
import { scriptGenerator } from './generator/generator.ts';
import { sideBySide } from './generator/scripts.ts';
import { gistOf } from './gist.ts';
import { leagueProbing } from './probes/probing.ts';
import { situationsIn } from './situations/situations.ts';

/** The keys of angels and strategies, and the readings that only they bring to light. */
const STAGE_2_KEY =
  /^angel\.|\.(attack|defend)\.|^reading\.(strategy_\w+|heal_cap|revival|execute_on_knight|angel_cell)$/;

const HEADING = /^\s*~~\s*(?:Round\s*(\d+)|Results)\s*~~\s*$/;

const stageOrLast = (options: Options): Stage => stageIn(options) ?? 2;

function read(input: GameInput, options: Options, changes?: RuleValues): LeagueInput {
  if ('parts' in input || !isScenarioPath(input.name)) return load(input, options, angelKindsUnder(changes));
  throw new InputError(`expected an input of ${TITLE}, but this is a scenario`, { file: input.name });
}

function reference(changes: RuleValues): Reference<LeagueInput> {
  const rules = LEAGUE_RULES.resolve(toSettings(changes));
  const rulebook = new Rulebook(rules);
  const isFair = (script: LeagueInput): boolean => ambiguitiesIn(script, rules, rulebook).length === 0;
  return {
    play: (script) => writeReport(script, rulebook),
    ambiguitiesIn: (script) => ambiguitiesIn(script, rules, rulebook),
    situationsIn: (script) => situationsIn(script, rules, rulebook),
    generator: (random, options) =>
      scriptGenerator({ random, stage: stageOrLast(options), rules, rulebook, isFair }),
    probing: leagueProbing(rules, rulebook),
  };
}

function describe(script: LeagueInput): string {
  const sizes = [counted(script.heroes.length, 'hero', 'heroes'), counted(script.moves.length, 'round')];
  return (script.angels ? [...sizes, counted(angelCount(script), 'angel')] : sizes).join(', ');
}

/** Stage 1 has no headings, as all of its output is results. */
function sectionOf(output: string, line: number): Section {
  const heading = output.split('\n', line).findLast((text) => HEADING.test(text));
  const round = heading && HEADING.exec(heading)![1];
  return {
    name: round ? `round ${round}` : 'the results',
    views: [
      '--explain',
      `-o game.html --format html  # then open game.html${round ? `#round=${round}` : ''}`,
    ],
  };
}

export const leagueAssignment: Assignment<LeagueInput> = {
  read,
  print: printInput,
  describe,
  optionsOf: (scripts) => ({ stage: scripts.some((script) => stageOf(script) === 2) ? 2 : 1 }),
  usesRule: (key, options) => stageOrLast(options) === 2 || !STAGE_2_KEY.test(key),
  workOf: (script) => script.heroes.length * (script.moves.length + 1) + angelCount(script),
  cuts: CUTS,
  gistOf,
  join: sideBySide,
  reference,
  adviceOn,
  sectionOf,
};
