import { describe, expect, it } from 'vitest';
import { fillIn, findRequiredTool, listTools, mentions } from './shell.ts';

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

it.each([
  ['make -s && ./game {input}', ['make'], 'make'],
  ['cd src && LANG=C timeout 5s java Main', ['java'], undefined],
  ['python3 main.py || python main.py', ['python3', 'python'], undefined],
  ["'/opt/my jdk/java' -cp 'a;b' $(find . -name x)", ['/opt/my jdk/java', 'find'], undefined],
  ['"$CC" main.c', [], undefined],
])('tells the tools of `%s`, and the one that it cannot do without', (command, tools, first) => {
  expect([listTools(command), findRequiredTool(command)]).toEqual([tools, first]);
});
