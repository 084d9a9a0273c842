import { describe, expect, it } from 'vitest';
import { cardText, codeError, loadDeck, fileError, catchMessage } from '../../testing.ts';

it.each([
  '',
  ';;;',
  'if (True) { }',
  'if (True) { ; } else { x = 1; }; y = 2',
  'while (False) { x = 1 };',
  '$ IncrementHP ( 1 , 2 )',
])('accepts %j', (code) => {
  expect(loadDeck(cardText(code))).toHaveLength(1);
});

it.each([
  ['x = 1 y = 2', '2:7: expected ";" or "}" to end the statement before this, but found "y"'],
  ['if (True) { } x = 1', '2:15: expected ";" or "}"'],
  [
    'if (True) { }; else { }',
    '2:16: expected a statement, but found the reserved word "else"; "else" follows',
  ],
  ['if (True) { } else if (True) { }', '2:20: expected "{" after "else"'],
  ['if (True) x = 1', '2:11: expected "{" to open a block'],
  ['while True { }', '2:7: expected "(" before the condition'],
  ['if (1 = 1) { }', '2:7: expected ")" after the condition, but found "="; a comparison is written "=="'],
  ['x = 1 < 2 < 3', '2:11: expected "&&" or "||" between two comparisons'],
  ['x = (1;', '2:7: expected ")" to close the bracket'],
  ['x = 1 +;', '2:8: expected a value, but found ";"'],
  ['x;', '2:2: expected "=" after "x"'],
  ['int n = 1', '2:7: expected "," or ";", but found "="; declare first'],
  ['int while', '2:5: expected the name of a variable, but found the reserved word "while"'],
  ['return', '2:1: expected a statement, but found the reserved word "return"'],
  ['// note', '2:1: expected a statement, but found "//"; a comment is written [< like this >]'],
  ['/* note */', '2:1: expected a statement, but found "/"; a comment is written [< like this >]'],
  ['x += 1', '2:3: expected "=" after "x", but found "+"; write it out: x = x + ...'],
  ['if (True or False) { }', '2:10: expected ")" after the condition, but found "or"; did you mean "||"?'],
  ['IncrementHP(1, 5)', '2:12: expected "=" after "IncrementHP", but found "("; a call starts with "$"'],
  ['x = GetHP(1)', '2:10: expected an operator, but found "("; a call starts with "$"'],
  ['$Heal(1, 5);', '2:2: unknown function "Heal"; expected IncrementHP, DecrementHP,'],
  ['$IncrementHp(1, 5)', '2:2: unknown function "IncrementHp"; did you mean "IncrementHP"?'],
  ['$constructor(1, 5)', '2:2: unknown function "constructor"'],
  ['$GetHP(1)', '2:2: $GetHP only gives a value'],
  ['x = $IncrementHP(1, 5)', '2:6: $IncrementHP gives no value'],
  ['$IncrementHP(3, 5)', '2:14: expected a side, 1'],
  ["$IncrementHP('1', 5)", '2:14: expected a side, 1'],
  ['$IncrementHP(1)', '2:15: expected "," and an amount'],
  ['x = $GetHP(1, 2)', '2:13: expected ")" after the side of $GetHP'],
  ['price = 1.5', '2:9: expected a whole number as the price'],
  ['price = -1', '2:9: expected a whole number as the price'],
  ['position = 1 + 1', '2:14: expected ";" or "}"'],
  ['image = 5', '2:9: expected the image in single quotes'],
])('refuses %j', (code, error) => {
  expect(codeError(code)!.slice(0, error.length)).toBe(error);
});

it.each([
  [' [< nothing >]\n', '1:1: expected "Card" to start a card, but found the end of the file'],
  ["card 'X' { };", '1:1: expected "Card" to start a card, but found "card"'],
  ['Card X { };', `1:6: expected the card's name in single quotes, but found "X"`],
  [
    "Card 'X' {\n x = 1;\n\n",
    '2:8: expected "}" to close the block that opens on line 1, but found the end of the file',
  ],
  [
    cardText('').replace('};', '}'),
    '3:2: expected ";" after the "}" of the card "X", but found the end of the file',
  ],
])('refuses the file %j', (text, error) => {
  expect(fileError(text)).toBe(error);
});

describe('nesting', () => {
  const TOO_DEEP = 'blocks, brackets and signs are nested deeper than the limit of 32';

  it("goes 32 deep in all, with the card's own block", () => {
    const code = (signs: number) =>
      `${'if (True) {'.repeat(10)}\nx = ${'('.repeat(10)}${'-'.repeat(signs)}1${')'.repeat(10)}${'}'.repeat(10)}`;
    expect(loadDeck(cardText(code(11)))).toHaveLength(1);
    expect(codeError(code(12))).toBe(`3:26: ${TOO_DEEP}`);
  });

  it.each(['(', '-', '!'])(
    'refuses 100,000 of %j at the one that is too deep, in a short message',
    (opener) => {
      const message = catchMessage(() => loadDeck(cardText(`x = ${opener.repeat(100_000)}1`)));
      expect(message).toContain(`cards.txt:2:36: ${TOO_DEEP}`);
      expect(message.length).toBeLessThan(400);
    },
  );
});

it('refuses a sum of 100,000 terms at the operator past the limit', () => {
  expect(codeError(`x = 1${'+1'.repeat(99_999)}`)).toBe(
    '2:2006: this expression has more than the limit of 1,000 operators; split it up',
  );
});
