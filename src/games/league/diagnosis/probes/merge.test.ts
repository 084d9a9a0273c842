import { expect, it } from 'vitest';
import { parse } from '../../testing.ts';
import type { Tag } from '../trace/recorder.ts';
import { mergeMistakes } from './merge.ts';
import type { Mistake } from './mistakes.ts';

const DAMAGE = { words: 'An attack deals the wrong damage' };
const REVIVED = { words: 'the victim has been revived' };
const WOUNDED = { words: 'the victim is wounded' };
const script = parse('1 1\nL\n1\nK 0 0\n1\n_\n');

/** A mistake whose example has all of its pattern's conditions. */
function mistake(conditions: Tag[], sure: Tag[], subject = DAMAGE): Mistake {
  const steps = [{ kind: 'rule', subject, conditions }] as const;
  const fault = { key: 'hp 0', steps, blamed: steps, causes: steps, expected: '', actual: '' };
  const probe = { script, parents: [], group: 1, openRule: undefined };
  const example = { probe, fault, script, output: '', isPure: true };
  return { pattern: { subject, conditions }, sure, example, wrong: 2, right: 1, tried: 9, isSlight: false };
}

it('names a doubtful condition once another mistake of the same subject is sure of it', () => {
  const vague = { ...mistake([REVIVED], []), wrong: 5 };
  const [group, ...others] = mergeMistakes([vague, mistake([REVIVED, WOUNDED], [REVIVED, WOUNDED])]);
  expect([group![0].sure, group!.length, others]).toEqual([[REVIVED], 2, []]);
});

it('takes no such support from a mistake of another subject', () => {
  const other = mistake([REVIVED], [REVIVED], { words: 'A strategy goes wrong' });
  expect(mergeMistakes([mistake([REVIVED], []), other]).map(([{ sure }]) => sure)).toEqual([[REVIVED], []]);
});

it('keeps mistakes with different conditions apart', () => {
  expect(mergeMistakes([mistake([REVIVED], [REVIVED]), mistake([WOUNDED], [WOUNDED])])).toHaveLength(2);
});
