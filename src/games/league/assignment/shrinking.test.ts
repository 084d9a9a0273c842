import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadInput, printInput } from '../input/loader.ts';
import { anyInput } from '../testing.ts';
import { classifyDifference, CUTS } from './shrinking.ts';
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

const THREE = script('1 3/LLL/3/K 0 0/K 0 1/K 0 2/1/___/0');
/** Knights 1 and 2 are now 0 and 1. */
const TWO = CUTS.map((cut) => cut.without(THREE, 0, 1)).find((cut) => cut?.heroes.length === 2)!;

/** The rest of the right output and of a wrong one, with `/` between lines and `|` between the two. */
function gist(input: typeof THREE, outputs: string) {
  const [expected, actual] = outputs.split('|').map((text) => (text ? text.split('/') : []));
  return classifyDifference(input, expected!, actual!);
}

it.each([
  ['a wrong HP', 'K 0 0 340 0 2|K 0 0 352 0 2', 'K 1 250 500 0 0|K 1 250 512 0 0'],
  ['a wrong cell', 'K 0 0 340 0 2|K 0 0 340 3 2', 'K 0 0 900 0 0|K 0 0 900 1 0'],
  ['a wrong death', 'K 0 0 340 0 2|K dead', 'K 0 0 9 0 0|K dead'],
  [
    'a missing line, whatever follows it',
    'Knight 2 reached level 4/~~ Round 9 ~~|~~ Round 9 ~~',
    'Knight 1 reached level 1/XPAngel helped Knight 0/~~ Results ~~|XPAngel helped Knight 0/~~ Results ~~',
  ],
  [
    'an extra line, whatever follows it',
    '~~ Round 9 ~~|Knight 2 reached level 4/~~ Round 9 ~~',
    'XPAngel helped Knight 0/~~ Results ~~|Knight 1 reached level 1/XPAngel helped Knight 0/~~ Results ~~',
  ],
  [
    'a wrong word',
    'Angel Dracula was spawned at 0 2|Angel Dracula was spwaned at 0 2',
    'Angel Dracula was spawned at 0 0|Angel Dracula was spwaned at 0 0',
  ],
  ['no output', '~~ Round 1 ~~/~~ Round 2 ~~|', '~~ Round 1 ~~/~~ Results ~~|'],
  ['a line after the end', '|took 15 ms', '|took 3 ms'],
])('stays the same for %s as ids, rounds and cells change', (_, before, after) => {
  expect(gist(TWO, after)).toBe(gist(THREE, before));
});

it('tells differences apart by their kind, their hero, their field and their size', () => {
  const gists = [
    'K 0 0 340 0 2|K 0 0 352 0 2',
    'K 0 0 340 0 2/K dead|K 0 0 352 0 2/K dead',
    'K 0 0 340 0 2|K 0 0 353 0 2',
    'K 0 0 340 0 2|K 0 12 340 0 2',
    'K 0 0 340 0 2|K 0 0 340 0 1',
    'K 0 0 340 0 2|K dead',
    'K 0 0 340 0 2|',
    'Dracula hit Knight 1/~~ Results ~~|~~ Results ~~',
    'Dracula hit Knight 2/~~ Results ~~|~~ Results ~~',
    '~~ Results ~~|Dracula hit Knight 1/~~ Results ~~',
    'Dracula hit Knight 1|Dracula helped Knight 1',
    'Dracula hit Knight 1|Dracula hit Knight 2',
    'Dracula hit Knight 1/Dracula hit Knight 2|Dracula hit Knight 2/Dracula hit Knight 1',
  ].map((outputs) => gist(THREE, outputs));
  expect(new Set(gists).size).toBe(gists.length);
});
