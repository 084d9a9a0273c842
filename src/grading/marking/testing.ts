import { spawnSync } from 'node:child_process';
import { SIM } from '../../testing/command.ts';
import { classroom } from '../testing.ts';

type Files = Record<string, string | Uint8Array>;

/** A Java class with a main that passes the suite of `classroom`, if `sum` adds `a` and `b`. */
export const javaMain = (name = 'Main', sum = 'a + b', head = '') => `${head}
public class ${name} {
  public static void main(String[] args) throws Exception {
    java.util.Scanner in = new java.util.Scanner(new java.io.File(args[0]));
    int a = in.nextInt(), b = in.nextInt();
    try (java.io.PrintWriter out = new java.io.PrintWriter(args[1])) { out.println(${sum}); }
  }
}`;

/** The suite of `classroom`, for students who each hand in some files, and with no command given. */
export function classOf(students: Record<string, Files>, others: Files = {}) {
  const handedIn = Object.entries(students).flatMap(([name, files]) =>
    Object.entries(files).map(([path, content]) => [`class/${name}/${path}`, content] as const),
  );
  const room = classroom({}, { ...Object.fromEntries(handedIn), ...others });
  const args = [
    'grade',
    ...Object.keys(students).map((name) => `class/${name}`),
    ...room.suite,
    '--out',
    'out',
  ];
  const gradeWith = (env: NodeJS.ProcessEnv, ...more: string[]) =>
    spawnSync(process.execPath, [SIM, ...args, ...more], {
      cwd: room.folder,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
  return {
    ...room,
    args,
    gradeWith,
    grade: (...more: string[]) => gradeWith({}, ...more),
    feedback: (name: string) => room.read(`out/feedback/${name}/feedback.txt`).replace(/\s+/g, ' '),
    failing: () => Object.entries(room.verdicts()).filter(([, verdicts]) => verdicts !== 'passed passed'),
  };
}
