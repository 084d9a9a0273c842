import { describe, expect, it } from 'vitest';
import type { Run } from '../programs/program.ts';
import type { Comparison } from './compare.ts';
import { compareOutput } from './judge.ts';
import { OutputPatterns } from './symptoms.ts';

const judge = (run: Run, expected: Buffer, compare: Comparison, tolerance?: number) =>
  compareOutput(run, expected, { compare, tolerance, patterns: new OutputPatterns([]) });

const bytes = (text: string) => Buffer.from(text, 'latin1');
const mark = (expected: string, output: string, comparison: Comparison = 'tokens') =>
  judge({ output: bytes(output), log: '' }, bytes(expected), comparison);

describe('judge', () => {
  it.each([
    ['a b\n', '\xef\xbb\xbfa  b\r\n\r\n', 'tokens', 'passed'],
    ['a b\n', 'a b\r\n', 'exact', 'wrong'],
    ['a b\n', '\xef\xbb\xbfa b\n', 'exact', 'wrong'],
    ['12 50\n', '1 250\n', 'tokens', 'wrong'],
    ['12 50\n', '1 250\n', 'legacy', 'passed'],
    ['\xff\n', '\xfe\n', 'exact', 'wrong'],
    ['\xff\n', '\xfe\n', 'tokens', 'wrong'],
    ['\xff\n', '\xff\r\n', 'tokens', 'passed'],
    ['\xef\xbf\xbd\n', '\xff\n', 'tokens', 'wrong'],
    ['\\xff\n', '\xff\n', 'exact', 'wrong'],
    ['a b\n', 'a\xa0b\n', 'tokens', 'wrong'],
    ['a\n', '', 'tokens', 'no-output'],
    ['', '', 'exact', 'passed'],
  ] as const)('given %j, finds %j under %s %s', (expected, output, comparison, verdict) => {
    expect(mark(expected, output, comparison).verdict).toBe(verdict);
  });

  it('tells the first line that differs, by its number in the expected file', () => {
    expect(mark('a\n\nb\nc\n', 'a\nx\ny\n').mismatch).toMatchObject({ line: 3, expected: 'b', actual: 'x' });
  });

  it('keeps little of a huge output', () => {
    expect(JSON.stringify(mark('a\n', 'y'.repeat(1e6) + '\ny'.repeat(5e5))).length).toBeLessThan(2000);
  });
});

const textMark = (
  expected: string | Buffer,
  output: string | Buffer,
  comparison: Comparison,
  tolerance?: number,
) => judge({ output: Buffer.from(output), log: '' }, Buffer.from(expected), comparison, tolerance);

describe('a wrong line', () => {
  it.each(['tokens', 'exact', 'legacy'] as const)('is shown around its difference under %s', (comparison) => {
    const line = (word: string, gap: string) => `${`7${gap}`.repeat(900)}${word}${' 8'.repeat(900)}\n`;
    const output = line('other', comparison === 'exact' ? ' ' : '   ');
    const { expected, actual, diff } = textMark(line('right', ' '), output, comparison).mismatch!;
    expect(expected).toMatch(/^\.\.\..{60}right.{135}\.\.\.$/);
    expect(actual).toMatch(/^\.\.\..{60}other.{135}\.\.\.$/);
    expect(diff).toBe(`- 1 | ${expected!}\n+ 1 | ${actual!}\n`);
  });

  it.each([
    ['a\u00a0b\n', 'exact', 'a<U+00A0>b'],
    ['a b \n', 'exact', 'a b <line end>'],
    ['a b\r\n', 'exact', 'a b<CR>'],
    ['\ufeffa b\n', 'exact', '<U+FEFF>a b'],
    ['a\u200b b\n', 'tokens', 'a<U+200B> b'],
    ['a b\0\n', 'tokens', 'a b<U+0000>'],
    ['\x1b[31ma b\n', 'tokens', '<ESC>[31ma b'],
    ['a\u0301 b\n', 'legacy', 'a<U+0301> b'],
    ['ș 騎士 b\n', 'tokens', 'ș 騎士 b'],
  ] as const)('shows %j under %s as %s', (output, comparison, shown) => {
    const { actual, diff } = textMark('a b\n', output, comparison).mismatch!;
    expect(actual).toBe(shown);
    expect(diff).toContain(`+ 1 | ${shown}\n`);
  });
});

describe('a line of many parts', () => {
  // The repeated words take 11 bytes, so that some part ends at each place in them.
  const row = (last: string) => `ș ${'-1.5e-3 ă '.repeat(80_000)}${last}\n`;

  it.each([
    ['7 end', undefined],
    ['8 end', 'has a wrong number.'],
    ['7 and', 'is wrong.'],
  ])('is compared up to its end in %j', (last, ending) => {
    const { symptom } = textMark(row('7 end'), row(last).replaceAll(' ă', '\u3000 ă'), 'tokens');
    expect(symptom).toBe(ending && `A line like "ș ${'# ă '.repeat(7)}#" ${ending}`);
  });

  it('counts as one number if it holds only numbers', () => {
    const numbers = (last: number) => `${'-1.5e-3, 20 '.repeat(80_000)} total ${last}\n`;
    expect(textMark(numbers(1), numbers(2), 'exact').symptom).toBe(
      'A line like "# total #" has a wrong number.',
    );
  });
});

describe('UTF-16', () => {
  const little = (text: string) => Buffer.from(text, 'utf16le');

  it.each([little('\ufeff42\n'), little('\ufeff42\n').swap16()])(
    'is named as the fault of an output, and read as text in an expected file (%#)',
    (bytes) => {
      expect(textMark('42\n', bytes, 'tokens').reason).toBe('The output is in UTF-16; write it in UTF-8.');
      expect(textMark(bytes, '42\n', 'tokens').verdict).toBe('passed');
      expect(textMark(bytes, '42.0', 'json').verdict).toBe('passed');
      expect(textMark(bytes, '43\n', 'tokens').mismatch?.actual).toBe('43');
      expect(textMark(bytes, '42\n', 'exact').reason).toContain('The expected file is in UTF-16');
      expect(textMark(bytes, bytes, 'exact').verdict).toBe('passed');
    },
  );
});

describe('JSON', () => {
  it.each([
    ['{"a":1,"b":[true,null]}', '\ufeff{ "b": [true, null],\r\n"a": 1 }'],
    ['[100, 0, 0.5, 12345678901234567890]', '[1.0E2, -0.0, 5e-1, 1234567890123456789e1]'],
    ['"é/"', '"\\u00e9\\/"'],
  ])('takes %s and %j for the same', (expected, output) => {
    expect(textMark(expected, output, 'json').verdict).toBe('passed');
  });

  it.each([
    ['{"a":[1,{"b":2}]}', '{"a":[1,{"b":3}]}', '$.a[1].b: expected 2, but found 3.'],
    ['9007199254740993', '9007199254740992', '$: expected 9007199254740993, but found 9007199254740992.'],
    ['[1,2]', '[2,1]', '$[0]: expected 1, but found 2.'],
    ['[1]', '[1,null]', '$[1]: an element, null, is not expected.'],
    ['[1,{}]', '[1]', '$[1]: an element is missing.'],
    ['{"a b":1}', '{"a b":"1"}', '$["a b"]: expected 1, but found "1".'],
    ['{}', '{"__proto__":1}', '$.__proto__: expected nothing, but found 1.'],
    ['{}', '[]', '$: expected an object, but found an array of 0 elements.'],
    ['1', '{"isLosslessNumber":true,"value":"1"}', '$: expected 1, but found an object.'],
    ['"a b"', '"a\u00a0b"', '$: expected "a b", but found "a<U+00A0>b".'],
  ])('tells where %s and %s differ', (expected, output, where) => {
    expect(textMark(expected, output, 'json')).toMatchObject({
      verdict: 'wrong',
      reason: `The first difference is at ${where}`,
    });
  });

  it.each([
    ['[1,\n NaN]', 'at line 2, column 2: not valid JSON'],
    ['[1] done', 'at line 1, column 5: not valid JSON'],
    ['{"a":1,"a":2}', 'Duplicate key'],
    ['['.repeat(100_000), 'nested too deeply'],
  ])('finds an output that is no JSON wrong, and says why (%#)', (output, reason) => {
    const mark = textMark('[1]', output, 'json');
    expect(mark.verdict).toBe('wrong');
    expect(mark.reason).toContain(reason);
  });

  it.each([
    ['0.5', '0.501', 'passed'],
    ['"23.625 RON"', '"23.62500001 RON"', 'passed'],
    ['"from -0.0 to 1.0E7."', '"from 0 to 10000000.01."', 'passed'],
    ['"23.625 RON"', '"24.625 RON"', 'wrong'],
    ['"23.625 RON"', '"23.625 EUR"', 'wrong'],
    ['"23.625 RON"', '"23.625 RON 1"', 'wrong'],
    ['"card 10000"', '"card 10001"', 'wrong'],
    ['"5 RON"', '"5.0 RON"', 'wrong'],
    ['"12.05.2020"', '"12.06.2020"', 'wrong'],
    ['{"1.5":1}', '{"1.501":1}', 'wrong'],
  ])('under a tolerance, finds %s against %s %s', (expected, output, verdict) => {
    expect(textMark(expected, output, 'json', 0.01).verdict).toBe(verdict);
  });

  it('compares strings letter by letter where there is no tolerance', () => {
    expect(textMark('"0.5"', '"0.50"', 'json').verdict).toBe('wrong');
  });
});
