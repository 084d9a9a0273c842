import type { Assignment, Section } from '../../../core/assignment.ts';
import { isScenarioPath, type GameInput, type Options } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { toSettings, type RuleValues } from '../../../core/rule-table.ts';
import { LeagueDiagnoser } from '../diagnosis/diagnoser.ts';
import { printInput } from '../input/loader.ts';
import { LEAGUE_RULES, listAngelKinds } from '../rules/table.ts';
import { loadGameInput } from '../run.ts';
import { formatStatement } from '../statement/statement.ts';
import { detectStage, TITLE, type LeagueInput } from '../vocabulary.ts';
import { chooseStage, LeagueReference, usesRule } from './reference.ts';
import { describeSize, estimateWork, sideBySide } from './scripts.ts';
import { classifyDifference, CUTS } from './shrinking.ts';

const HEADING = /^\s*~~\s*(?:Round\s*(\d+)|Results)\s*~~\s*$/;

function read(input: GameInput, options: Options, changes?: RuleValues): LeagueInput {
  if ('parts' in input || !isScenarioPath(input.name))
    return loadGameInput(input, options, listAngelKinds(changes));
  throw new InputError(`expected an input of ${TITLE}, but this is a scenario`, { file: input.name });
}

/** Stage 1 has no headings, as all of its output is results. */
function findSection(output: string, line: number): Section {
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
  describe: describeSize,
  inferOptions: (scripts) => ({ stage: scripts.some((script) => detectStage(script) === 2) ? 2 : 1 }),
  usesRule,
  estimateWork,
  join: sideBySide,
  formatStatement: (changes, options) =>
    formatStatement({ rules: LEAGUE_RULES.resolve(toSettings(changes)), stages: [chooseStage(options)] }),
  reference: (changes) => new LeagueReference(changes),
  findSection,
  cuts: CUTS,
  classifyDifference,
  createDiagnoser: (setup) => new LeagueDiagnoser(setup),
};
