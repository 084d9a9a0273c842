import { unlessRefused, type Edition } from '../../core/assignment.ts';
import type { NumberRule, Rule, RuleValue } from '../../core/rule-table.ts';
import type { Course } from './course.ts';

const NUDGE_SHARE = 0.1;
const LARGEST_FRACTION_NUDGE = 0.05;

/** Drops the noise of binary fractions, so that 1.1 + 0.05 prints as 1.15. */
export const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

export const isAllowed = ({ kind, min, max }: NumberRule, value: number): boolean =>
  value >= min && value <= max && (kind === 'fraction' || Number.isInteger(value));

/** About a tenth up and down: a whole number by at least 1, a fraction by at most 0.05. */
export function nudgesOf(rule: NumberRule, value: number): number[] {
  const share = Math.abs(value) * NUDGE_SHARE;
  const step =
    rule.kind === 'whole'
      ? Math.max(1, Math.round(share))
      : Math.min(tidy(share) || Infinity, LARGEST_FRACTION_NUDGE);
  return [value - step, value + step].map(tidy).filter((nudged) => isAllowed(rule, nudged));
}

/** The wrong values of a rule that a good suite notices. */
export const wrongValuesOf = (rule: Rule, value: RuleValue): RuleValue[] =>
  rule.kind === 'choice' ? rule.choices.filter((other) => other !== value) : nudgesOf(rule, Number(value));

/** One rule with one wrong value. */
export interface Change {
  readonly key: string;
  readonly right: RuleValue;
  readonly wrong: RuleValue;
  readonly edition: Edition;
}

/** All the changes that a suite of this stage should notice, in the order of the rule table. */
export function changesOf(course: Course, stage: 1 | 2): Change[] {
  return [...course.table.rules]
    .filter(([key]) => course.assignment.stageOfRule(key) <= stage)
    .flatMap(([key, rule]) => {
      const right = course.rules[key]!;
      return wrongValuesOf(rule, right).map((wrong) => ({
        key,
        right,
        wrong,
        edition: course.mistaken({ [key]: wrong }),
      }));
    });
}

/** Whether a program with this change would fail a case whose right output is `output`. */
export const isNoticed = ({ edition }: Change, script: unknown, output: string): boolean =>
  unlessRefused(() => edition.play(script)) !== output;
