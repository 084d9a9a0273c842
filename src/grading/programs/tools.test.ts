import { expect, it } from 'vitest';
import { firstToolOf, toolsOf } from './tools.ts';

it.each([
  ['make -s && ./game {input}', ['make'], 'make'],
  ['cd src && LANG=C timeout 5s java Main', ['java'], undefined],
  ['python3 main.py || python main.py', ['python3', 'python'], undefined],
  ["'/opt/my jdk/java' -cp 'a;b' $(find . -name x)", ['/opt/my jdk/java', 'find'], undefined],
  ['"$CC" main.c', [], undefined],
])('tells the tools of `%s`, and the one that it cannot do without', (command, tools, first) => {
  expect([toolsOf(command), firstToolOf(command)]).toEqual([tools, first]);
});
