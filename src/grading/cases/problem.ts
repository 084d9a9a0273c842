import type { Assignment, Reference } from '../../core/assignment.ts';
import type { Diagnoser, DiagnoserSetup } from '../../core/diagnosis.ts';
import type { GameInput, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { listChanges, type RuleTable, type RuleValues, type Setting } from '../../core/rule-table.ts';

/** A game's assignment under the rules that a teacher has set. */
export class Problem {
  readonly assignment: Assignment;
  readonly table: RuleTable;
  readonly rules: RuleValues;
  /** How a right program plays. */
  readonly right: Reference;
  private readonly changes: RuleValues;

  constructor(
    readonly game: Game,
    settings: readonly Setting[],
  ) {
    if (!game.assignment) throw new InputError(`${game.title} is not set as homework`);
    this.assignment = game.assignment;
    this.table = game.rules.forRun({ settings });
    this.rules = this.table.resolve(settings);
    this.changes = listChanges(this.table, this.rules);
    this.right = this.assignment.reference(this.changes);
  }

  read(input: GameInput, options: Options = {}): unknown {
    return this.assignment.read(input, options, this.changes);
  }

  createDiagnoser(setup: Omit<DiagnoserSetup, 'changes'>): Diagnoser {
    return this.assignment.createDiagnoser({ ...setup, changes: this.changes });
  }

  /** How a program plays that has these rules wrong. */
  mistaken(mistake: RuleValues): Reference {
    return this.assignment.reference({ ...this.changes, ...mistake });
  }
}
