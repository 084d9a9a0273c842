import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { ADDER, classroom } from '../testing.ts';
import { readWeights, SideFiles } from './cases.ts';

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

const inputs = ['dense', 'fightKK', 'fightkk', '__proto__'].map((name) => ({ name, path: `in/${name}.in` }));
const read = (text: string) => [...readWeights({ name: 'w.csv', text }, inputs)];

describe('readWeights', () => {
  it.each(['case,points\ndense,2.5\n', 'Points;Case\r\n2,5;DENSE\r\n\r\n', 'dense.in,2.5'])(
    'reads %j',
    (text) => {
      expect(read(text)).toEqual([['dense', 2.5]]);
    },
  );

  it.each([
    ['dense,3.333\nfightKK,1.250', [3.333, 1.25]],
    ['dense;3,333\nfightKK;1,250', [3.333, 1.25]],
    ['dense,2.500', [2.5]],
  ])('reads the three decimals of %j', (text, points) => {
    expect(read(text).map(([, value]) => value)).toEqual(points);
  });

  it('takes any name that a case can have', () => {
    expect(read('fightKK,0\n__proto__,3')).toEqual([
      ['fightKK', 0],
      ['__proto__', 3],
    ]);
  });

  it.each([
    ['case,points\n', ['w.csv leaves out "dense" and 3 other cases; a case with no row is worth 1 point']],
    ['dense,1\nfightKK,0\n__proto__,2', ['w.csv leaves out "fightkk"; a case with no row is worth 1 point']],
    ['dense,1\nfightKK,0\nfightkk,1\n__proto__,2', []],
  ])('warns only of cases that are left out: %j', (text, expected) => {
    const warnings: string[] = [];
    readWeights({ name: 'w.csv', text }, inputs, (message) => warnings.push(message));
    expect(warnings).toEqual(expected);
  });

  it.each([
    ['case,points\ndence,1', 'w.csv:2:1: unknown case "dence"; did you mean "dense"?'],
    ['case,points\nFIGHTKK,1', 'w.csv:2:1: unknown case "FIGHTKK"'],
    ['case,points\ndense,1\ndense.in,2', 'w.csv:3:1: "dense" already has points on line 2'],
    ['dense,"1,000"', 'the mark may group thousands or start decimals'],
    ['dense;2,5\nfightKK;1.000', 'the mark may group thousands or start decimals'],
    ['case,points\ndense,-1', 'w.csv:2:7: the points of "dense" must be a number from 0'],
  ])('refuses %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
