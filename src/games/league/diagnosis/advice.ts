import type { Finding } from '../../../core/diagnosis.ts';
import type { LeagueReference } from '../assignment/reference.ts';
import { READINGS } from '../rules/readings.ts';
import type { RuleChange } from './candidates.ts';
import type { Tag } from './trace/recorder.ts';

type Reading = keyof typeof READINGS;

/** What each choice of a reading asks of a program. A teacher may make any of them the right one. */
const ADVICE: { [Key in Reading]: Record<(typeof READINGS)[Key]['default'], string> } = {
  'reading.mutual_kill': {
    xp: 'Both heroes of a mutual kill should gain XP.',
    no_xp: 'Neither hero of a mutual kill should gain XP.',
    revives: 'Both heroes of a mutual kill should gain XP, and one that levels up should live again.',
  },
  'reading.rounding': {
    each_step: 'Damage should be rounded after the land bonus, and again after the modifier.',
    once: 'Damage should be rounded only once, after both the land bonus and the modifier.',
  },
  'reading.strategy_when_stunned': {
    skip: 'A stunned hero should not apply its strategy.',
    apply: 'A stunned hero should still apply its strategy.',
  },
  'reading.strategy_order': {
    after_effect: "A hero should take its effect's damage before it applies its strategy.",
    before_effect: "A hero should apply its strategy before it takes its effect's damage.",
  },
  'reading.heal_cap': {
    capped: 'An angel should not heal a hero past its maximum HP.',
    uncapped: "An angel's healing should not stop at the hero's maximum HP.",
  },
  'reading.revival': {
    keeps_effect: 'A hero that Spawner revives should keep the effect that it died with.',
    clears_effect: 'A hero that Spawner revives should be free of the effect that it died with.',
  },
  'reading.first_critical': {
    first_fight: "A Rogue's first chance of a critical Backstab should be its very first fight.",
    third_fight: "A Rogue's first chance of a critical Backstab should be its third fight, not its first.",
  },
  'reading.execute_on_knight': {
    fixed: "Strategies and angels should not change Execute's modifier against a Knight.",
    shifts: "Strategies and angels should also change Execute's modifier against a Knight.",
  },
  'reading.deflected_execute': {
    ordinary: "Deflect should count Execute's ordinary damage, even when Execute kills outright.",
    victim_hp: "When Execute kills a Wizard outright, Deflect should count the Wizard's HP as its damage.",
  },
  'reading.angel_cell': {
    row_col: "An angel's cell should be read as the row and then the column.",
    col_row: 'An angel should visit the cell whose row and column are those of its line, swapped.',
  },
};

/** A student who only added the XP would get the rest of a mutual kill wrong next. */
const MUTUAL_KILL =
  "Both gain XP by the levels before the fight. New levels are logged after both deaths, the lower id's first. Both stay dead.";

function adviseOnReading(key: string, right: string, wrong: string): string {
  // Such a program already gives the XP, which is all that the usual advice asks for.
  if (right === 'xp' && wrong === 'revives')
    return 'Both heroes of a mutual kill should stay dead, even if they level up.';
  const sentences: Readonly<Record<string, string>> = ADVICE[key as Reading];
  return sentences[right]!;
}

/** Gives a tag's rule, or what the course asks for if it has changed a reading on which that sentence depends. */
export function stateRule({ rules }: LeagueReference, { rule, assumes }: Tag): string | undefined {
  if (assumes === undefined || rules[assumes] === READINGS[assumes].default)
    return rule?.replace(/\{(.+?)\}/g, (_, key: keyof typeof rules) => String(rules[key]));
  return adviseOnReading(assumes, rules[assumes], '');
}

/** Puts a wrong value of one rule into words. */
export function describeChange(
  reference: LeagueReference,
  { key, value }: RuleChange,
): Pick<Finding, 'title' | 'topic' | 'rule' | 'set'> {
  const set = { [key]: value };
  const { rule, right } = reference.findRule(key);
  if (typeof value === 'number') {
    const title = `${rule.description} should be ${right}, but acts as ${value}.`;
    return { title, topic: title, set };
  }
  const advice = adviseOnReading(key, String(right), value);
  const remark = key === 'reading.mutual_kill' && right === 'xp' ? MUTUAL_KILL : undefined;
  return { title: advice, topic: advice, rule: remark, set };
}
