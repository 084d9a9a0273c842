import type { Reference } from '../../core/assignment.ts';
import type { Options } from '../../core/game-input.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { listNearbyValues } from '../../core/numbers.ts';
import type { Rule, RuleValue } from '../../core/rule-table.ts';
import type { Problem } from './problem.ts';

const LARGEST_FRACTION_NUDGE = 0.05;

/** The wrong values of a rule that a good suite notices. */
export const wrongValuesOf = (rule: Rule, value: RuleValue): RuleValue[] =>
  rule.kind === 'choice'
    ? rule.choices.filter((other) => other !== value)
    : listNearbyValues(rule, Number(value), LARGEST_FRACTION_NUDGE);

/** One rule with one wrong value. */
export interface Change {
  readonly key: string;
  readonly right: RuleValue;
  readonly wrong: RuleValue;
  readonly reference: Reference;
}

/** All the changes that a suite of this kind should notice, in the order of the rule table. */
export function changesOf(problem: Problem, options: Options): Change[] {
  return [...problem.table.rules]
    .filter(([key]) => problem.assignment.usesRule(key, options))
    .flatMap(([key, rule]) => {
      const right = problem.rules[key]!;
      return wrongValuesOf(rule, right).map((wrong) => ({
        key,
        right,
        wrong,
        reference: problem.mistaken({ [key]: wrong }),
      }));
    });
}

/** Whether a program with this change would fail a case whose right output is `output`. */
export const isNoticed = ({ reference }: Change, script: unknown, output: string): boolean =>
  unlessRefused(() => reference.play(script)) !== output;
