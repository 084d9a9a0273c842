import { describe, expect, it } from 'vitest';
import { toTags, type MaybeTag, type TraceStep } from '../trace/recorder.ts';
import { listNeededConditions, listSureConditions } from './conditions.ts';
import { RightSteps } from './right-steps.ts';

const subject = { words: 'An attack deals the wrong damage' };
const step = (...conditions: MaybeTag[]): TraceStep => ({
  kind: 'rule',
  subject,
  conditions: toTags(conditions),
});
const inGamesOfTheirOwn = (...steps: TraceStep[]) => new RightSteps(steps.map((one) => ({ passed: [one] })));
const REVIVED = { words: 'revived', rule: 'A revived hero plays on.' };

describe('the conditions of a pattern', () => {
  const wrong = step('higher id', 'first fight', 'wounded', 'on home terrain');
  const pattern = { subject, conditions: wrong.conditions.slice(0, 2) };

  function name(...right: TraceStep[]) {
    const rightSteps = inGamesOfTheirOwn(...Array.from({ length: 9 }, () => right).flat());
    const record = { wrong: 5, faults: [[wrong]], rightSteps };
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
    expect(listNeededConditions(step('wounded', REVIVED), inGamesOfTheirOwn(step('wounded')))).toEqual([
      REVIVED,
    ]);
  });

  it('are none if the program was right under all of them', () => {
    expect(
      listNeededConditions(
        step('wounded', REVIVED),
        inGamesOfTheirOwn(step(), step('wounded', REVIVED, 'higher id')),
      ),
    ).toEqual([]);
  });
});
