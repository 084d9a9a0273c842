import type { Assignment, Edition } from '../../core/assignment.ts';
import { InputError } from '../../core/input-error.ts';
import { changesIn, type RuleTable, type RuleValues, type Setting } from '../../core/rule-table.ts';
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

  /** How a program plays that has these rules wrong. */
  mistaken(mistake: RuleValues): Edition {
    return this.assignment.editionOf({ ...this.changes, ...mistake });
  }
}

/** For work that may run into a limit of the game, or an input that is not the game's, and just has no result then. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
