import { expect, it } from 'vitest';
import { grouped } from './wording.ts';

it('groups the thousands of a number, and never its decimals', () => {
  expect([999, -1234567, 0.00001, 1234.5678].map(grouped)).toEqual([
    '999',
    '-1,234,567',
    '0.00001',
    '1,234.5678',
  ]);
});
