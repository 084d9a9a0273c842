import { describe, expect, it } from 'vitest';
import { toTags, type MaybeTag, type TraceStep } from '../trace/recorder.ts';
import { listNeededConditions, listSureConditions } from './conditions.ts';
import { matches } from './patterns.ts';

const subject = { words: 'An attack deals the wrong damage' };
const step = (...conditions: MaybeTag[]): TraceStep => ({
  kind: 'rule',
  subject,
  conditions: toTags(conditions),
});
const REVIVED = { words: 'revived', rule: 'A revived hero plays on.' };

describe('the conditions of a pattern', () => {
  const wrong = step('higher id', 'first fight', 'wounded', 'on home terrain');
  const pattern = { subject, conditions: wrong.conditions.slice(0, 2) };

  function name(...right: TraceStep[]) {
    const rightSteps = Array.from({ length: 9 }, () => right).flat();
    const countRight = (other: typeof pattern) => rightSteps.filter((one) => matches(other, one)).length;
    const record = { wrong: 5, countRight: countRight as never, faults: [[wrong]], rightSteps };
    return listSureConditions(pattern, record).map(({ words }) => words);
  }

  it('are named if a right step differs in just that one', () => {
    expect(
      name(
        step('first fight', 'wounded', 'on home terrain'),
        step('higher id', 'wounded', 'on home terrain'),
      ),
    ).toEqual(['higher id', 'first fight']);
  });

  it('are not named if every right step differs in something else too', () => {
    expect(
      name(
        step('first fight', 'wounded'),
        step('first fight', 'on home terrain'),
        step('higher id', 'wounded', 'on home terrain'),
      ),
    ).toEqual(['first fight']);
  });
});

describe("the conditions of a shrunk game's wrong step", () => {
  it('are a rule under which the program was never right', () => {
    expect(listNeededConditions(step('wounded', REVIVED), [step('wounded')])).toEqual([REVIVED]);
  });

  it('are none if the program was right under all of them', () => {
    expect(
      listNeededConditions(step('wounded', REVIVED), [step(), step('wounded', REVIVED, 'higher id')]),
    ).toEqual([]);
  });
});
