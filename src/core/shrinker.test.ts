import { expect, it } from 'vitest';
import { Shrinker, shrinkWhile, type Cut } from './shrinker.ts';

const items: Cut<number[]> = {
  count: (list) => list.length,
  without: (list, start, end) => list.toSpliced(start, end - start),
};
const thousand = Array.from({ length: 1000 }, (_, at) => at);

it('keeps only what is needed, in far fewer tries than there are things', () => {
  let tries = 0;
  const kept = shrinkWhile(
    thousand,
    [items],
    (list) => ++tries > 0 && [3, 500, 999].every((item) => list.includes(item)),
  );
  expect(kept).toEqual([3, 500, 999]);
  expect(tries).toBeLessThan(100);
});

it('starts over when one cut has opened the way for another', () => {
  const needs = (list: number[]) => list.includes(0) && (list.includes(2) || !list.includes(1));
  expect(shrinkWhile([0, 1, 2], [items], needs)).toEqual([0]);
});

it('holds the smallest so far when its caller stops early', () => {
  const shrinker = new Shrinker(thousand, [items]);
  for (const list of shrinker.offers()) {
    if (list.length >= 500) shrinker.keep(list);
    else if (list.length > 0) break;
  }
  expect(shrinker.smallest).toEqual(thousand.slice(0, 500));
});
