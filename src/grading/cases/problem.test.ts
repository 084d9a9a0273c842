import { expect, it } from 'vitest';
import { choice, fraction, whole } from '../../core/rule-table.ts';
import { league } from '../../games/league/game.ts';
import { listWrongRules, Problem, listWrongValues } from './problem.ts';

it.each([
  [900, [810, 990]],
  [3, [2, 4]],
  [-40, [-44, -36]],
])('moves the whole number %i by a tenth, and by at least 1', (value, wrong) => {
  expect(listWrongValues(whole(0, '', { min: -100 }), value)).toEqual(wrong);
});

it.each([
  [1.1, [1.05, 1.15]],
  [0.2, [0.18, 0.22]],
  [0, [0.05]],
])('moves the fraction %d by a tenth, by at most 0.05, and within its range', (value, wrong) => {
  expect(listWrongValues(fraction(0, ''), value)).toEqual(wrong);
});

it('flips a reading to each other choice', () => {
  expect(listWrongValues(choice(['a', 'b', 'c'], ''), 'b')).toEqual(['a', 'c']);
});

it("starts from the teacher's rules, and leaves out those of a later stage", () => {
  const changes = listWrongRules(new Problem(league, [{ key: 'knight.hp', value: 700 }]), { stage: 1 });
  expect(changes.filter(({ key }) => key === 'knight.hp').map(({ wrong }) => wrong)).toEqual([630, 770]);
  expect(changes.filter(({ key }) => /angel|strategy|attack/.test(key))).toEqual([]);
});
