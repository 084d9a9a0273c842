import { describe, expect, it } from 'vitest';
import { cardText, codeError, loadDeck, fileError, catchMessage, warningsOn } from '../../testing.ts';
import { MAGIC_FILE } from '../side-files.ts';

it('points at an unknown variable', () => {
  expect(catchMessage(() => loadDeck(cardText('$IncrementHP(1, y);'))).split('\n')).toEqual([
    'cards.txt:2:17: unknown variable "y"; declare it or assign to it before it is read',
    '$IncrementHP(1, y);',
    '                ^',
  ]);
});

it.each([
  ['x = x + 1', '2:5: unknown variable "x"; declare it or assign to it before it is read'],
  ['x = toString', '2:5: unknown variable "toString"; declare it or assign to it before it is read'],
  ['int total; x = totl', '2:16: unknown variable "totl"; did you mean "total"?'],
  ['x = true', '2:5: unknown variable "true"; did you mean "True"?'],
  ['int a, a', '2:8: "a" is already a variable, since line 2'],
  ['a = 1; if (True) { bool a }', '2:25: "a" is already a variable, since line 2'],
  ['int price', '2:5: "price" is a header, so no variable can have that name'],
  ["image = 'j'", '2:1: the image is already set on line 1'],
  ['if (True) { price = 1 }', '2:13: the price cannot be set inside "if" or "while"'],
  ['while (False) { position = 1 }', '2:17: the position cannot be set inside "if" or "while"'],
  ['position = -2', '2:1: the position is a slot from 0, or -1 to let the caster choose'],
  ['if (3) { };', '2:5: a condition must be a bool, but this is a number'],
  ["while (('a')) { }", '2:8: a condition must be a bool, but this is a string'],
  ['$IncrementHP(1, 1 < 2)', '2:17: an amount must be a number, but this is a bool'],
  ["x = 1; x = 'a'", '2:12: a value for "x" must be a number, but this is a string'],
  ['bool b; b = (1) + 2', '2:13: a value for "b" must be a bool, but this is a number'],
  ["x = 'a' + 'b'", '2:9: "+" needs two numbers, but has a string and a string'],
  ['x = 1 < True', '2:7: "<" needs two numbers, but has a number and a bool'],
  ['x = $GetType(1) == 1', '2:17: "==" needs two values of one type, but has a string and a number'],
  ['x = True || 1', '2:10: "||" needs two bools, but has a bool and a number'],
  ['x = !1', '2:5: "!" needs a bool, but has a number'],
  ['x = -True', '2:5: "-" needs a number, but has a bool'],
  ['x = +image', '2:5: "+" needs a number, but has a string'],
])('refuses %j', (code, error) => {
  expect(codeError(code)).toBe(error);
});

it.each([
  [" Card 'X' { image = 'i' };", `1:2: the card "X" has no description: set one, as in description = '...'`],
  [
    "Card 'X' { description = 'd'; image = ' ' };",
    `1:1: the card "X" has no image: set one, as in image = '...'`,
  ],
  [
    "Card 'X' { descripton = 'd'; image = 'i' };",
    '1:1: the card "X" has no description: "descripton" is a variable that is never read; did you mean "description"?',
  ],
  [cardText('', ' '), "1:6: the card's name is empty"],
  [cardText('', 'A') + cardText('', 'B') + cardText('', 'A'), '7:6: line 1 already has a card called "A"'],
  [`${cardText('x = y')}@`, '2:5: unknown variable "y"; declare it or assign to it before it is read'],
])('refuses the file %j', (text, error) => {
  expect(fileError(text)).toBe(error);
});

it.each([
  ['x = y; z = 1 1', '2:5: unknown variable "y"'],
  ['x = y; @', '2:5: unknown variable "y"'],
  ['if (3) { x = ; }', '2:5: a condition must be a bool'],
  ['while (True) { if (True) { } else { x = -True; ) } }', '2:41: "-" needs a number'],
  ['x = 1 1; z = y', '2:7: expected ";" or "}"'],
])('reports the first of the two errors in %j', (code, error) => {
  expect(codeError(code)!.slice(0, error.length)).toBe(error);
});

it('does not miss a header that stands below an error of grammar', () => {
  expect(fileError("Card 'X' { description = 'd' image = 'i' };")).toMatch(/^1:30: expected ";"/);
});

it('takes a string of a thousand characters and no more, even of accents', () => {
  expect(loadDeck(cardText(`s = '${'a'.repeat(1000)}'`))).toHaveLength(1);
  for (const text of ['a'.repeat(1001), '\u0301\u0323'.repeat(400_000)])
    expect(codeError(`s = '${text}'`)).toBe('2:5: this text is longer than the limit of 1,000 characters');
});

it('takes a thousand cards and no more', () => {
  const file = (count: number) => Array.from({ length: count }, (_, at) => cardText('', `c${at}`)).join('');
  expect(loadDeck(file(1000))).toHaveLength(1000);
  expect(fileError(file(1001))).toBe('3001:1: more than the limit of 1,000 cards');
});

it('gives a card the price 0 and the position -1, and runs none of its code', () => {
  expect(loadDeck(cardText('while (True) { x = 1 / 0 }'))).toMatchObject([{ price: 0, position: -1 }]);
});

it("keeps each card's variables to itself", () => {
  expect(fileError(cardText('x = 1', 'A') + cardText('y = x', 'B'))).toMatch(/^5:5: unknown variable "x"/);
});

describe('a warning', () => {
  it.each([
    ['position = 3', '2:1: a team of 3 monsters has no slot 3, so "X" can never be cast'],
    ['Position = 2', '2:1: "Position" is a variable that is never read; did you mean "position"?'],
    ["b = 'fire' == $GetType(2)", '2:12: unknown element "fire"; did you mean "Fire"?'],
  ])('comes with %j', (code, warning) => {
    expect(warningsOn(cardText(code))).toEqual([`cards.txt:${warning}`]);
  });

  it.each(['position = 2', 'prize = 2; $IncrementHP(1, prize)', "b = $GetType(2) == 'Fire'"])(
    'does not come with %j',
    (code) => {
      expect(warningsOn(cardText(code))).toEqual([]);
    },
  );
});

it('ships with seven cards at their prices', () => {
  expect(loadDeck(MAGIC_FILE.standard.text).map(({ name, price }) => `${name} ${price}`)).toEqual([
    ...['Amber Draught 23', 'Deep Spring 23', 'Dewdrop 23', 'Rust Hex 25'],
    ...['Last Bell 40', 'Bark Skin 18', 'War Banner 50'],
  ]);
});
