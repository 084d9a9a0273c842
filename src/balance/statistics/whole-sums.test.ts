import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WholeSums } from './whole-sums.ts';

it('adds products exactly, however large they are and wherever the list is split', () => {
  const factor = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer(), fc.maxSafeInteger());
  fc.assert(
    fc.property(fc.array(fc.tuple(factor, factor)), fc.nat(10), (products, cut) => {
      const [early, late] = [new WholeSums(1), new WholeSums(1)];
      products.forEach(([x, y], at) => (at < cut ? early : late).addProduct(0, x, y));
      const exact = products.reduce((sum, [x, y]) => sum + BigInt(x) * BigInt(y), 0n);
      expect(late.addAll(structuredClone(early)).total(0)).toBe(exact);
    }),
  );
});
