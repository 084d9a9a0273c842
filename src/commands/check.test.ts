import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ROOT, sim, workspace } from '../testing/command.ts';

const INPUT = '1 1\nL\n1\nK 0 0\n0\n';
const OUTPUT = 'K 0 0 900 0 0\n\n';

describe('sim check', () => {
  it("passes the project's own fixtures byte for byte", () => {
    const { status, stdout } = sim(['check', 'fixtures', 'expected', '--compare', 'exact'], { cwd: ROOT });
    expect(stdout).toMatch(/^\d+ passed, 0 failed\n$/);
    expect(status).toBe(0);
  });

  it('pairs every kind of input with every kind of expected file, and passes over side files', () => {
    const place = workspace({
      ...{
        'in/a.in': INPUT,
        'in/b.txt': INPUT,
        'in/deep/c.in': INPUT,
        'in/d.in': INPUT,
        'in/_e.txt': '',
        'in/.f.in': '',
      },
      ...{
        'in/g/platform': 'L',
        'in/g/players.csv': 'class,row,col\nK,0,0',
        'in/g/moves.txt': '_',
        'in/notes.md': '',
      },
      ...Object.fromEntries(
        ['a.in.res', 'b.res', 'deep/c.ref', 'd.txt', 'g.out'].map((name) => [`res/${name}`, OUTPUT]),
      ),
    });
    expect(place.sim('check', 'in', 'res')).toEqual({
      status: 0,
      stdout: '5 passed, 0 failed\n',
      stderr: '',
    });
    expect(place.sim('check', 'in/a.in', 'res').stdout).toBe('1 passed, 0 failed\n');
    expect(place.sim('check', 'in/g', 'res/b.res').stdout).toBe('1 passed, 0 failed\n');
  });

  it('exits 1 with a diff and a JUnit report', () => {
    const place = workspace({ 'in/a.in': INPUT, 'res/a.out': 'K 0 0 901 0 0\r\n' });
    expect(place.sim('check', 'in', 'res', '--junit', 'r.xml')).toEqual({
      status: 1,
      stdout: 'FAIL a (- res/a.out, + sim)\n- 1 | K 0 0 901 0 0\n+ 1 | K 0 0 900 0 0\n\n0 passed, 1 failed\n',
      stderr: '',
    });
    expect(place.read('r.xml')).toContain('tests="1" failures="1"');
    expect(place.sim('check', 'in', 'res', '--set', 'knight.hp=901').status).toBe(0);
    expect(place.sim('check', 'in', 'res', '--set', 'knight.hp=901', '--compare', 'exact').status).toBe(1);
  });

  it('updates old files in place, and writes new ones as .out', () => {
    const place = workspace({ 'in/a.in': INPUT, 'in/deep/b.in': INPUT, 'res/a.in.res': 'old' });
    expect(place.sim('check', 'in', 'res', '--update').stdout).toContain('0 passed, 2 updated');
    expect([place.read('res/a.in.res'), place.read('res/deep/b.out')]).toEqual([OUTPUT, OUTPUT]);
  });

  it('takes other names and a tolerance, and warns of an expected file with no input', () => {
    const place = workspace({ 'in/input_1': INPUT, 'res/ref_1': 'K 0 0 901 0 0', 'res/ref_2': OUTPUT });
    const args = ['check', 'in', 'res', '--input-names', 'input_*', '--expected-names', 'ref_*'];
    const { stdout, stderr } = place.sim(...args, '--tolerance', '0.01');
    expect(stdout).toBe('1 passed, 0 failed\n');
    expect(stderr).toContain('no input pairs with res/ref_2');
    expect(place.sim(...args, '--tolerance', '0.001').status).toBe(1);
  });

  it('updates nothing when an input is bad', () => {
    const place = workspace({ 'in/a.in': INPUT, 'in/b.in': '1' });
    expect(place.sim('check', 'in', 'res', '--update').stderr).toMatch(/^in\/b.in:1:1: /);
    expect(existsSync(place.path('res'))).toBe(false);
  });

  it.each([
    [{ 'in/notes.md': '' }, [], 'in: holds no inputs'],
    [
      { 'in/a.in': INPUT },
      [],
      'in/a.in: has no expected file; looked for a.in.res, a.res, a.ref, a.out, a.txt, a.ans, a.ok, a.in.ref, a.in.out or a.in in res',
    ],
    [
      { 'in/a.in': INPUT, 'res/a.res': '', 'res/a.out': '' },
      [],
      'in/a.in: pairs with both res/a.res and res/a.out',
    ],
    [{ 'in/a.in': INPUT, 'in/a.txt': INPUT }, [], 'in/a.txt: has the same case name as in/a.in'],
    [
      { 'in/a.in': INPUT, 'res/a.out': Buffer.from(`\ufeff${OUTPUT}`, 'utf16le') },
      ['--compare', 'exact'],
      'is in UTF-16',
    ],
    [{ 'in/a.in': INPUT }, ['--compare', 'exact', '--tolerance', '1'], 'cannot go with --compare exact'],
    [{ 'in/a.in': INPUT }, ['--compare', 'json'], '--compare json needs --run or --language'],
    [{ 'in/a.in': INPUT, 'res/a.out': '' }, ['--junit', 'res/a.out'], 'would overwrite an input'],
  ])('exits 2 for %j %j', (files, flags, message) => {
    const { status, stderr } = workspace(files).sim('check', 'in', 'res', ...flags);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});

it.each([
  ['check', 'in', 'res', '--update'],
  ['cases', 'coverage', 'in'],
])('names the input that fails during play: sim %s', (...args) => {
  const place = workspace({
    'in/calm.in': INPUT,
    'in/kill.in': '1 1\nL\n2\nW 0 0\nR 0 0\n2\n__\n__\n0\n1 XPAngel,0,0\n',
  });
  const steep = ['xp.per_level=1', 'xp.first_level=1', 'xp.kill=1000000'];
  const { status, stderr } = place.sim(...args, ...steep.flatMap((setting) => ['--set', setting]));
  expect(status).toBe(2);
  expect(stderr).toMatch(/^in\/kill.in: hero 1 would rise past the limit/);
});
