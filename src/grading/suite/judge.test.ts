import { describe, expect, it } from 'vitest';
import type { Comparison } from './compare.ts';
import { compareOutput as judge } from './judge.ts';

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
