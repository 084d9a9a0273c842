import { chmodSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { needs } from '../programs/testing.ts';
import { ADDER } from '../testing.ts';
import { classOf, javaMain } from './testing.ts';

const RUN = ['--run', 'sh main.sh {input} {output}'];
const slow = { tags: ['slow'] };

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
    expect(room.feedback('ana')).toContain("Style <submission/main.py><submission/-it's.py> ");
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
      room.grade(...RUN, '--course', 'course.yaml', '--no-sandbox');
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

  /** Grades one student under one check, and tells how the check ended. */
  function check(command: string, files: Record<string, string>, given = {}, ...options: string[]) {
    const room = classOf(
      { ana: { 'main.sh': ADDER, ...files } },
      { 'course.yaml': courseWith(command), ...given },
    );
    const includes = Object.keys(given).flatMap((name) => ['--include', name]);
    const { stderr } = room.grade(...RUN, '--course', 'course.yaml', ...includes, ...options);
    const { isFinal, points } = room.results()[0]!.parts![1]!;
    return {
      ending: isFinal ? (points > 0 ? 'passed' : 'failed') : 'no score',
      stderr,
      feedback: room.feedback('ana'),
    };
  }

  it.each(['sh style.sh', 'sh style.sh {sources}'])('see nothing that the program did: `%s`', (command) => {
    const program = `${ADDER}; cat "$1" > leak.sh; cat "$1" >> main.sh; echo 'exit 0' > style.sh`;
    const { ending, feedback } = check(
      command,
      { 'main.sh': program },
      { 'style.sh': 'grep -r "2[0] 22" .; false' },
    );
    expect(ending).toBe('failed');
    expect(feedback).not.toContain('20 22');
  });

  it("see what the build made, but not what it did to the sources or the teacher's files", () => {
    const build = "touch built; echo 'exit 0' > style.sh; echo tidy > lib.sh";
    const files = { 'build.sh': build, 'lib.sh': 'untidy' };
    const { ending, feedback } = check(
      'sh style.sh',
      files,
      { 'style.sh': 'ls built; cat lib.sh; false' },
      '--build',
      'sh build.sh',
    );
    expect(ending).toBe('failed');
    expect(feedback).toContain('Style built untidy');
  });

  it("see only the sources and the teacher's files, where they name {sources}", () => {
    const { feedback } = check(
      ': {sources}; find . -type f | sort',
      { 'lint.cfg': '', '.lintrc': '' },
      { 'rules.xml': '' },
    );
    expect(feedback).toContain('Style ./rules.xml ./submission/main.sh ./submission/rules.xml ==');
  });

  it('do not take a source for the settings of their tool', () => {
    const { feedback } = check('echo {sources}', { 'lint.config.js': '', '.lintrc.js': '' });
    expect(feedback).toContain('submission/_lintrc.js submission/lint_config.js submission/main.sh');
  });

  it('do not take a source for a module of their tool', (test) => {
    needs(test, 'python3');
    expect(check('python3 -m py_compile {sources}', { 'py_compile.py': '', 'bad.py': ')(' }).ending).toBe(
      'failed',
    );
  });

  it.for([
    ['python3 style.py {sources}', { 'style.py': '{}[1]' }, 'no score'],
    ['python3 style.py {sources} | cat', { 'style.py': '{}[1]' }, 'no score'],
    ['python3 style.py', { 'style.py': 'import no_such_module' }, 'no score'],
    ['! grep -f banned.txt {sources}', {}, 'no score'],
    ['cat /no/such/rules.xml', {}, 'no score'],
    ['cat README.md', {}, 'failed'],
    ['python3 style.py', { 'style.py': 'from empty import add' }, 'failed'],
    ['python3 -m no_such_linter {sources}', {}, 'no score'],
    ['node style.js {sources}', { 'style.js': 'null.x' }, 'no score'],
    ['sh style.sh {sources}', { 'style.sh': 'kill -SEGV $$' }, 'no score'],
    ['python3 style.py {sources}', { 'style.py': 'assert False' }, 'failed'],
    ['python3 style.py', { 'style.py': 'import broken' }, 'failed'],
    ['node --check broken.js', {}, 'failed'],
    [
      'python3 -m unittest unit',
      { 'unit.py': 'import unittest\nclass T(unittest.TestCase):\n def test(self): 1 / 0' },
      'failed',
    ],
  ] as const)(
    "tell their tool's crash from a student's failure: `%s` with %j",
    slow,
    ([command, given, ending], test) => {
      needs(test, 'python3');
      expect(check(command, { 'empty.py': '', 'broken.py': '1 / 0', 'broken.js': ')(' }, given).ending).toBe(
        ending,
      );
    },
  );

  it('give no score where Checkstyle cannot parse a source', slow, (test) => {
    needs(test, 'checkstyle');
    const { ending, stderr } = check('checkstyle -c /sun_checks.xml {sources}', {
      'Main.java': 'class Main { ) }',
    });
    expect([ending, stderr]).toEqual(['no score', expect.stringContaining('Exception was thrown')]);
  });

  it.each([
    ['echo "[WARN] main.sh:1: too long"', true],
    ['echo "main.sh:1:80: E501 too long"; exit 0', true],
    ['echo "main.sh:1:80: E501 too long"; exit 1', false],
    ['echo "Audit done, with 0 warnings."', false],
  ])('are doubted where they report problems and fail nobody: `%s`', (command, isDoubted) => {
    expect(check(command, {}).stderr.includes('the check "Style" failed nobody')).toBe(isDoubted);
  });

  it('run again once a tool on the PATH is mended', slow, () => {
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'course.yaml': courseWith('style {sources}') });
    const scoreWith = (script: string) => {
      room.write('bin/style', `#!/bin/sh\n${script}`);
      chmodSync(room.path('bin/style'), 0o755);
      room.gradeWith({ PATH: `${room.path('bin')}:${process.env.PATH!}` }, ...RUN, '--course', 'course.yaml');
      return scores(room);
    };
    expect([scoreWith('false'), scoreWith('true')]).toEqual([[2], [12]]);
  });
});
