import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shellWord } from './shell-word.ts';

describe('shellWord', () => {
  it('gives the shell back any text as one word', () => {
    const special = fc.string({ unit: fc.constantFrom(...Array.from('\'"$`\\ \n;&|*~#(){}!a=é')) });
    const texts = fc.sample(special, 200);
    const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${texts.map(shellWord).join(' ')}`]);
    expect(printed.toString().split('\0').slice(0, -1)).toEqual(texts);
  });
});
