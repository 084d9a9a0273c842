import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { firstDifference, LINE_COMPARISONS, normalise } from './compare.ts';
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
    expect(
      LINE_COMPARISONS.filter((comparison) => !firstDifference('K 1 250\n', actual, comparison)),
    ).toEqual(accepting);
  });

  it.each(LINE_COMPARISONS)(
    'finds no difference under %s just where the normal forms are equal',
    (comparison) => {
      const text = fc.string({
        unit: fc.constantFrom(...Array.from('aș騎 \t\r\n\u00a0\u2003\u200b\u3000\ufeff')),
        maxLength: 4,
      });
      fc.assert(
        fc.property(text, text, (one, other) => {
          expect(!firstDifference(one, other, comparison)).toBe(
            normalise(one, comparison) === normalise(other, comparison),
          );
        }),
      );
    },
  );
});

describe('a tolerance', () => {
  it.each([
    ['0.5', '0.50001', 1e-5, true],
    ['0.5', '0.50002', 1e-5, false],
    ['2000000.0', '2000019', 1e-5, true],
    ['2000000.0', '2000021', 1e-5, false],
    ['1', '1.1', 0.1, true],
    ['0', '-1e-9', 1e-5, true],
    ['mean 0.5 ok', 'mean  +.5 ok', 0, true],
    ['mean 0.5 ok', 'mean 0.5 OK', 1, false],
    ['0.5', '0.5 0.5', 1, false],
    ['0.5 0.5', '0.5', 1, false],
    ['9007199254740993', '9007199254740992', 0, false],
    ['1e999', '2e999', 1e-5, false],
    ['NaN', 'NaN', 1, true],
    ['NaN', '0', 1, false],
  ])('given %j, takes %j within %d: %s', (expected, actual, tolerance, passes) => {
    expect(!firstDifference(expected, actual, 'tokens', tolerance)).toBe(passes);
  });

  it.each(['NaN', 'nan', '-nan', 'Infinity', 'inf', '1e999', '0x1', '.', '-', 'e1', '1,0', '1f'])(
    'never takes %s for a number',
    (word) => {
      expect(firstDifference('1', word, 'tokens', 1e6)).toBeDefined();
    },
  );

  it('keeps the lines that it passes out of the diff', () => {
    expect(formatDiff('1.0\n2.0\n', '1.001\n3\n', 'tokens', 0.01)).toBe('  1 | 1.0\n- 2 | 2.0\n+ 2 | 3\n');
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
