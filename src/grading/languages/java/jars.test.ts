import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../../testing/command.ts';
import { classOf, javaMain } from '../../marking/testing.ts';
import { findTool } from '../../programs/shell.ts';
import { needs } from '../../programs/testing.ts';

function makeJar(files: Record<string, string>) {
  const space = workspace(files);
  execFileSync(
    '/bin/sh',
    ['-c', 'javac -proc:none -d . *.java && jar cf ../$$.jar . && mv ../$$.jar made.jar'],
    { cwd: space.folder },
  );
  return readFileSync(space.path('made.jar'));
}

/** For each class with `@Adds`, it writes a class of that name and `Adder`. */
const PROCESSOR = {
  'Adds.java': 'package gen; public @interface Adds {}',
  'Writer.java': `package gen; import java.util.Set; import javax.annotation.processing.*; import javax.lang.model.element.*;
    @SupportedAnnotationTypes("gen.Adds") public class Writer extends AbstractProcessor {
      public boolean process(Set<? extends TypeElement> types, RoundEnvironment round) {
        for (Element one : round.getElementsAnnotatedWith(Adds.class))
          try (java.io.Writer out = processingEnv.getFiler().createSourceFile(one + "Adder").openWriter()) {
            out.write("class " + one + "Adder { static int add(int a, int b) { return a + b; } }");
          } catch (java.io.IOException fault) { throw new Error(fault); }
        return true;
      }
    }`,
  'META-INF/services/javax.annotation.processing.Processor': 'gen.Writer',
};

describe('jars', () => {
  it("runs the teacher's annotation processors, and never a student's", { tags: ['slow'] }, (test) => {
    needs(test, 'javac', 'jar');
    const jar = makeJar(PROCESSOR);
    const program = {
      'Main.java': javaMain('Main', 'Sums.of(a, b)'),
      'Sums.java':
        'import gen.Adds;\n@Adds class Sums { static int of(int a, int b) { return SumsAdder.add(a, b); } }',
    };
    const room = classOf(
      { ana: { ...program, 'Draft.java': 'class Draft { oops }' }, bo: { ...program, 'lib/gen.jar': jar } },
      {
        'lib/gen.jar': jar,
        'idle.jar': makeJar({
          'Idle.java': 'class Idle {}',
          'META-INF/services/javax.annotation.processing.Processor': '',
        }),
      },
    );
    room.grade('--language', 'java', '--include', 'lib');
    expect(room.failing()).toEqual([]);
    room.grade('--language', 'java', '--include', 'idle.jar');
    expect(room.verdicts()).toEqual({ ana: 'build-failed build-failed', bo: 'build-failed build-failed' });
    expect(room.feedback('ana')).toContain('It needs gen, which neither');
    expect(room.feedback('bo')).toContain('It may need the annotation processor in lib/gen.jar');
  });

  it(
    "loads a teacher's library that uses reflection once, until its state shows",
    { tags: ['slow'] },
    (test) => {
      needs(test, 'javac', 'jar');
      const jar = makeJar({
        'Mirror.java': `package lib; public class Mirror { public static int calls;
        public static int call(Class<?> type, int a, int b) throws Exception {
          int sum = 0;
          for (int again = 0; again < 50; again++) sum = (Integer) type.getMethod("add", int.class, int.class).invoke(null, a, b);
          return sum;
        } }`,
      });
      const program = (more: string) =>
        javaMain('Main', `lib.Mirror.call(Main.class, a, b) + own++${more}`).replace(
          '{',
          '{ static int own; public static int add(int a, int b) { return a + b; }',
        );
      const room = classOf(
        { ana: { 'Main.java': program('') } },
        { 'lib.jar': jar, 'in/zero.in': '0 0', 'res/zero.out': '0' },
      );
      room.write(
        'bin/java',
        `#!/bin/sh\necho "$*" >> ${room.path('starts')}; exec ${findTool('java')!} "$@"`,
      );
      chmodSync(room.path('bin/java'), 0o755);
      const listStarts = () => {
        room.write('starts', '');
        room.gradeWith(
          { PATH: `${room.path('bin')}:${process.env.PATH!}` },
          ...['--language', 'java', '--include', 'lib.jar', '--timeout', '100', '--no-sandbox'],
        );
        expect(room.verdicts()).toEqual({ ana: 'passed passed passed' });
        const starts = room.read('starts').match(/.* Main .*/g)!;
        return starts.map((line) =>
          line.includes('sim.shared') ? 'shared' : line.includes('Harness') ? 'warm' : 'own',
        );
      };
      expect(listStarts()).toEqual(['warm', 'shared']);
      room.write('class/ana/Main.java', program(' + lib.Mirror.calls++'));
      expect(listStarts()).toEqual(['warm', 'shared', 'own', 'own']);
    },
  );
});
