import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readTree, workspace } from '../../testing/command.ts';
import { ADDER, classroom } from '../testing.ts';
import { SideFiles } from './cases.ts';

describe('side files', () => {
  const SIDE_FILES = ['_answers/a.out', '_deck.csv', '_deck.csv2', '_maps/cove.txt', '_maps/é.txt'];

  it.each([
    ['a.in', '1 2\n__\n', '', []],
    ['a.in', 'load _deck.csv2 my_answers', '', ['_deck.csv2']],
    ['a.in', 'load _maps/', '', ['_maps/cove.txt', '_maps/é.txt']],
    ['a.in', '', 'run "$(dirname {input})/_deck.csv"', ['_deck.csv']],
    ['a.yaml', '# See _answers\nmap: ./_maps/cove.txt', '', ['_maps/cove.txt']],
    ['a.json', '{"maps": ["_maps\\/\\u00e9.txt"]}', '', ['_maps/é.txt']],
  ])('of %s, which holds %j, are those that it or the command %j names', (name, text, command, named) => {
    const place = workspace({ [name]: text, ...Object.fromEntries(SIDE_FILES.map((file) => [file, ''])) });
    const files = new SideFiles(command).withInput(place.path(name));
    expect(files.map(([path]) => path)).toEqual([name, ...named].map((file) => place.path(file)));
  });

  it("in a case's .files folder are in the program's folder on that case", () => {
    const room = classroom(
      { ana: 'cat a/b.txt > "$2"; rm -rf a' },
      { 'in/one.files/a/b.txt': 'side', 'res/one.out': 'side', 'res/two.out': '' },
    );
    room.grade();
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
  });

  it('keep answers from a program, and one that nothing names is warned of', () => {
    const cheat = 'cp "$(dirname "$1")/_answers/one.out" "$2"';
    const room = classroom({ cheat }, { 'in/_answers/one.out': '3\n', 'in/_words.txt': '' });
    expect(room.grade().stderr).toContain('no input names in/_words.txt');
    expect(room.verdicts()).toEqual({ cheat: 'crashed crashed' });
  });
});

describe('sim grade', () => {
  it("grades another course's JSON suite", () => {
    const place = workspace({
      'in/a.json': '{"game": "chess"}',
      'res/a.json': '{"x": 0.5, "y": 1}',
      'good/a.json': '{"y": 1.0, "x": 0.5001}',
      'bad/a.json': '{"y": 2, "x": 0.5}',
    });
    const flags = '--inputs in --expected res --out out --compare json --tolerance 1e-3'.split(' ');
    expect(place.sim('grade', 'good', 'bad', ...flags)).toMatchObject({ status: 0, stderr: '' });
    expect(place.read('out/grades.csv')).toMatch(/bad,0,1.*good,1,1/s);
    expect(place.read('out/feedback/bad/feedback.txt')).toContain('at $.y: expected 1, but found 2.');
  });

  it("names a Kattis package's validator and tolerance until the options give them", () => {
    const place = workspace({
      'p/problem.yaml': '# validator_flags: float_tolerance 1',
      'p/output_validator/check.py': '',
      'p/data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, "1e-6"]',
      'p/data/secret/1.in': '',
      'p/data/secret/1.ans': '1',
      'ann/data/secret/1.out': '1',
    });
    const warnings = (...flags: string[]) =>
      place.sim(...'grade ann --inputs p --expected p --out out'.split(' '), ...flags).stderr;
    expect(warnings()).toMatch(
      /p\/output_validator is not used.*p\/data\/secret\/test_group.yaml sets a tolerance/s,
    );
    expect(warnings('--tolerance', '1e-6')).not.toContain('tolerance');
    expect(warnings('--checker', 'true')).toBe('');
  });

  it("keeps a hidden case out of a student's files, and in the teacher's", () => {
    const files = { 'in/secret/big/three.in': '4000 321\n', 'res/secret/big/three.out': '4321\n' };
    const room = classroom({ ann: 'cat "$1" >&2; echo 0 > "$2"' }, files);
    expect(room.grade('--hidden', 'secret/*').stdout).toContain('on 3 cases (1 hidden)');
    const handed = Object.values(readTree(room.path('out/feedback'))).join();
    expect(handed).toContain('20 22');
    expect(handed).not.toContain('321');
    expect(room.read('out/report.html')).toContain('4000 321');
  });

  it('refuses to hide no case', () => {
    const { status, stderr } = classroom({ ann: ADDER }).grade('--hidden', 'o*', '--hidden', 'secret/*');
    expect(stderr).toContain('--hidden: "secret/*" matches no case');
    expect(status).toBe(2);
  });

  it('refuses an expected file that is no JSON', () => {
    const { status, stderr } = classroom({ ann: ADDER }, { 'res/two.out': '[1,\n]' }).grade(
      '--compare',
      'json',
    );
    expect(stderr).toMatch(/^res\/two.out:2:1: not valid JSON/);
    expect(status).toBe(2);
  });

  describe('with a suite that Windows saved', () => {
    const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const SAVED = {
      'in/one.in': '\ufeff1 2\n',
      'in/two.in': wide('20 22\n').swap16(),
      'res/two.out': wide('42\n'),
    };

    it.each([[[]], [['--checker', 'cmp {expected} {output}']]])(
      'passes a right program under %j',
      (flags) => {
        const room = classroom({ ann: ADDER }, SAVED);
        expect(room.grade(...flags).stderr).not.toContain('UTF');
        expect(room.verdicts()).toEqual({ ann: 'passed passed' });
      },
    );

    it('keeps every byte under --compare exact, and warns', () => {
      const files = { ...SAVED, 'res/one.out': SAVED['in/one.in'], 'res/two.out': SAVED['in/two.in'] };
      const room = classroom({ ann: 'cp "$1" "$2"' }, files);
      expect(room.grade('--compare', 'exact').stderr).toContain('in/two.in is in UTF-16 (like 1 other file)');
      expect(room.verdicts()).toEqual({ ann: 'passed passed' });
    });

    it('refuses an expected file in UTF-16 with no byte-order mark', () => {
      const { status, stderr } = classroom(
        { ann: ADDER },
        { 'res/two.out': wide('42\n').subarray(2) },
      ).grade();
      expect(stderr).toMatch(/^res\/two.out:1:2: .*without a byte-order mark/);
      expect(status).toBe(2);
    });
  });

  it('grades again when the checker is edited, and blames nobody when it breaks', { tags: ['slow'] }, () => {
    const room = classroom({ ann: ADDER, mute: ': > "$2"' });
    const verdictsUnder = (script: string) => {
      writeFileSync(room.path('check.sh'), script);
      room.grade('--checker', 'sh check.sh {output}');
      return room.verdicts();
    };
    expect(verdictsUnder('grep 42 "$1"')).toEqual({ ann: 'wrong passed', mute: 'no-output no-output' });
    expect(verdictsUnder('exit 5').ann).toBe('grader-error grader-error');
  });
});
