import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sim, workspace } from '../testing/command.ts';

const SUITE = { 'in/one.in': '1 2\n', 'res/one.out': '3\n', 'in/two.in': '20 22\n', 'res/two.out': '42\n' };
const ADD = 'read a b; echo $((a + b))';
const script = (sum: string) =>
  `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(${sum});`;
const NODE = ['--language', 'node', '--args', ''];

describe('sim check with a program', () => {
  it('runs a bare command where it is typed, and exits 1 with what differs', () => {
    const place = workspace({ ...SUITE, 'add.sh': ADD, 'work/notes': '' });
    const args = ['check', '../in', '../res', '--run'];
    expect(sim([...args, 'sh ../add.sh'], { cwd: place.path('work') })).toEqual({
      status: 0,
      stdout: '2 passed, 0 failed\n',
      stderr: '',
    });
    expect(place.sim('check', 'in', 'res', '--run', 'echo 3; echo hi >&2', '--junit', 'r.xml')).toMatchObject(
      {
        status: 1,
        stdout:
          'FAIL two (- res/two.out, + yours): The first difference is on line 1.\n- 1 | 42\n+ 1 | 3\nThe program also printed:\n  hi\n\n1 passed, 1 failed\n',
      },
    );
    expect(place.read('r.xml')).toContain('tests="2" failures="1"');
  });

  it('builds and lays inputs in a copy, and fails every case if the build does', () => {
    const place = workspace({ ...SUITE, 'add.txt': ADD });
    const args = ['check', 'in', 'res', '--input-dir', 'in', '--run', 'sh add.sh < in/{name}', '--build'];
    expect(place.sim(...args, 'mv add.txt add.sh').stdout).toBe('2 passed, 0 failed\n');
    expect([readdirSync(place.folder).sort(), readdirSync(place.path('in')).length]).toEqual([
      ['add.txt', 'in', 'res'],
      2,
    ]);
    expect(place.sim(...args, 'echo oops; false')).toMatchObject({
      status: 1,
      stdout: 'The build ended with status 1.\noops\n\n0 passed, 2 failed\n',
    });
  });

  it("reads a course file that names what a student does not have, and takes no classmate's program", () => {
    const place = workspace({
      ...SUITE,
      'main.js': script('3'),
      'class/ana/main.js': script('a + b'),
      'course.yaml': `{ class: class, roster: gone.csv, weights: gone.csv, reference: gone, hidden: 'secret/*', rules: gone.csv,
        inputs: in, expected: res, out: graded, language: node, args: '' }`,
    });
    expect(place.sim('check', '--course', 'course.yaml').stdout).toMatch(
      /^FAIL two .*1 passed, 1 failed\n$/s,
    );
    expect(place.sim('check', '--course', 'course.yaml', 'in/one.in').status).toBe(0);
    expect(place.sim('check', '--course', 'course.yaml', '--run', ADD).status).toBe(0);
  });

  it.each([[[]], [['--update']]])('names the option that a program with no output may need: %j', (more) => {
    const check = (source: string) => {
      const place = workspace({ ...SUITE, 'main.js': source });
      const { stdout, stderr } = place.sim('check', 'in', 'res', '--language', 'node', ...more);
      return stdout + stderr;
    };
    const opened = check("require('fs').readFileSync(require('path').join('input', process.argv[2]));");
    expect(opened).toContain("open 'input/.../in/one.in'");
    expect(opened).toContain('need --input-dir');
    expect(check('console.log(3);')).toContain("need --args ''");
    expect(check("require('fs').writeFileSync(process.argv[3], '3');")).not.toContain('need');
  });

  it('takes the best of several programs as grading does, but updates from none of them', () => {
    const place = workspace({ ...SUITE, 'main.js': script('3'), 'new/main.js': script('a + b') });
    const { status, stderr } = place.sim('check', 'in', 'res', ...NODE);
    expect([status, stderr]).toEqual([0, expect.stringContaining('The one in new/main.js')]);
    expect(place.sim('check', 'in', 'res', ...NODE, '--update').stderr).toContain('holds several programs');
  });

  it('names a library that is not there, and the option that adds it', () => {
    const place = workspace({ ...SUITE, 'main.js': "require('no-such-sums');" });
    const { stdout, stderr } = place.sim('check', 'in', 'res', ...NODE);
    expect(stdout).toContain('It needs no-such-sums, which');
    expect(stderr).toContain("Give the course's libraries with --include.");
  });

  it("tells a checker's crash from a wrong output", () => {
    const args = ['check', 'in', 'res', '--run', ADD, '--checker'];
    expect(workspace(SUITE).sim(...args, 'exit 1').status).toBe(1);
    expect(workspace(SUITE).sim(...args, 'exit 9')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('the checker ended with status 9') as string,
    });
  });

  it.each([
    [['in', 'res', '--run', ADD, '--set', 'knight.hp=1'], '--set has no effect on a program of your own'],
    [['in', 'res', '--timeout', '1'], '--timeout needs --run or --language'],
    [['in', 'res', '--run', ADD, '--main', 'A'], '--main needs --language'],
    [['in', 'res', '--run', ADD, '--junit', 'res/one.out'], 'would overwrite an input'],
    [['in', '--run', ADD], 'name the inputs and their expected files'],
  ])('exits 2 for %j', (args, message) => {
    const { status, stderr } = workspace(SUITE).sim('check', ...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe('sim check --update with a program', () => {
  const INPUTS = { 'input/a.json': '[1]', 'input/b.json': '[2]', 'input/c.json': '[3]' };
  const UPDATE = [
    'check',
    'input',
    'ref',
    '--expected-names',
    'ref_*',
    '--compare',
    'json',
    '--update',
    '--run',
  ];

  it('makes the folder, and later rewrites only the files that its judge does not accept', () => {
    const place = workspace(INPUTS);
    expect(place.sim(...UPDATE, 'cat').stdout).toContain('0 passed, 3 updated');
    place.write('ref/ref_a.json', '[ 1 ]');
    place.write('ref/ref_b.json', '[');
    expect(place.sim(...UPDATE, 'cat').stdout).toBe('updated ref/ref_b.json\n2 passed, 1 updated\n');
    expect(['a', 'b', 'c'].map((name) => place.read(`ref/ref_${name}.json`))).toEqual([
      '[ 1 ]',
      '[2]',
      '[3]',
    ]);
  });

  it.each([
    ['grep -v 2', 'input/b.json: gives no output, so no file was written. The program ended with status 1.'],
    ['sed s/2/,/', 'the output for input/b.json:1:2: '],
  ])('writes nothing if one case fails under %s', (command, message) => {
    const place = workspace(INPUTS);
    const { status, stderr } = place.sim(...UPDATE, command);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(existsSync(place.path('ref'))).toBe(false);
  });

  it('does not empty a whole suite', () => {
    const place = workspace(SUITE);
    expect(place.sim('check', 'in', 'res', '--update', '--run', 'true').stderr).toContain(
      'every output is empty',
    );
    expect(place.read('res/one.out')).toBe('3\n');
  });
});
