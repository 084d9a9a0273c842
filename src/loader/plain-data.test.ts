import { expect, it } from 'vitest';
import { toJson } from './plain-data.ts';

it.each([
  [new Map([[1, new Set(['a'])]]), '{"1":["a"]}'],
  [
    new Map([
      [{ x: 1 }, 'a'],
      [{ x: 2 }, 'b'],
    ]),
    '[[{"x":1},"a"],[{"x":2},"b"]]',
  ],
  [Int8Array.of(1, -1), '[1,-1]'],
])('writes all of %o as JSON', (data, json) => {
  expect(toJson(data)).toBe(json);
});
