import { expect, it } from 'vitest';
import { findSoleChange } from './fit.ts';

const number = { key: 'knight.hp', value: 873 };
const reading = { key: 'reading.heal_cap', value: 'uncapped' };

it('names a number only if three probes agree with it', () => {
  expect(findSoleChange({ changes: [number], agreeing: 2 })).toBeUndefined();
  expect(findSoleChange({ changes: [number], agreeing: 3 })).toEqual(number);
});

it('names a reading on a single probe', () => {
  expect(findSoleChange({ changes: [reading], agreeing: 1 })).toEqual(reading);
});

it('names no change that has a rival', () => {
  expect(findSoleChange({ changes: [number, reading], agreeing: 50 })).toBeUndefined();
});
