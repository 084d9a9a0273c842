import { expect, it } from 'vitest';
import { classOf } from '../marking/testing.ts';
import { needs } from '../programs/testing.ts';

const C_MAIN = `#include <stdio.h>
#include "sum.h"
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", sum(a, b)); }`;
const inC = (ending: string) => ({
  [`hw/src/main.${ending}`]: C_MAIN,
  [`hw/src/sum.${ending}`]: 'int sum(int a, int b) { return a + b; }',
  'hw/include/sum.h': 'int sum(int a, int b);',
  [`hw/src/draft.${ending}`]: 'oops',
  [`hw/tests/all.${ending}`]: 'int main(void) { return 1; }',
});

it.for([
  ['c', 'gcc', inC('c')],
  ['cpp', 'g++', inC('cpp')],
  [
    'python',
    'python3',
    {
      'hw/-solve.py': 'from sums import add\nprint(add(*map(int, input().split())))',
      'hw/sums.py': 'def add(a, b): return a + b',
      'hw/venv/lib/main.py': '',
    },
  ],
  [
    'node',
    'node',
    {
      'hw/index.js': "console.log(require('./sums')(...require('fs').readFileSync(0, 'utf8').split(' ')))",
      'hw/sums/index.js': 'module.exports = (a, b) => +a + +b',
      'hw/node_modules/x/index.js': '',
    },
  ],
] as const)(
  'finds, builds and runs a program in %s, on stdin and stdout',
  ([language, tool, files], test) => {
    needs(test, tool);
    const room = classOf({ ana: files });
    const { stdout } = room.grade('--language', language, '--args', '');
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
    expect(stdout).toContain('program starts in hw/');
  },
);

it("calls a student's functions from the teacher's main", { tags: ['slow'] }, (test) => {
  needs(test, 'gcc');
  const room = classOf(
    {
      ana: { 'hw/sum.c': 'int sum(int a, int b) { return a + b; }' },
      bo: { 'sum.c': 'int sum(int a) { oops }' },
    },
    { 'given/driver.c': C_MAIN, 'given/sum.h': 'int sum(int a, int b);' },
  );
  room.grade('--language', 'c', '--args', '', '--include', 'given');
  expect(room.failing()).toEqual([['bo', 'build-failed build-failed']]);
  expect(room.feedback('bo')).toMatch(/sum\.c:1:\d+: error/);
});

const PYTHON_ADD = 'def add(a, b): return a + b';
const pythonMain = (head: string) => `${head}\nprint(add(*map(int, input().split())))`;

it("calls a student's Python module from the teacher's main", { tags: ['slow'] }, (test) => {
  needs(test, 'python3');
  const room = classOf(
    { ana: { 'hw/sums.py': PYTHON_ADD } },
    { 'driver.py': pythonMain('from sums import add') },
  );
  room.grade('--language', 'python', '--args', '', '--include', 'driver.py');
  expect(room.verdicts()).toEqual({ ana: 'passed passed' });
});

it('runs a Python program that lies in a package', { tags: ['slow'] }, (test) => {
  needs(test, 'python3');
  const room = classOf({
    absolute: {
      'hw/game/cli/main.py': pythonMain('from game.sums import add'),
      'hw/game/sums.py': PYTHON_ADD,
    },
    indirect: {
      'game/main.py': pythonMain('from ops import add'),
      'game/ops.py': 'from game.sums import add',
      'game/sums.py': PYTHON_ADD,
    },
    namesake: { 'game/main.py': pythonMain('from game import add'), 'game/game.py': PYTHON_ADD },
    relative: { 'game/__main__.py': pythonMain('from .sums import add'), 'game/sums.py': PYTHON_ADD },
    top: { 'main.py': pythonMain('from .sums import add'), 'sums.py': PYTHON_ADD },
    twoDots: { 'cli/main.py': pythonMain('from ..sums import add'), 'sums.py': PYTHON_ADD },
    twofold: {
      'hw/src/main.py': pythonMain('import src.sums\nfrom sums import add'),
      'hw/src/sums.py': PYTHON_ADD,
    },
  });
  room.grade('--language', 'python', '--args', '');
  expect(Object.values(room.verdicts())).toEqual(Array(7).fill('passed passed'));
});

it(
  'starts in a script that only its tests, its own name or a circle of imports leads to',
  { tags: ['slow'] },
  (test) => {
    needs(test, 'python3');
    const room = classOf({
      ana: { 'solve.py': pythonMain(PYTHON_ADD), 'test_solve.py': 'import solve\nprint("ok")' },
      bo: { 'add.py': pythonMain('from operator import add') },
      cy: { 'game.py': pythonMain('from a import add'), 'a.py': `${PYTHON_ADD}\nif False:\n  import game` },
    });
    room.grade('--language', 'python', '--args', '');
    expect(Object.values(room.verdicts())).toEqual(Array(3).fill('passed passed'));
  },
);

it(
  "links the nearest of two copies of a C file, and names no file of gcc's own",
  { tags: ['slow'] },
  (test) => {
    needs(test, 'gcc');
    const room = classOf({
      ana: { ...inC('c'), 'hw/backup/sum.c': 'int sum(int a, int b) { return 0; }' },
      bo: { 'main.c': C_MAIN, 'sum.h': 'int sum(int a, int b);' },
    });
    room.grade('--language', 'c', '--args', '');
    expect(room.verdicts()).toEqual({ ana: 'passed passed', bo: 'build-failed build-failed' });
    expect(room.feedback('bo')).toContain(' cc.o: in function');
  },
);

it(
  'builds C as an editor on Windows would, and keeps the status that a program chooses',
  { tags: ['slow'] },
  (test) => {
    needs(test, 'gcc');
    const sum = { 'lib/sum.c': 'int sum(int a, int b) { return a + b; }', 'lib/sum.h': 'int sum(int, int);' };
    const voidMain = C_MAIN.replace('int main', 'void main');
    const room = classOf({
      capitals: { ...sum, 'main.c': C_MAIN.replace('sum.h', 'Sum.H') },
      exits: { ...sum, 'main.c': `#include <stdlib.h>\n${voidMain.replace(/}$/, 'exit(1); }')}` },
      slash: { ...sum, 'main.c': C_MAIN.replace('sum.h', 'lib\\sum.h') },
      void: { ...sum, 'main.c': voidMain },
    });
    room.grade('--language', 'c', '--args', '');
    expect(room.failing()).toEqual([['exits', 'crashed crashed']]);
    expect(room.feedback('capitals')).toContain('#include "Sum.H" is taken for lib/sum.h.');
  },
);

it('builds a program in C++20', { tags: ['slow'] }, (test) => {
  needs(test, 'g++');
  const header = 'template <class T> concept Any = true; int sum(Any auto a, int b) { return a + b; }';
  const room = classOf({ ana: { 'main.cpp': C_MAIN, 'sum.h': header } });
  room.grade('--language', 'cpp', '--args', '');
  expect(room.verdicts()).toEqual({ ana: 'passed passed' });
});

it('names --args where no program leaves an output file', () => {
  const room = classOf({ ana: { 'main.js': 'console.log(3)' } });
  expect(room.grade('--language', 'node').stderr).toContain("stdin and stdout need --args ''.");
});

it('tries at most 8 programs, and says so', { tags: ['slow'] }, (test) => {
  needs(test, 'python3');
  const files = Array.from({ length: 9 }, (_, at) => [`v${at}/main.py`, `print(${at})`] as const);
  const room = classOf({ ana: Object.fromEntries(files) });
  const { stdout } = room.grade('--language', 'python', '--args', '');
  expect(stdout).toMatch(/There are 9 Python programs\. Only 8 are tried[^]*v3\/main\.py was graded/);
});
