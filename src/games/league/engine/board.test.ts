import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CellIndex } from './board.ts';

// Columns 0 and 1024 share a bucket.
const COLS = Int32Array.of(0, 0, 1024, 0, 1, 1024);
const IDS = [...COLS.keys()];

const id = fc.constantFrom(...IDS);
const step = fc.tuple(fc.constantFrom('add', 'add', 'add', 'remove', 'remove', 'clear'), id);

it('finds what was added and not removed since, and a search changes nothing', () => {
  fc.assert(
    fc.property(fc.array(step, { size: 'medium' }), (steps) => {
      const index = new CellIndex(new Int32Array(COLS.length), COLS);
      const held = new Set<number>();
      for (const [action, id] of steps) {
        if (action === 'clear') {
          index.clear();
          held.clear();
        } else if (action === 'remove') {
          index.remove(id);
          held.delete(id);
        } else if (!held.has(id)) {
          index.add(id, 0, COLS[id]!);
          held.add(id);
        }
        for (const col of [0, 1, 1024])
          expect(index.at(0, col)).toEqual(IDS.filter((other) => held.has(other) && COLS[other] === col));
      }
      const before = JSON.stringify(index);
      index.at(0, 0);
      expect(JSON.stringify(index)).toBe(before);
    }),
  );
});
