import { describe, expect, it } from 'vitest';
import { parse, print } from './notation.ts';
import { stateAt } from './testing.ts';

const state = stateAt({ hands: ['7H 6H KS', ''], table: '3D 4S 7C QH 6D' });

describe('a written move', () => {
  it('may have any letter case, spacing and order of taken cards', () => {
    expect(print(state, parse(state, '7h : 4s + 3D'))).toBe('7H:3D+4S');
  });

  it.each([
    ['7H:3D+4S+7C', '3D+4S+7C makes 14, not 7'],
    ['7H:3D', '3D is not of the same rank as 7H'],
    ['KS:QH', 'QH is not of the same rank as KS'],
    ['KS:6D+7C', 'KS has no value'],
    ['7H:QH+3D', 'QH has no value'],
    ['6H:3D+3D', '3D is taken twice'],
    ['7H:7D', '7D is not on the table (QH 3D 6D 4S 7C)'],
    ['7S:7C', '7S is not in the hand (6H 7H KS)'],
    ['KS', 'a hand that can capture may not trail'],
    ['1H', '"1H" is not a card'],
    ['7H:', '"" is not a card'],
  ])('%s is refused because %s', (text, reason) => {
    expect(() => parse(state, text)).toThrow(reason);
  });
});
