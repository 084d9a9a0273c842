import { expect, it } from 'vitest';
import type { Cut } from '../../core/assignment.ts';
import { reduce } from './shrink.ts';

const items: Cut<number[]> = {
  count: (list) => list.length,
  without: (list, start, end) => list.toSpliced(start, end - start),
};
const thousand = Array.from({ length: 1000 }, (_, at) => at);

it('keeps only what is needed, in far fewer tries than there are things', async () => {
  let tries = 0;
  const kept = await reduce(
    thousand,
    [items],
    (list) => ++tries > 0 && [3, 500, 999].every((item) => list.includes(item)),
  );
  expect(kept).toEqual([3, 500, 999]);
  expect(tries).toBeLessThan(100);
});

it('starts over when one cut has opened the way for another', async () => {
  const needs = (list: number[]) => list.includes(0) && (list.includes(2) || !list.includes(1));
  expect(await reduce([0, 1, 2], [items], needs)).toEqual([0]);
});

it('stops with the smallest so far when told to', async () => {
  const kept = await reduce(thousand, [items], (list) =>
    list.length >= 500 ? true : list.length > 0 && 'stop',
  );
  expect(kept).toEqual(thousand.slice(0, 500));
});
