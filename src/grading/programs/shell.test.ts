import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fillIn, mentions, shellWord } from './shell.ts';

describe('shellWord', () => {
  it('gives the shell back any text as one word', () => {
    const special = fc.string({ unit: fc.constantFrom(...Array.from('\'"$`\\ \n;&|*~#(){}!a=é')) });
    const texts = fc.sample(special, 200);
    const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${texts.map(shellWord).join(' ')}`]);
    expect(printed.toString().split('\0').slice(0, -1)).toEqual(texts);
  });
});

describe('fillIn', () => {
  const paths = { input: "/a b/it's {output}.in", output: '/out.txt' };

  it.each(['{input}', '"{input}"', "'{input}'"])(
    'quotes %s once, and leaves what the path holds alone',
    (form) => {
      expect(fillIn(`game ${form} {output}`, paths)).toBe(
        String.raw`game '/a b/it'\''s {output}.in' /out.txt`,
      );
    },
  );

  it("leaves the shell's own variables alone", () => {
    expect(fillIn('echo "${input}"', paths)).toBe('echo "${input}"');
    expect(mentions('echo ${input} {output}', 'input')).toBe(false);
    expect(mentions('echo ${input} {output}', 'output')).toBe(true);
  });
});
