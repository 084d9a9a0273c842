import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Fields } from '../../core/fields.ts';
import { SIM, workspace } from '../../testing/command.ts';
import { checkPartialCourse } from '../course/course.ts';
import { MachineFault, requireWorkingTools } from '../programs/machine.ts';
import { needs } from '../programs/testing.ts';
import { ADDER } from '../testing.ts';
import { readNamedFiles } from './named-files.ts';
import { classOf, javaMain } from './testing.ts';

const RUN = ['--run', 'sh main.sh {input} {output}'];

describe('a folder wrapped around the work', () => {
  it('is entered only as far as the command needs', () => {
    const room = classOf({
      deep: {
        'README.md': '',
        '.git/HEAD': '',
        'a/x/src/main.sh': ADDER,
        'a/.DS_Store': '',
        '__MACOSX/a/._x': '',
      },
      top: { 'src/main.sh': 'echo 3 > "$2"', 'src/src/main.sh': ADDER },
      broken: { 'a/src/main.sh': 'if then' },
    });
    renameSync(room.path('class/deep/a/x'), Buffer.from(room.path('class/deep/a/temã'), 'latin1'));
    room.grade('--build', 'sh -n src/main.sh', '--run', 'sh src/main.sh {input} {output}');
    expect(room.failing()).toEqual([
      ['broken', 'build-failed build-failed'],
      ['top', 'passed wrong'],
    ]);
    expect(room.feedback('deep')).toContain('lies in a/temã/,');
    expect(room.feedback('broken')).toMatch(/syntax error/i);
  });

  it('is entered with no build, and for outputs already made', { tags: ['slow'] }, () => {
    const room = classOf({ ana: { 'hw/main.sh': ADDER, 'hw/one.out': '3' } });
    room.grade(...RUN);
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
    room.grade();
    expect(room.verdicts()).toEqual({ ana: 'passed no-output' });
  });
});

describe('an included source', () => {
  it.for([
    ['Lib.class', 'javac', 'Lib.java', 'javac Main.java', 'java Main {input} {output}'],
    ['main.sh', 'make', 'main.in', 'make', RUN[1]!],
  ] as const)(
    "wins over a student's newer %s",
    { tags: ['slow'] },
    ([product, tool, source, build, run], test) => {
      needs(test, tool);
      const room = classOf(
        {
          ana: {
            'Main.java': javaMain('Main', 'Lib.sum(a, b)'),
            Makefile: 'main.sh: main.in\n\tcp main.in main.sh',
            [product]: 'stale',
          },
        },
        { 'Lib.java': 'class Lib { static int sum(int a, int b) { return a + b; } }', 'main.in': ADDER },
      );
      utimesSync(room.path(source), 1, 1);
      utimesSync(room.path(`class/ana/${product}`), new Date('2090'), new Date('2090'));
      room.grade('--include', source, '--build', build, '--run', run);
      expect(room.failing()).toEqual([]);
    },
  );
});

it('leaves the expected files out of an included folder', () => {
  const room = classOf(
    { ana: { 'main.sh': 'sh add.sh "$@"' }, eve: { 'main.sh': 'cat res/one.out > "$2"' } },
    { 'add.sh': ADDER },
  );
  expect(room.grade(...RUN, '--include', '.').stderr).toContain('. is included without the expected files');
  expect(room.failing()).toEqual([['eve', 'crashed crashed']]);
});

describe('--keep-sources', () => {
  it("keeps only a student's own sources as they are now, also where nothing is graded again", () => {
    const room = classOf(
      { ana: { 'hw/main.sh': ADDER, 'hw/old.sh': '', 'hw/lib.sh': '', 'hw/a.o': '', 'hw/.git/hook.sh': '' } },
      { 'lib.sh': '' },
    );
    const options = [...RUN, '--include', 'lib.sh'];
    room.grade(...options);
    expect(room.grade(...options, '--keep-sources').stdout).toContain('Reused 1');
    expect(readdirSync(room.path('out/sources/ana'))).toEqual(['main.sh', 'old.sh']);
    rmSync(room.path('class/ana/hw/old.sh'));
    room.grade(...options, '--keep-sources');
    expect(readdirSync(room.path('out/sources/ana'))).toEqual(['main.sh']);
  });
});

describe('a fault of the machine', () => {
  it.each([
    [['--run', 'no-such-tool main'], {}],
    [['--build', 'no-such-tool && true', ...RUN], {}],
    [[...RUN, '--checker', 'no-such-tool {output}'], {}],
    [['--language', 'java'], { PATH: '/nowhere' }],
    [['--sandbox', '--run', './game'], { PATH: '/nowhere' }],
  ])('is refused at the start, given %j', { tags: ['slow'] }, (options, env) => {
    const room = classOf({ ana: { 'main.sh': ADDER } });
    const { status, stderr } = room.gradeWith(env, ...options);
    expect(stderr).toContain('is not installed');
    expect([status, existsSync(room.path('out/results.json'))]).toEqual([2, false]);
  });

  it("is a grader-error where a script lacks a compiler, but a missing program is the student's", () => {
    const room = classOf({
      ana: { 'build.sh': 'gcc game.c' },
      bo: { 'build.sh': '' },
      cy: { 'build.sh': 'gccc' },
    });
    const { stderr } = room.gradeWith(
      { PATH: '/nowhere' },
      '--build',
      '/bin/sh build.sh',
      '--run',
      './game',
      '--no-sandbox',
    );
    expect(stderr).toMatch(/ana: .*gcc is not installed/);
    expect(room.verdicts()).toEqual({
      ana: 'grader-error grader-error',
      bo: 'crashed crashed',
      cy: 'build-failed build-failed',
    });
  });

  it.each([
    '[ERROR] Plugin org.apache.maven.plugins:maven-resources-plugin:2.6 or one of its dependencies could not be resolved',
    'npm error code EAI_AGAIN',
    'An exception has occurred in the compiler (17.0.15). Please file a bug',
    'An annotation processor threw an uncaught exception.',
    'game.c:3:1: internal compiler error: Segmentation fault',
  ])('is seen where a build prints "%s"', (line) => {
    expect(() => requireWorkingTools(`Building\n${line}\n`)).toThrow(MachineFault);
  });

  it('is a grader-error, told once, where a build tells of it in colour', () => {
    const log = "[\x1b[1;31mERROR\x1b[m] No plugin found for prefix 'exec' in the current project";
    const files = { 'main.sh': ADDER, log };
    const room = classOf({ ana: files, bo: files });
    const { stderr } = room.grade('--build', 'cat log; false', ...RUN);
    expect(room.results().map(({ isFinal }) => isFinal)).toEqual([false, false]);
    expect(stderr.match(/.*The grader failed/g)).toEqual(['error: ana and bo: The grader failed']);
  });

  it.for([
    ['build', ['--build', 'head -c 9000000 /dev/zero > big || { rm big; false; }', ...RUN]],
    ['run', ['--run', 'head -c 9000000 /dev/zero > big 2>&-; echo 3; true']],
  ] as const)('is a grader-error where a %s fills TMPDIR', { tags: ['slow'] }, ([, options], test) => {
    needs(test, 'bwrap');
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'small/.keep': '' });
    const small = ['--dev-bind', '/', '/', '--size', '4000000', '--tmpfs', room.path('small')];
    const env = { ...process.env, TMPDIR: room.path('small') };
    spawnSync('bwrap', [...small, process.execPath, SIM, ...room.args, ...options], {
      cwd: room.folder,
      env,
    });
    expect(room.verdicts()).toEqual({ ana: 'grader-error grader-error' });
  });

  it.each([
    ['a failed build', (mend: string) => ['--build', `test -e ${mend}`, ...RUN]],
    ['a timeout', (mend: string) => ['--timeout', '0.5', '--run', `test -e ${mend} || sleep 60; ${RUN[1]!}`]],
  ])('may have caused %s, which is tried again', { tags: ['slow'] }, (_, optionsOf) => {
    const room = classOf({ ana: { 'main.sh': ADDER } });
    const options = [...optionsOf(room.path('mended')), '--no-sandbox'];
    room.grade(...options);
    expect(room.failing()).toHaveLength(1);
    room.write('mended', '');
    room.grade(...options);
    expect(room.failing()).toEqual([]);
  });
});

describe('resuming', () => {
  it('notices a change to a script of the run, and no other', () => {
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'part.sh': '' });
    const isReused = () =>
      room.grade('--run', `sh ${room.path('part.sh')}; ${RUN[1]!}`).stdout.includes('Reused 1');
    isReused();
    room.write('notes.txt', '');
    expect(isReused()).toBe(true);
    room.write('part.sh', 'true');
    expect(isReused()).toBe(false);
  });

  it.each([
    ['a folder of the build', (tools: string) => ({ build: `: -I${tools}` })],
    ['a pattern on a class path', (tools: string) => ({ run: `: '.:${tools}/*'` })],
    ['a script that the checker imports', () => ({ checker: 'sh tools/check.sh' })],
  ])('stamps %s, and no other file', (_, optionsFor) => {
    const space = workspace({ 'tools/part.sh': '', 'tools/check.sh': '. tools/part.sh' });
    const fields = new Fields({ run: './game', ...optionsFor(space.path('tools')) });
    const context = { settings: [], ruleArguments: [], alsoRead: [], checkerFolder: space.folder };
    const readStamps = () => readNamedFiles(checkPartialCourse(fields, context)).stamps;
    const before = readStamps();
    space.write('notes.txt', '');
    expect(readStamps()).toEqual(before);
    space.write('tools/part.sh', 'true');
    expect(readStamps()).not.toEqual(before);
  });

  it('notices a change to a variable that a command names', () => {
    const room = classOf({ ana: { 'main.sh': ADDER } });
    for (const LIMIT of ['1', '9']) room.gradeWith({ LIMIT }, '--run', `test $LIMIT -gt 5 && ${RUN[1]!}`);
    expect(room.failing()).toEqual([]);
  });

  it('tries a diagnosis again that failed', { tags: ['slow'] }, () => {
    const game = '1 1\nL\n1\nK 0 0\n1\n_\n0\n';
    // The stand-in for a fault of the machine strikes only the probes.
    const program =
      'case $1 in *probe*) echo "bwrap: no more namespaces" >&2; exit 1;; esac; echo wrong > "$2"';
    const room = workspace({ 'in/a.in': game, 'ana/main.sh': program });
    room.sim('check', 'in', 'res', '--update');
    const grade = () =>
      room.sim('grade', 'ana', '--inputs', 'in', '--expected', 'res', '--out', 'out', '--no-sandbox', ...RUN);
    expect(grade().stderr).toContain('probing a program failed');
    expect(room.read('out/feedback/ana/feedback.txt')).toContain('The search for mistakes failed');
    expect(grade().stdout).not.toContain('Reused');
  });
});
