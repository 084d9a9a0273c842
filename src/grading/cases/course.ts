import type { Assignment, Edition } from '../../core/assignment.ts';
import type { GameInput } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { changesIn, type RuleTable, type RuleValues, type Setting } from '../../core/rule-table.ts';
import { isScenarioPath } from '../../core/scenario-path.ts';
import { MAIN_GAME } from '../../games/registry.ts';

/** The assignment under the rules that a teacher has set. */
export class Course {
  readonly assignment: Assignment = MAIN_GAME.assignment!;
  readonly table: RuleTable = MAIN_GAME.rules;
  readonly rules: RuleValues;
  /** How a right program plays. */
  readonly right: Edition;
  private readonly changes: RuleValues;

  constructor(settings: readonly Setting[]) {
    this.rules = this.table.resolve(settings);
    this.changes = changesIn(this.table, this.rules);
    this.right = this.assignment.editionOf(this.changes);
  }

  read(input: GameInput, stage?: 1 | 2): unknown {
    if (!('parts' in input) && isScenarioPath(input.name))
      throw new InputError(`expected an input of ${MAIN_GAME.title}, but this is a scenario`, {
        file: input.name,
      });
    return this.assignment.read(input, stage);
  }

  /** How a program plays that has these rules wrong. */
  mistaken(mistake: RuleValues): Edition {
    return this.assignment.editionOf({ ...this.changes, ...mistake });
  }
}
