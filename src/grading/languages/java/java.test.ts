import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../../testing/command.ts';
import { classOf, javaMain } from '../../marking/testing.ts';
import { findTool } from '../../programs/shell.ts';
import { needs } from '../../programs/testing.ts';

const sums = (body = 'a + b') =>
  `package lib; public class Sums { public static int of(int a, int b) { return ${body}; } }`;
const USER = javaMain('Main', 'Sums.of(a, b)', 'package app; import lib.Sums;');

function compiled(source: string) {
  const space = workspace({ 'Sums.java': source });
  execFileSync('/bin/sh', ['-c', 'javac -d . Sums.java && jar cf sums.jar lib'], { cwd: space.folder });
  return { jar: readFileSync(space.path('sums.jar')), file: readFileSync(space.path('lib/Sums.class')) };
}

/** Grades a class, and gives the arguments of each start of a tool. */
function logStarts(room: ReturnType<typeof classOf>, tool: string, ...flags: string[]) {
  room.write(`bin/${tool}`, `#!/bin/sh\necho "$*" >> ${room.path('starts')}; exec ${findTool(tool)!} "$@"`);
  chmodSync(room.path(`bin/${tool}`), 0o755);
  const env = { PATH: `${room.path('bin')}:${process.env.PATH!}` };
  room.gradeWith(env, '--language', 'java', '--no-sandbox', ...flags);
  return room.read('starts');
}

describe('--language java', () => {
  it('builds sources as editors and other systems leave them, in any locale', { tags: ['slow'] }, (test) => {
    needs(test, 'javac');
    const room = classOf({
      maven: {
        'hw/src/main/java/app/Main.java': USER,
        'hw/src/main/java/lib/Sums.java': sums('a + b + Sums.class.getResource("/zero").getPort() + 1'),
        'hw/src/main/java/module-info.java': 'module hw { requires missing; }',
        'hw/src/main/resources/zero': '',
        'hw/src/test/java/app/MainTest.java': 'import org.junit.Test; class MainTest {}',
        '__MACOSX/hw/Main.java': javaMain('Main', '0'),
      },
      windows: {
        'main.java': Buffer.from(`// café\n${USER}`, 'latin1'),
        'Sums.java': `\ufeff${sums('a + b + "ș".length() - String.format("%.1f", 0.5).indexOf(".")')}`,
        'Wide.java': Buffer.from('\ufeffclass Wide {}', 'utf16le'),
        '._Sums.java': '\0',
      },
      strays: {
        'src/Game.java': javaMain('Game', 'Helper.of(a, b)'),
        'src/Tools.java': 'class Helper { static int of(int a, int b) { return a + b; } }',
        'src/Draft.java': 'class Draft { oops }',
        'checker/Test.java': javaMain('Test', 'Missing.of()'),
      },
      twice: {
        'Main.java': USER,
        'Sums.java': sums('oops'),
        'app/Main.java': USER,
        'lib/Sums.java': sums(),
      },
      reflects: {
        'x/Main.java': javaMain('Main', 'a + b + Class.forName("Ze" + "ro").getFields().length'),
        'x/Zero.java': 'class Zero {}',
      },
    });
    renameSync(room.path('class/reflects/x'), Buffer.from(room.path('class/reflects/temã'), 'latin1'));
    const env = { LC_ALL: 'C', JAVA_TOOL_OPTIONS: '-Duser.language=de' };
    expect(room.gradeWith(env, '--language', 'java').status).toBe(0);
    expect(room.failing()).toEqual([]);
    expect(room.feedback('windows')).toContain('main.java is compiled as Main.java');
  });

  it(
    "uses included jars and sources, a student's jar where needed, and never a student's classes",
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac', 'jar');
      const { jar, file } = compiled(sums());
      const room = classOf(
        {
          ana: { 'app/Main.java': USER, 'lib/Sums.class': file },
          bo: { 'app/Main.java': USER, 'x/own.jar': jar },
        },
        { 'sums.jar': jar, 'Sums.java': sums('3'), 'notes.txt': '' },
      );
      room.grade('--language', 'java');
      expect(room.verdicts()).toEqual({ ana: 'build-failed build-failed', bo: 'passed passed' });
      expect(room.feedback('ana')).toMatch(/does not compile.*app\/Main\.java:1: error/);
      expect(room.feedback('bo')).toContain('It uses its own x/own.jar.');
      room.grade('--language', 'java', '--include', 'notes.txt', '--include', 'sums.jar');
      expect(room.failing()).toEqual([]);
      room.grade('--language', 'java', '--include', 'Sums.java');
      expect(room.verdicts()).toEqual({ ana: 'passed wrong', bo: 'passed wrong' });
    },
  );

  it('refuses an included jar that is cut short', () => {
    const room = classOf({ ana: { 'Main.java': javaMain() } }, { 'io.jar': 'PK' });
    expect(room.grade('--language', 'java', '--include', 'io.jar').stderr).toContain(
      'io.jar: is not a whole jar',
    );
  });

  it('grades and keeps the copy with the most points, and says which', { tags: ['slow'] }, (test) => {
    needs(test, 'javac');
    const room = classOf(
      {
        ana: {
          'app/Main.java': USER,
          'lib/Sums.java': sums('3'),
          'src/app/Main.java': USER,
          'src/lib/Sums.java': sums('42'),
          'broken/app/Main.java': USER,
        },
      },
      { 'weights.csv': 'one,1\ntwo,5' },
    );
    const options = ['--language', 'java', '--keep-sources'];
    room.grade(...options);
    expect(room.verdicts()).toEqual({ ana: 'passed wrong' });
    const { stdout } = room.grade(...options, '--weights', 'weights.csv');
    expect(room.verdicts()).toEqual({ ana: 'wrong passed' });
    for (const text of [stdout, room.feedback('ana')])
      expect(text).toContain('The one in src/app/Main.java was graded');
    const kept = readdirSync(room.path('out/sources/ana'), { recursive: true, encoding: 'utf8' });
    expect(kept.filter((path) => path.endsWith('.java')).sort()).toEqual([
      'src/app/Main.java',
      'src/lib/Sums.java',
    ]);
  });

  it('tries a program in Test.java beside another main, unless it calls one or lies among tests', (test) => {
    needs(test, 'javac');
    const [other, caller] = [javaMain('Hero'), javaMain('Test', 'Hero.main(args)')];
    const room = classOf({
      calls: { 'Hero.java': other, 'Test.java': caller },
      starts: { 'Hero.java': other, 'Test.java': javaMain('Test') },
      tests: { 'Hero.java': other, 'tests/Test.java': javaMain('Test') },
    });
    const { stdout } = room.grade('--language', 'java', '--dry-run');
    expect(stdout.match(/starts? in .*/g)).toEqual([
      'starts in Hero.java.',
      'start in Hero.java and Test.java.',
      'starts in Hero.java.',
    ]);
  });

  it('starts in the class that Java would, wherever it stands in its file', { tags: ['slow'] }, (test) => {
    needs(test, 'javac');
    const helper = 'class Helper { public static void main(String[] a) {} }';
    const room = classOf({
      above: { 'Main.java': javaMain('Main', 'a + b', helper) },
      nested: { 'Main.java': javaMain().replace('{', `{ static ${helper}`) },
      hidden: { 'Main.java': javaMain('Main', 'a + b', helper).replace('public class', 'class') },
      unnamed: { 'hw.java': javaMain('Game', 'a + b', helper).replace('public class', 'class') },
      escaped: { 'Main.java': javaMain().replace('main', String.raw`m\u0061in`) },
      capitals: { 'Main.JAVA': javaMain() },
      broken: { 'Main.java': javaMain().replace('(String', '((String') },
    });
    room.grade('--language', 'java');
    expect(room.failing()).toEqual([['broken', 'build-failed build-failed']]);
    expect(room.feedback('broken')).toMatch(/does not compile.*Main\.java:3: error/);
    expect(room.feedback('unnamed')).toContain('The one in hw.java (Game) was graded');
  });

  it(
    'starts a compact source that has a public record, and a class that inherits its main',
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac');
      const version = Number(/\d+/.exec(execFileSync('javac', ['-version'], { encoding: 'utf8' }))?.[0]);
      test.skip(!(version >= 25), 'Compact sources need Java 25.');
      const source = `public record Pair(int a, int b) {}
      void main() { var in = new Scanner(System.in); IO.println(in.nextInt() + in.nextInt()); }`;
      const room = classOf({
        ana: { 'Sum.java': source },
        bo: {
          'Base.java': `import java.util.*; abstract class Base { ${source} }`,
          'Main.java': 'class Main extends Base {}',
        },
      });
      room.grade('--language', 'java', '--args', '');
      expect(room.verdicts()).toEqual({ ana: 'passed passed', bo: 'passed passed' });
    },
  );

  it(
    'starts one JVM for all the cases that pass, and one more for each that does not',
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac');
      const room = classOf(
        { ana: { 'Main.java': javaMain('Main', 'a == 0 ? 1 / a : a + b') } },
        { 'in/a.in': '0 0', 'res/a.out': '0' },
      );
      const starts = logStarts(room, 'java', '--timeout', '100');
      expect(room.verdicts()).toEqual({ ana: 'crashed passed passed' });
      expect(starts.match(/ Main /g)).toHaveLength(2);
      expect(room.feedback('ana')).toContain('ArithmeticException');
    },
  );

  it(
    'shares a compiler, in which no student finds or spoils the work of another',
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac');
      const room = classOf({
        a_owns: { 'app/Main.java': USER, 'lib/Sums.java': sums() },
        b_lacks: { 'app/Main.java': USER },
        c_nests: { 'Main.java': javaMain('Main', `${'('.repeat(5000)}a + b${')'.repeat(5000)}`) },
        d_differs: { 'app/Main.java': USER, 'lib/Sums.java': sums('3') },
      });
      const starts = logStarts(room, 'javac', '--jobs', '1');
      expect(room.verdicts()).toMatchObject({
        a_owns: 'passed passed',
        b_lacks: 'build-failed build-failed',
        d_differs: 'passed wrong',
      });
      expect(room.feedback('b_lacks')).toMatch(/app\/Main\.java:1: error: package lib does not exist/);
      // One javac words the errors of b_lacks, and one decides on c_nests, which broke the shared one.
      expect(starts.match(/ -sourcepath /g)).toHaveLength(2);
    },
  );

  it('shows what it finds, or what a student must mend, without building', (test) => {
    needs(test, 'javac');
    const room = classOf({
      classes: { 'Main.class': '' },
      essay: { 'essay.pdf': '', '.git/Old.java': javaMain('Old') },
      library: { 'Sums.java': sums() },
      two: { 'a/Game.java': javaMain('Game'), 'a/Tool.java': javaMain('Tool') },
      other: { 'Start.java': javaMain('Start') },
    });
    const { stdout } = room.grade('--language', 'java', '--main', 'Game', '--dry-run');
    expect(stdout).toMatch(/classes\n.*Hand in the sources/);
    expect(stdout).toMatch(/essay\n.*no Java source.*It holds essay\.pdf\./);
    expect(stdout).toMatch(/library\n.*public static void main/);
    expect(stdout).toMatch(/two\n.*starts in a\/Game\.java\./);
    expect(stdout).toMatch(/other\n.*must start in Game.*only in Start\.java/);
    expect(existsSync(room.path('out'))).toBe(false);
  });
});
