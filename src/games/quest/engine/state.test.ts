import { describe, expect, it } from 'vitest';
import { OPTIONS } from '../rules.ts';
import { prepare, setOut } from '../testing.ts';

describe('the options', () => {
  it('default to one hero of each class in the glen', () => {
    expect(OPTIONS.parse({})).toEqual({ party: ['warrior', 'sorcerer', 'paladin'], map: 'glen' });
  });

  it('take a class twice, and in any letter case', () => {
    expect(setOut({ party: ['Paladin', 'PALADIN'] }).heroes).toMatchObject([
      { class: 'paladin' },
      { class: 'paladin' },
    ]);
  });

  it('refuse an unknown class, with a near miss', () => {
    expect(() => prepare({ party: ['sorceror'] })).toThrow(
      'party: unknown class "sorceror"; did you mean "sorcerer"?',
    );
  });

  it('refuse a fourth hero, unless the rules allow one', () => {
    const party = Array<string>(4).fill('warrior');
    expect(() => prepare({ party })).toThrow('party: a party has at most 3 heroes (party.max_size), not 4');
    expect(setOut({ party, rules: { 'party.max_size': 4 } }).heroes).toHaveLength(4);
  });
});
