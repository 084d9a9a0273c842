import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readTree, workspace } from '../../testing/command.ts';
import type { GradeResults } from '../gradebook/results.ts';
import { needs, SANDBOX_IF_POSSIBLE } from '../programs/testing.ts';

/** Adds the numbers that follow their count. */
const summer = (term: string) => `read n; s=0; while read x; do s=$((s + ${term})); done; echo "sum $s"`;
const [RIGHT, IGNORES_SIGNS] = [summer('x'), summer('${x#-}')];
const VALIDATOR = ['--validator', 'sh valid.sh'];

function course(
  files: Record<string, string> = {},
  makeCommand: (folder: string) => string = () => 'sh main.sh',
) {
  const space = workspace({
    'in/long.in': '5\n1\n2\n-7\n4\n5\n',
    'res/long.out': 'sum 5\n',
    'in/longer.in': '6\n1\n2\n3\n4\n5\n-6\n',
    'res/longer.out': 'sum 9\n',
    'in/secret.in': '1\n-913\n',
    'res/secret.out': 'sum -913\n',
    'solution/main.sh': RIGHT,
    'class/ana/main.sh': IGNORES_SIGNS,
    'class/bob/main.sh': RIGHT,
    'valid.sh': 'read n; [ "$n" = "$(grep -c .)" ]',
    ...files,
  });
  const suite = ['--class', 'class', '--inputs', 'in', '--expected', 'res', '--hidden', 'secret'];
  const grade = (out: string, ...more: string[]) =>
    space.sim(
      'grade',
      ...suite,
      '--run',
      makeCommand(space.folder),
      ...SANDBOX_IF_POSSIBLE,
      '--out',
      out,
      ...more,
    );
  return {
    ...space,
    gradeInto: (out: string, ...more: string[]) => grade(out, '--reference', 'solution', ...more),
    grade: (...more: string[]) => grade('out', '--reference', 'solution', ...more),
    findings: () =>
      (JSON.parse(space.read('out/results.json')) as GradeResults).submissions.map(
        ({ findings }) => findings,
      ),
  };
}

describe('sim grade --reference', () => {
  it('gives similar failures one tiny example, and none from a hidden case', () => {
    const room = course();
    expect(room.grade(...VALIDATOR).status).toBe(0);
    expect(room.findings()).toEqual([
      [
        {
          kind: 'difference',
          title: 'A line like "sum #" has a wrong number.',
          example: { input: '1\n-7\n', expected: 'sum -7\n', actual: 'sum 7\n' },
          cases: ['long', 'longer'],
        },
      ],
      [],
    ]);
    expect(JSON.stringify(readTree(room.path('out/feedback')))).not.toContain('913');
  });

  it('shows a text case as it is without a validator, and says why', () => {
    const room = course();
    expect(room.grade().stderr).toContain('cut only with --validator');
    expect(room.findings()[0]![0]!.example.input).toBe(room.read('in/long.in'));
  });

  it.each([
    [
      { 'solution/main.sh': IGNORES_SIGNS },
      [],
      'solution: a reference must pass every case, but this one fails 3 cases, such as "long"',
    ],
    [{}, ['--reference', 'gone'], 'gone: cannot read'],
    [{}, ['--include', 'solution'], 'solution: is a --reference, which no student may see'],
    [{}, ['--validator', 'echo too long; false'], 'long.in: --validator refuses this input:\ntoo long'],
    [{}, ['--validator', 'exit 5'], 'the validator ended with status 5'],
  ])('refuses a bad reference or validator before the class runs (%#)', (files, more, message) => {
    const room = course(files);
    const { status, stderr } = room.grade(...more);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
    expect(existsSync(room.path('out/results.json'))).toBe(false);
  });

  it('leaves a reference out of an included folder that holds it', () => {
    const room = course({
      'kit/right/main.sh': RIGHT,
      'kit/note': '',
      'class/bob/main.sh': '[ -e note ] && sh right/main.sh',
    });
    expect(room.grade('--include', 'kit', '--reference', 'kit/right').stderr).toContain(
      'kit is included without',
    );
    expect(room.read('out/feedback/bob/feedback.txt')).toMatch(/^bob: 0 \/ 3[^]*right\/main.sh/);
  });

  it('hides a reference in a folder that the sandbox shows', (test) => {
    needs(test, 'bwrap');
    const room = course(
      { 'kit/right/main.sh': RIGHT, 'kit/note': '' },
      (folder) => `: ${folder}/kit; sh main.sh`,
    );
    room.write(
      'class/bob/main.sh',
      `[ -e ${room.path('kit/note')} ] && sh ${room.path('kit/right/main.sh')}`,
    );
    room.grade('--reference', 'kit/right');
    expect(room.read('out/feedback/bob/feedback.txt')).toMatch(/^bob: 0 \/ 3[^]*right\/main.sh/);
  });

  it("cuts under a checker, with the reference's output as the expected one", () => {
    const room = course();
    room.grade(
      ...VALIDATOR,
      '--checker',
      'cmp -s {expected} {output} || { echo "not $(cat {expected})"; false; }',
    );
    expect(room.findings()[0]).toMatchObject([
      { title: 'The checker says: not sum #', example: { input: '1\n-7\n' } },
    ]);
  });

  it('keeps the scores when a validator breaks on a cut', () => {
    const room = course({ 'valid.sh': 'read n; [ "$n" = "$(grep -c .)" ] || exit 5' });
    expect(room.grade(...VALIDATOR).stderr).toContain('changes no score');
    expect(room.read('out/feedback/ana/feedback.txt')).toMatch(
      /^ana: 0 \/ 3[^]*The search for mistakes failed/,
    );
  });

  it('grades again when a reference or the validator changes', { tags: ['slow'] }, () => {
    const room = course();
    const isReused = () => room.grade(...VALIDATOR, '--log-level', 'info').stderr.includes('ana: unchanged');
    const history = [isReused(), isReused()];
    for (const file of ['solution/main.sh', 'valid.sh']) {
      room.write(file, `${room.read(file)}\n# edited`);
      history.push(isReused());
    }
    expect(history).toEqual([false, true, false, false]);
  });

  it('gives the same files in shards, even if the reference remembers its runs', { tags: ['slow'] }, () => {
    const tires = `echo >> runs; [ $(wc -l < runs) -lt 10 ] || exit 1; ${RIGHT}`;
    const room = course({
      'solution/main.sh': tires,
      'class/bob/main.sh': IGNORES_SIGNS,
      'class/cy/main.sh': IGNORES_SIGNS,
    });
    room.grade(...VALIDATOR, '--jobs', '1');
    for (const shard of ['1', '2']) room.gradeInto(shard, ...VALIDATOR, '--shard', `${shard}/2`);
    expect(room.sim('merge', '1', '2', '--out', 'merged').status).toBe(0);
    expect(readTree(room.path('merged/feedback'))).toEqual(readTree(room.path('out/feedback')));
    expect(room.findings().map(([first]) => first!.example.input)).toEqual(Array(3).fill('1\n-7\n'));
  });
});

describe('sim cases shrink --reference', () => {
  const shrink = (files: Record<string, string>, ...more: string[]) =>
    course({ 'main.sh': IGNORES_SIGNS, ...files }).sim(
      'cases',
      'shrink',
      'in/long.in',
      '--run',
      'sh main.sh',
      ...more,
    );

  it('cuts an input down against the same command in another folder', () => {
    const { stdout, stderr } = shrink({}, '--reference', 'solution', ...VALIDATOR);
    expect(stdout).toBe('1\n-7\n');
    expect(stderr).toMatch(/^From 6 lines to 2 lines, in \d+ runs[^]*\+ 1 \| sum 7/);
  });

  it('tells where a JSON input is broken', () => {
    const args = ['cases', 'shrink', 'a.json', '--run', 'true', '--reference', 'solution'];
    expect(course({ 'a.json': '[1,\n2,]' }).sim(...args).stderr).toContain('a.json:2:3: not valid JSON');
  });

  it.each([
    [{}, ['--reference', 'solution'], 'has no safe cut'],
    [{}, VALIDATOR, '--validator needs --reference'],
    [{}, ['--reference', 'solution', '--stage', '1'], '--stage cannot go with --reference'],
    [{}, ['--reference', 'class/ana', ...VALIDATOR], 'gets this input right'],
    [{}, ['--reference', 'solution', '--reference', 'class/ana', ...VALIDATOR], 'references do not agree'],
    [
      { 'solution/main.sh': 'exit 3' },
      ['--reference', 'solution', ...VALIDATOR],
      'solution: gives no output',
    ],
  ])('refuses what it cannot shrink (%#)', (files, more, message) => {
    expect(shrink(files, ...more)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message) as string,
    });
  });
});
