import { readdirSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { classOf, javaMain } from '../marking/testing.ts';
import { needs } from '../programs/testing.ts';

const PYTHON = 'print(sum(map(int, input().split())))';
const NODE = "console.log(eval(require('fs').readFileSync(0, 'utf8').replace(' ', '+')))";
const C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }';

function grade(files: Record<string, string>, ...options: string[]) {
  const room = classOf({ ana: files });
  room.grade(...options, '--keep-sources');
  const kept = readdirSync(room.path('out/sources/ana'), { recursive: true, encoding: 'utf8' }).filter(
    (path) => statSync(room.path(`out/sources/ana/${path}`)).isFile(),
  );
  return { verdicts: room.verdicts().ana, kept: kept.sort() };
}

it.for([
  [
    'python',
    'python3',
    {
      'main.py': '# See test_main.\nimport test_a',
      'test_a.py': 'from tests import b',
      'tests/b.py': PYTHON,
    },
    { 'test_main.py': 'import main', 'tests/c.py': '', 'venv/lib/b.py': '' },
  ],
  ['python', 'python3', { 'main.py': "import sys; sys.path.append('.x'); import a", '.x/a.py': PYTHON }, {}],
  [
    'node',
    'node',
    {
      'main.js': "require('a'); require('b')",
      'node_modules/a/index.js': "require('../../c.txt')",
      'c.txt': NODE,
    },
    { 'node_modules/b/package.json': '{}', 'node_modules/b/index.js': '', 'main.test.js': '', 'd.txt': '' },
  ],
  ['node', 'node', { 'main.js': 'require (`./sum`)', sum: NODE }, {}],
  [
    'node',
    'node',
    {
      'main.js': "for (const one of require('fs').readdirSync('jobs')) require(`./jobs/${one}`)",
      'jobs/test.js': NODE,
    },
    {},
  ],
  [
    'c',
    'gcc',
    { 'main.c': C.replace('<stdio.h>', '"a.inc"'), 'a.inc': '#include <stdio.h>', 'test_b.c': 'int linked;' },
    { 'tests/all.c': C, 'tests/all.h': '' },
  ],
  [
    'java',
    'javac',
    {
      'Main.java': javaMain('Main', 'TestSums.of(a, b) /* MainTest */'),
      'tests/TestSums.java': 'class TestSums { static int of(int a, int b) { return a + b; } }',
    },
    { 'MainTest.java': 'class MainTest {}', 'checker/TestSums.java': 'package checker; class TestSums {}' },
  ],
] as const)(
  'keeps each source that a program in %s uses, and no other: %#',
  ([language, tool, used, unused], test) => {
    needs(test, tool);
    const args = language === 'java' ? [] : ['--args', ''];
    expect(grade({ ...used, ...unused }, '--language', language, ...args)).toEqual({
      verdicts: 'passed passed',
      kept: Object.keys(used).sort(),
    });
  },
);

it('lets a program use no source that is not kept', (test) => {
  needs(test, 'python3');
  const files = { 'main.py': "__import__('te' + 'st_a')", 'test_a.py': PYTHON };
  expect(grade(files, '--language', 'python', '--args', '')).toEqual({
    verdicts: 'crashed crashed',
    kept: ['main.py'],
  });
});

it("keeps a hidden source that another names, under the teacher's own command", () => {
  const files = { 'main.sh': '. .lib/add.sh', '.lib/add.sh': 'read a b; echo $((a + b))', '.git/add.sh': '' };
  expect(grade(files, '--run', 'sh main.sh')).toEqual({
    verdicts: 'passed passed',
    kept: ['.lib/add.sh', 'main.sh'],
  });
});

it.for([
  ['python', 'python3', { 'MAIN.PY': 'import sums', 'sums.Py': PYTHON }, ['MAIN.py', 'sums.py']],
  ['c', 'gcc', { 'MAIN.C': `#include "SUM.H"\n${C}`, 'SUM.H': 'int class;' }, ['MAIN.c', 'SUM.h']],
] as const)('reads extensions in capitals in %s', ([language, tool, files, kept], test) => {
  needs(test, tool);
  expect(grade(files, '--language', language, '--args', '')).toEqual({ verdicts: 'passed passed', kept });
});
