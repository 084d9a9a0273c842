import { expect, it } from 'vitest';
import { formatCsv } from './csv.ts';
import { formatJUnit } from './junit.ts';
import { formatTable } from './table.ts';

it('keeps a formula as text in CSV, and a negative number as a number', () => {
  expect(formatCsv({ header: ['a', 'b', 'c'], rows: [['=1+1', -5, null]] })).toBe("a,b,c\n'=1+1,-5,\n");
});

it('keeps markup and control characters from breaking JUnit XML', () => {
  const fault = { kind: 'error', message: '<b>&', detail: '\x1b[31mred\0]]>]]>\ud800' } as const;
  const xml = formatJUnit('suite', [{ name: '"x"', fault }]);
  expect(xml).toContain('name="&quot;x&quot;"');
  expect(xml).toContain('message="&lt;b>&amp;"');
  expect(xml).toContain('<![CDATA[red\ufffd]]]]><![CDATA[>]]]]><![CDATA[>\ufffd]]>');
  expect(xml).not.toContain('<failure');
});

it('gives the root of JUnit XML only the counts that the common schema allows there', () => {
  expect(formatJUnit('suite', [{ name: 'x' }])).toContain('<testsuites tests="1" failures="0" errors="0">');
});

it('aligns a table by the width on screen, with figures flush right', () => {
  const rows = [
    ['騎士', 5, '9.5%'],
    ['Rogue', 120, '10.0%'],
  ];
  expect(formatTable({ header: ['name', 'hp', 'rate'], rows })).toBe(
    'name    hp   rate\n騎士     5   9.5%\nRogue  120  10.0%\n',
  );
});

it('keeps words flush left, though they start with a number', () => {
  expect(formatTable({ header: ['failures'], rows: [['5 wrong'], ['12 wrong, 1 timeout']] })).toBe(
    'failures\n5 wrong\n12 wrong, 1 timeout\n',
  );
});
