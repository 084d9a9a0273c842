import { describe, expect, it } from 'vitest';
import { changesIn, choice, fraction, ruleTable, settingsOf, whole } from './rule-table.ts';

const TABLE = ruleTable(
  { low: whole(1, ''), high_2C: whole(5, ''), share: fraction(0.5, ''), mode: choice(['fast', 'slow'], '') },
  ({ low, high_2C }) =>
    low > high_2C ? { keys: ['low', 'high_2C'], reason: 'low is above high' } : undefined,
);
const resolve = (values: Record<string, string | number>) =>
  TABLE.resolve(settingsOf(values, { file: '--set' }));

describe('a rule table', () => {
  it('takes keys and choices in any letter case, and lets the later setting win', () => {
    expect(changesIn(TABLE, resolve({ high_2c: 7, HIGH_2C: '9', mode: 'Slow' }))).toEqual({
      high_2C: 9,
      mode: 'slow',
    });
  });

  it.each([
    [{ constructor: 1 }, '--set: unknown rule "constructor"'],
    [{ low: 1.5 }, 'low must be a whole number from 0 to 1,000,000, not "1.5"'],
    [{ low: '0x10' }, 'low must be a whole number'],
    [{ share: 'Infinity' }, 'share must be a number from 0 to 100'],
    [{ mode: 'sloe' }, 'unknown mode "sloe"; did you mean "slow"?'],
    [{ low: 6 }, '--set: low is above high'],
  ])('refuses %o', (values, message) => {
    expect(() => resolve(values)).toThrow(message);
  });
});
