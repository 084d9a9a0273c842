import { expect, it } from 'vitest';
import { LeagueReference } from '../../assignment/reference.ts';
import { parse } from '../../testing.ts';
import { DAMAGE, WIZARD_DAMAGE } from '../trace/fights.ts';
import type { Tag } from '../trace/recorder.ts';
import { generalise, mergeMistakes } from './merge.ts';
import type { Mistake } from './mistakes.ts';

const REVIVED = { words: 'the victim has been revived', rule: 'A revived hero plays on.' };
const SHIFTED = { words: 'the attacker has a shift', rule: 'Shifts add up.' };
const WOUNDED = { words: 'the victim is wounded' };
const HIGHER_ID = { words: 'the attacker has the higher id' };
const FIRST_FIGHT = { words: "it is the attacker's first fight" };
const byClass = (name: string) => ({ words: `the attacker is a ${name}`, hasOwnCode: true });
const script = parse('1 1\nL\n1\nK 0 0\n1\n_\n');

/** A mistake whose example has just its pattern's conditions. */
function mistake(conditions: Tag[], subject = DAMAGE): Mistake {
  const steps = [{ kind: 'rule', subject, conditions }] as const;
  const fault = { key: 'hp 0', steps, blamed: steps, causes: steps, expected: '', actual: '' };
  const run = { game: script, script, reply: { output: '' }, output: '' };
  const example = { run, fault, model: new LeagueReference({}) };
  return { pattern: { subject, conditions }, sure: conditions, example, wrong: 9, right: 0, isSlight: false };
}

const listConditions = (...mistakes: Mistake[]) =>
  mergeMistakes(mistakes).map((group) => generalise(group).sure);

it('takes mistakes that show under one circumstance for one, and names only what they share', () => {
  expect(listConditions(mistake([HIGHER_ID, FIRST_FIGHT]), mistake([HIGHER_ID, WOUNDED]))).toEqual([
    [HIGHER_ID],
  ]);
  expect(listConditions(mistake([HIGHER_ID]), mistake([HIGHER_ID], WIZARD_DAMAGE))).toEqual([[HIGHER_ID]]);
});

it('takes mistakes that differ only in their circumstances for one', () => {
  const rogue = byClass('Rogue');
  expect(listConditions(mistake([rogue, FIRST_FIGHT]), mistake([rogue, WOUNDED]))).toEqual([[rogue]]);
});

it('takes one broken rule for one mistake, in either kind of attack', () => {
  expect(listConditions(mistake([REVIVED], WIZARD_DAMAGE), mistake([REVIVED]))).toEqual([[REVIVED]]);
});

it('keeps mistakes of different rules or classes apart', () => {
  expect(listConditions(mistake([REVIVED]), mistake([SHIFTED]))).toHaveLength(2);
  expect(listConditions(mistake([byClass('Rogue')]), mistake([byClass('Knight')]))).toHaveLength(2);
});
