import { expect, it } from 'vitest';
import { catchFirstLine, readMonsters } from '../testing.ts';
import { MONSTER_FILE } from './side-files.ts';

const NEWT = { name: 'Newt', description: 'Pequeño', image: 'newt.png' };

it.each([
  ['plain', 'Newt - Pequeño - newt.png'],
  ['with a byte-order mark, CRLF and blank lines', '\ufeff\r\n \t\r\nNewt - Pequeño - newt.png\r\n\r\n'],
  ['with padding', '  Newt   -   Pequeño - newt.png \t\n'],
  ['with no spaces around its dashes', 'Newt-Pequeño -newt.png'],
  ['with the accent saved apart from its letter', 'Newt - Pequen\u0303o - newt.png'],
])('reads a file %s', (_, text) => {
  expect(readMonsters(text)).toEqual([NEWT]);
});

it.each([' - ', '\u00a0-\u00a0'])('keeps a hyphen inside a piece, between the dashes %j', (dash) => {
  expect(readMonsters(['Half-Orc', 'Ill-tempered', 'half-orc.png'].join(dash))).toEqual([
    { name: 'Half-Orc', description: 'Ill-tempered', image: 'half-orc.png' },
  ]);
});

it.each([
  [
    'a - b - c\n\nd - e',
    /^3:5: expected the 3 pieces "name - description - image" and perhaps stats, .* but found 2 pieces$/,
  ],
  ['a - b - c - d', /^1:13: .* found 4 pieces$/],
  ['Half-Orc-Angry-orc.png', /^1:16: .* found 4 pieces$/],
  ['a – b – c', /^1:1: .* found 1 piece; a long dash does not separate them$/],
  [' - b - c', /^1:1: the name is empty/],
  ['a -  - c', /^1:5: the description is empty/],
  ['a - b - ', /^1:9: the image is empty/],
  ['a - b - c\nz - b - c\n a - d - e', /^3:2: line 1 already has a monster called "a"$/],
  ['\n \n', /^1:1: there are no monsters/],
  [`${'n'.repeat(101)} - b - c`, /^1:1: .* limit of 100 characters$/],
])('refuses %j', (text, error) => {
  expect(catchFirstLine(() => readMonsters(text))).toMatch(error);
});

it('takes a thousand monsters and no more', () => {
  const file = (count: number) => Array.from({ length: count }, (_, at) => `m${at} - d - i\n`).join('');
  expect(readMonsters(file(1000))).toHaveLength(1000);
  expect(catchFirstLine(() => readMonsters(file(1001)))).toBe(
    '1001:1: more than the limit of 1,000 monsters',
  );
});

it('ships with sixteen monsters', () => {
  expect(readMonsters(MONSTER_FILE.standard.text).map(({ name }) => name)).toEqual([
    ...['Cinder Newt', 'Bog Warden', 'Slate Ram', 'Gale Heron', 'Dusk Weaver', 'Tide Mule'],
    ...['Brass Mantis', 'Hollow Stag', 'Salt Ogre', 'Ember Moth', 'Reed Stalker', 'Quarry Toad'],
    ...['Storm Shrike', 'Lantern Eel', 'Thorn Abbot', 'Frost Jackal'],
  ]);
});

it('refuses a description of more than a thousand characters', () => {
  expect(() => readMonsters(`Newt - ${'a'.repeat(1001)} - newt.png`)).toThrow(
    'monsters.txt:1:8: this text is longer than the limit of 1,000 characters',
  );
});
