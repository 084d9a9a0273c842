import { describe, expect, it } from 'vitest';
import { COMPARISONS, firstDifference } from './compare.ts';
import { formatDiff } from './diff.ts';

describe('a comparison', () => {
  it.each([
    ['K 1 250\n', ['tokens', 'exact', 'legacy']],
    ['\nK  1\t250 \r\n\r\n', ['tokens', 'legacy']],
    ['K 1 250', ['tokens', 'legacy']],
    ['K 12 50\n', ['legacy']],
    ['K 1\n250\n', []],
    ['k 1 250\n', []],
    ['K 1 250\nK dead\n', []],
    ['', []],
  ])('takes %j for "K 1 250" under %j', (actual, accepting) => {
    expect(COMPARISONS.filter((comparison) => !firstDifference('K 1 250\n', actual, comparison))).toEqual(
      accepting,
    );
  });
});

describe('a diff', () => {
  const lines = (count: number) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join('');

  it('shows each change with three lines around it', () => {
    expect(
      formatDiff(lines(5000), lines(5000).replace('line 7\n', 'seven\n'), 'tokens').split('\n').slice(0, 8),
    ).toEqual([
      '   4 | line 4',
      '   5 | line 5',
      '   6 | line 6',
      '-  7 | line 7',
      '+  7 | seven',
      '   8 | line 8',
      '   9 | line 9',
      '  10 | line 10',
    ]);
  });

  it('stays short when everything differs', () => {
    const diff = formatDiff(lines(50_000), lines(50_000).toUpperCase(), 'tokens').split('\n');
    expect(diff.length).toBeLessThan(45);
    expect(diff).toContain('+ 1 | LINE 1');
  });

  it('spells out what an exact comparison sees and the eye does not', () => {
    expect(formatDiff('a\nb\n', 'a\r\nb', 'exact')).toBe(
      '- 1 | a\n- 2 | b\n+ 1 | a<CR>\n+ 2 | b<no line end>\n',
    );
  });
});
