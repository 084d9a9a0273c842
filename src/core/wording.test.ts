import { expect, it } from 'vitest';
import { grouped, listFirst } from './wording.ts';

it('groups the thousands of a number, and never its decimals', () => {
  expect([999, -1234567, 0.00001, 1234.5678].map(grouped)).toEqual([
    '999',
    '-1,234,567',
    '0.00001',
    '1,234.5678',
  ]);
});

it('lists five names, and counts any others', () => {
  expect(listFirst('abcde'.split(''))).toBe('a, b, c, d and e');
  expect(listFirst('abcdefg'.split(''))).toBe('a, b, c, d, e and 2 more');
});
