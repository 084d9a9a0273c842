import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadInput } from '../input/loader.ts';
import { printInput } from '../input/printer.ts';
import { anyInput } from '../testing.ts';
import { CUTS } from './cuts.ts';
import { script } from './testing.ts';

it('leaves a valid input of the same stage, with just so many things fewer', () => {
  fc.assert(
    fc.property(anyInput, fc.constantFrom(...CUTS), fc.nat(), fc.nat(), (input, cut, from, length) => {
      const count = cut.count(input);
      fc.pre(count > 0);
      const start = from % count;
      const end = start + 1 + (length % (count - start));
      const smaller = cut.without(input, start, end);
      if (!smaller) return;
      expect(smaller).toMatchObject(
        loadInput({ name: 'cut', text: printInput(smaller) }, input.angels ? 2 : 1),
      );
      expect(cut.count(smaller)).toBe(count - (end - start));
    }),
    { numRuns: 400 },
  );
});

it('can leave out a round by starting the heroes where it took them', () => {
  const input = script('2 2/LV/DW/2/K 0 0/R 1 1/2/RU/D_');
  const cuts = CUTS.map((cut) => cut.count(input) > 0 && cut.without(input, 0, 1));
  expect(cuts).toContainEqual(script('2 2/LV/DW/2/K 0 1/R 0 1/1/D_'));
});
