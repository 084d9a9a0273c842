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

it("calls a student's functions from the teacher's main", (test) => {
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

it('tries at most 8 programs, and says so', (test) => {
  needs(test, 'python3');
  const files = Array.from({ length: 9 }, (_, at) => [`v${at}/main.py`, `print(${at})`] as const);
  const room = classOf({ ana: Object.fromEntries(files) });
  const { stdout } = room.grade('--language', 'python', '--args', '');
  expect(stdout).toMatch(/There are 9 Python programs\. Only 8 are tried[^]*v3\/main\.py was graded/);
});
