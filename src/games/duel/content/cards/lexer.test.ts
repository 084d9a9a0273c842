import { describe, expect, it } from 'vitest';
import { memoryHost } from '../../../../testing/host.ts';
import { SourceFile } from '../source-file.ts';
import { catchFirstLine } from '../../testing.ts';
import { Lexer } from './lexer.ts';

function tokenise(text: string, host = memoryHost()) {
  const lexer = new Lexer(new SourceFile({ name: 'cards.txt', text }, host));
  const tokens: string[] = [];
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next())
    tokens.push(`${token.kind} ${token.text}`);
  return tokens;
}

it.each([
  ['a<=b//2', ['name a', 'symbol <=', 'name b', 'symbol //', 'number 2']],
  ['===!=!', ['symbol ==', 'symbol =', 'symbol !=', 'symbol !']],
  ['12.50 007 3x', ['number 12.50', 'number 007', 'number 3', 'name x']],
  ['if iffy If return', ['symbol if', 'name iffy', 'name If', 'symbol return']],
  ['daño2 сила dan\u0303o', ['name daño2', 'name сила', 'name daño']],
  ["'' 'a \\' '[< if >];'", ['string ', 'string a \\', 'string [< if >];']],
  ["a [< it's\n [< two >] b[<>]c", ['name a', 'name b', 'name c']],
  ['1000000000', ['number 1000000000']],
])('cuts %j into its longest tokens', (text, tokens) => {
  expect(tokenise(text)).toEqual(tokens);
});

it.each([
  ['a @', '1:3: unknown character "@"'],
  ['my_var', '1:3: unknown character "_"; a name has only letters and digits'],
  ['"text"', `1:1: unknown character """; a string stands between straight single quotes: 'like this'`],
  ['a & b', '1:3: unknown character "&"; did you mean "&&"?'],
  ['1.', '1:2: unknown character "."; a decimal point needs a digit on each side'],
  ['a\u200b', '1:2: unknown character "\\u{200b}"'],
  ['a\n [< [< >', '2:2: this comment is never closed; expected ">]"'],
  ['[<]', '1:1: this comment is never closed; expected ">]"'],
  ["a 'one\ntwo';", "1:3: this string is not closed on its line; expected a ' after it"],
  ['x 1000000000.5', '1:3: this number is above the limit of 1,000,000,000'],
  ['v'.repeat(101), '1:1: this name is longer than the limit of 100 characters'],
])('refuses %j', (text, error) => {
  expect(catchFirstLine(() => tokenise(text))).toBe(error);
});

describe('a string with no closing quote', () => {
  it('ends before a ";" that ends its line, with a warning', () => {
    const host = memoryHost();
    expect(tokenise("\tx 'a; b ; \t\r\ny", host)).toEqual(['name x', 'string a; b ', 'symbol ;', 'name y']);
    expect(host.warnings).toEqual([
      expect.stringMatching(/^cards.txt:1:4: this string has no closing quote/),
    ]);
  });

  it('is an error if more follows the ";"', () => {
    expect(catchFirstLine(() => tokenise("'a; b"))).toMatch(/^1:1: this string is not closed/);
  });
});
