import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createCopier } from './copier.ts';

const show = (data: unknown): string => inspect(data, { depth: null, maxArrayLength: null });

it('copies any data as structuredClone does', () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSet: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  fc.assert(
    fc.property(anything, (part) => {
      expect(show(createCopier({ part })())).toBe(show(structuredClone({ part })));
    }),
  );
});

it('keeps what is shared or circular, and shares nothing with the original or another copy', () => {
  const card = { hp: 1, cells: Int8Array.of(1) };
  const state = { hand: [card, card], marks: new Set([card]), owners: new Map([[card, card]]), all: {} };
  state.all = state;
  const copier = createCopier(state);
  const [copy, other] = [copier(), copier()] as [typeof state, typeof state];
  const copied = copy.hand[0]!;
  expect([
    copy.hand[1] === copied,
    copy.marks.has(copied),
    copy.owners.get(copied) === copied,
    copy.all === copy,
  ]).not.toContain(false);
  copied.hp = copied.cells[0] = 2;
  expect([card, other.hand[0]]).toEqual(Array(2).fill({ hp: 1, cells: Int8Array.of(1) }));
});

it.each([
  ['a field of a list', Object.assign([1], { top: 1 })],
  ['a field of a list with a hole', Object.assign(Array<number>(1), { top: 1 })],
  ['a field called __proto__', JSON.parse('{ "__proto__": { "a": 1 } }') as object],
])('keeps %s', (_, data) => {
  expect(show(createCopier(data)())).toBe(show(data));
});

it('keeps two views of one buffer together, and parts a Buffer from its copy', () => {
  const bytes = new Uint8Array(2);
  const [one, two] = createCopier([bytes, new Int8Array(bytes.buffer)])() as [Uint8Array, Int8Array];
  one[0] = 1;
  const buffer = Buffer.alloc(1);
  (createCopier(buffer)() as Uint8Array)[0] = 1;
  expect([two[0], bytes[0], buffer[0]]).toEqual([1, 0, 0]);
});

it('refuses a function', () => {
  expect(createCopier({ act: () => 1 })).toThrow('could not be cloned');
});
