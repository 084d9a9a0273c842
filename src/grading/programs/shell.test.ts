import { describe, expect, it } from 'vitest';
import { fillIn, mentions } from './shell.ts';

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
