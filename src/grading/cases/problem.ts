import type { Assignment, Reference } from '../../core/assignment.ts';
import type { Diagnoser, DiagnoserSetup } from '../../core/diagnosis.ts';
import type { GameInput, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError, unlessRefused } from '../../core/input-error.ts';
import { listNearbyValues } from '../../core/numbers.ts';
import {
  listChanges,
  type Rule,
  type RuleTable,
  type RuleValue,
  type RuleValues,
  type Setting,
} from '../../core/rule-table.ts';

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

  formatStatement(options: Options): string {
    return this.assignment.formatStatement(this.changes, options);
  }

  createDiagnoser(setup: Omit<DiagnoserSetup, 'changes'>): Diagnoser {
    return this.assignment.createDiagnoser({ ...setup, changes: this.changes });
  }

  /** Gives a program that has these rules wrong. */
  mistaken(mistake: RuleValues): Reference {
    return this.assignment.reference({ ...this.changes, ...mistake });
  }
}

const LARGEST_FRACTION_NUDGE = 0.05;

/** The wrong values of a rule that a good suite notices. */
export const listWrongValues = (rule: Rule, value: RuleValue): RuleValue[] =>
  rule.kind === 'choice'
    ? rule.choices.filter((other) => other !== value)
    : listNearbyValues(rule, Number(value), LARGEST_FRACTION_NUDGE);

/** One rule with one wrong value. */
export interface WrongRule {
  readonly key: string;
  readonly right: RuleValue;
  readonly wrong: RuleValue;
  readonly reference: Reference;
}

/** All the changes that a suite of this kind should notice, in the order of the rule table. */
export function listWrongRules(problem: Problem, options: Options): WrongRule[] {
  return [...problem.table.rules]
    .filter(([key]) => problem.assignment.usesRule(key, options))
    .flatMap(([key, rule]) => {
      const right = problem.rules[key]!;
      return listWrongValues(rule, right).map((wrong) => ({
        key,
        right,
        wrong,
        reference: problem.mistaken({ [key]: wrong }),
      }));
    });
}

/** Whether a program with this change would fail a case whose right output is `output`. */
export const isNoticed = ({ reference }: WrongRule, script: unknown, output: string): boolean =>
  unlessRefused(() => reference.play(script)) !== output;
