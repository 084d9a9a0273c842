import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SIM } from '../../testing/command.ts';
import { needs } from '../programs/testing.ts';
import { ADDER } from '../testing.ts';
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

describe('checks', () => {
  const courseWith = (command: string, points = 10) =>
    JSON.stringify({ checks: [{ name: 'Style', command, points }] });
  const scores = (room: ReturnType<typeof classOf>) => room.results().map(({ score }) => score);
  const rulesWith = (module: string) => `<!DOCTYPE module PUBLIC
    "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
    <module name="Checker"><module name="${module}"><property name="eachLine" value="true"/></module></module>`;

  it('earn their points where they exit 0', () => {
    const room = classOf(
      { ana: { 'main.sh': ADDER, tidy: '' }, bo: { 'main.sh': ADDER } },
      { 'course.yaml': courseWith('test -e tidy') },
    );
    room.grade(...RUN, '--course', 'course.yaml');
    expect(scores(room)).toEqual([12, 2]);
  });

  it(
    'run Checkstyle in the graded copy, and give nothing where that does not build',
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac', 'checkstyle');
      const room = classOf(
        {
          ana: { 'new/Main.java': javaMain(), 'old/Main.java': `\t${javaMain('Main', '0')}` },
          bo: { 'src/Main.java': `\t${javaMain()}` },
          cy: { 'Main.java': javaMain('Main', 'oops') },
        },
        {
          'rules.xml': rulesWith('FileTabCharacter'),
          'course.yaml': courseWith('checkstyle -c rules.xml .'),
        },
      );
      room.grade('--language', 'java', '--include', 'rules.xml', '--course', 'course.yaml');
      expect(scores(room)).toEqual([12, 2, 0]);
      expect(room.feedback('bo')).toMatch(/\] (\.\/)?src\/Main\.java:1:1: .*FileTabCharacter/);
    },
  );

  it(
    "take Checkstyle's status for a count of errors, and its broken rules for no student's fault",
    { tags: ['slow'] },
    (test) => {
      needs(test, 'checkstyle');
      const withErrors = (count: number) => ({ 'main.sh': ADDER, 'A.java': '\t\n'.repeat(count) });
      const room = classOf(
        { ana: withErrors(127), bo: withErrors(256) },
        {
          'rules.xml': rulesWith('FileTabCharacter'),
          'course.yaml': courseWith('checkstyle -c rules.xml .'),
        },
      );
      const grade = () => room.grade(...RUN, '--include', 'rules.xml', '--course', 'course.yaml');
      expect(grade().status).toBe(0);
      expect(scores(room)).toEqual([2, 2]);
      room.write('rules.xml', rulesWith('NoSuchModule'));
      const { status, stderr } = grade();
      expect(status).toBe(3);
      expect(stderr).toContain(
        "Checkstyle cannot use the check's rules: cannot initialize module NoSuchModule",
      );
    },
  );

  it("get as {sources} only the student's own work", { tags: ['slow'] }, (test) => {
    needs(test, 'python3');
    const others = { 'hw/.idea/a.py': '', 'hw/checker/run.py': '', 'hw/given.py': '' };
    const room = classOf(
      { ana: { 'hw/main.py': 'import given', "hw/-it's.py": '', ...others } },
      { 'given.py': '', 'course.yaml': courseWith('printf "<%s>" {sources}') },
    );
    room.grade('--language', 'python', '--include', 'given.py', '--course', 'course.yaml');
    expect(room.feedback('ana')).toContain("Style <./main.py><./-it's.py> ");
  });

  it.each([
    ['echo no such option; false', true],
    ['cat main.sh; false', false],
    ['true', false],
  ])('are doubted only where all fail alike: `%s`', { tags: ['slow'] }, (command, isDoubted) => {
    const room = classOf(
      { ana: { 'main.sh': ADDER }, bo: { 'main.sh': `${ADDER} #` } },
      { 'course.yaml': courseWith(command) },
    );
    const { stderr } = room.grade(...RUN, '--course', 'course.yaml');
    expect(stderr.includes('every submission fails the check "Style" in the same way')).toBe(isDoubted);
  });

  it('run again for a new command, and not for new points', { tags: ['slow'] }, () => {
    const room = classOf({ ana: { 'main.sh': ADDER } });
    const command = `echo >> ${room.path('checked')}`;
    for (const course of [courseWith(command), courseWith(command, 5), courseWith(`${command}; false`)]) {
      room.write('course.yaml', course);
      room.grade(...RUN, '--course', 'course.yaml');
      room.write('checked', room.read('checked') + String(scores(room)));
    }
    expect(room.read('checked')).toBe('\n127\n2');
  });

  it.each([
    ['no-such-tool .', 2],
    ['./style.sh', 3],
    ['no-such-tool . | cat', 3],
    ['sh style.sh', 3],
  ])('cost a student nothing where `%s` cannot start', { tags: ['slow'] }, (command, status) => {
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'course.yaml': courseWith(command) });
    expect(room.grade(...RUN, '--course', 'course.yaml').status).toBe(status);
  });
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
    const { stderr } = room.gradeWith({ PATH: '/nowhere' }, '--build', '/bin/sh build.sh', '--run', './game');
    expect(stderr).toMatch(/ana: .*gcc is not installed/);
    expect(room.verdicts()).toEqual({
      ana: 'grader-error grader-error',
      bo: 'crashed crashed',
      cy: 'build-failed build-failed',
    });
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
    room.grade(...optionsOf(room.path('mended')));
    expect(room.failing()).toHaveLength(1);
    room.write('mended', '');
    room.grade(...optionsOf(room.path('mended')));
    expect(room.failing()).toEqual([]);
  });
});
