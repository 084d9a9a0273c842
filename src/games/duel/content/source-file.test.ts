import { describe, expect, it } from 'vitest';
import { memoryHost } from '../../../testing/host.ts';
import { SourceFile } from './source-file.ts';

function errorAt(text: string, fault: string) {
  const source = new SourceFile({ name: 'f.txt', text }, memoryHost());
  return source.error('wrong', source.text.indexOf(fault)).message;
}

describe('an error in a source', () => {
  it('gives the place, the line and a caret', () => {
    expect(errorAt('one\ntwo three\nfour', 'three')).toBe('f.txt:2:5: wrong\ntwo three\n    ^');
  });

  it.each(['\ufeffa\r\nb ?\r\n', 'a\rb ?\r'])(
    'is the same after any line end or a byte-order mark: %j',
    (text) => {
      expect(errorAt(text, '?')).toBe('f.txt:2:3: wrong\nb ?\n  ^');
    },
  );

  it('counts a tab or an emoji as one column, and puts the caret where the terminal shows the fault', () => {
    expect(errorAt('\t🐉?', '?')).toBe('f.txt:1:3: wrong\n 🐉?\n   ^');
  });

  it('shows only the part of a long line around the fault', () => {
    const [head, line, caret] = errorAt(`${'a'.repeat(5000)}?${'b'.repeat(5000)}`, '?').split('\n');
    expect(head).toBe('f.txt:1:5001: wrong');
    expect(line).toMatch(/^\.\.\.a{70}\?b{69}\.\.\.$/);
    expect(caret!.indexOf('^')).toBe(line!.indexOf('?'));
  });

  it('passes no control character to the terminal', () => {
    expect(errorAt('a\u0007\u001b[31m?', '?')).toMatch(/\na\ufffd\?\n {2}\^$/);
  });
});

it('refuses a file of more than a million characters', () => {
  expect(() => new SourceFile({ name: 'f.txt', text: ' '.repeat(1_000_001) }, memoryHost())).toThrow(
    'f.txt: longer than the limit of 1,000,000 characters',
  );
});

it('gives twenty warnings, and then says that it leaves the rest out', () => {
  const host = memoryHost();
  const source = new SourceFile({ name: 'f.txt', text: 'text' }, host);
  for (let count = 0; count < 50; count++) source.warn('odd', 1);
  expect(host.warnings).toEqual([
    ...Array<string>(20).fill('f.txt:1:2: odd'),
    'f.txt: further warnings are left out',
  ]);
});
