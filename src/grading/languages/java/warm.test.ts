import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { MEBIBYTE } from '../../../core/files.ts';
import { workspace } from '../../../testing/command.ts';
import { ProgramRunner } from '../../programs/program.ts';
import { needs } from '../../programs/testing.ts';
import { java } from './java.ts';
import { WarmJvm } from './warm.ts';

const BUFFERED = 'PrintWriter out = new PrintWriter(System.out); out.print("lost");';

/** The body of a main, and what counts of its output on each of two cases: nothing, if it must be run again. */
const PROGRAMS: Record<string, [string, string | undefined]> = {
  Echoes: ['System.out.print(new Scanner(System.in).nextLine());', 'input'],
  Counts: ['System.out.print(++count);', '1'],
  Exits: ['System.out.print(++count); System.exit(0); System.out.print("after");', '1'],
  SkipsFinally: [`${BUFFERED} try { System.exit(0); } finally { out.close(); }`, ''],
  NeverFlushes: [BUFFERED, ''],
  ClosesStreams: ['System.out.print(System.in.available()); System.in.close(); System.out.close();', '5'],
  LeavesAByte: ['System.out.write(65);', undefined],
  ExitsBadly: ['System.out.print(1); System.exit(1);', undefined],
  ThrowsAnError: ['System.out.print(1); throw new Error();', undefined],
  Throws: [
    'throw new IOException("gone");',
    'Exception in thread "main" java.io.IOException: gone\n\tat Throws.main(Programs.java)\n',
  ],
  Recurses: ['System.out.print(depth(30000));', undefined],
  Loops: ['System.out.print(1); while (true) {}', undefined],
  Halts: ['Runtime.getRuntime().halt(0);', undefined],
  StartsAThread: ['new Thread(() -> System.exit(1)).start();', undefined],
  StartsAPool: ['java.util.concurrent.Executors.newCachedThreadPool();', undefined],
  SetsAProperty: ['System.setProperty("seen", "yes");', undefined],
  SetsTheLocale: ['Locale.setDefault(Locale.GERMANY);', undefined],
  OpensStdout: ['new FileOutputStream("/dev/stdout").write(65);', undefined],
  LeavesAFile: ['new File("seen").createNewFile();', undefined],
  LeavesAThread: [
    'java.util.stream.StreamSupport.stream(Arrays.asList(1, 2, 3).spliterator(), true).forEach(one -> {});',
    undefined,
  ],
  TellsListeners: [
    'java.beans.PropertyChangeSupport all = new java.beans.PropertyChangeSupport(args); all.addPropertyChangeListener(event -> System.out.print(event.getNewValue())); all.firePropertyChange("hp", 1, 2);',
    '2',
  ],
  WalksWords: ['System.out.print(new HashSet<>(Arrays.asList("b", "a")));', '[a, b]'],
  LooksObjectsUp: [
    'Map<Object, String> map = new HashMap<>(); map.put(args, "x"); System.out.print(map.get(args));',
    'x',
  ],
  WalksRawObjects: ['Set set = new HashSet(); set.add(args); set.toArray();', undefined],
  WalksACopy: ['new HashSet<>(Arrays.asList(new Object())).stream().count();', undefined],
  PrintsAMap: [
    'Map<Object, String> map = new HashMap<>(); map.putIfAbsent(args, ""); map.toString();',
    undefined,
  ],
  KeepsAView: ['Set<Object> set = Collections.newSetFromMap(new HashMap<>()); set.add(args);', undefined],
  Collects: ['java.util.stream.Stream.of(args).collect(java.util.stream.Collectors.toSet());', undefined],
  DescribesAnObject: ['System.out.print(("" + new DescribesAnObject()).isEmpty());', undefined],
  DescribesABareObject: ['System.out.print(("" + new Object()).isEmpty());', undefined],
  UsesAnOldTable: ['new Hashtable<>();', undefined],
  HashesNumbers: ['System.out.print(Objects.hash(1, 2));', String(31 * (31 + 1) + 2)],
  HashesAnObject: ['System.out.print(Objects.hash(1, args) % 1);', undefined],
  RefersToAHash: ['System.out.print(Optional.of(args).map(Object::hashCode).get() % 1);', undefined],
  AsksForItsOwnHash: ['System.out.print(new AsksForItsOwnHash().hashCode() % 1);', undefined],
  LooksItselfUp: [
    'Set<Object> set = new HashSet<>(); System.out.print(set.add(new LooksItselfUp()));',
    'true',
  ],
  AsksForAHash: ['System.out.print(args.hashCode() % 1);', undefined],
};

it(
  'gives the output or the exception of a process of its own, or neither',
  { tags: ['slow'] },
  async (test) => {
    needs(test, 'javac');
    const classes = Object.entries(PROGRAMS).map(
      ([name, [body]]) => `class ${name} {
      static int count;
      public int hashCode() { return getClass().hashCode(); }
      static int depth(int left) { return left == 0 ? 0 : 1 + depth(left - 1); }
      public static void main(String[] args) throws Exception { ${body} }
    }`,
    );
    const space = workspace({
      ...java.setup.files,
      'Programs.java': `import java.io.*; import java.util.*; ${classes.join('\n')}`,
    });
    execFileSync('sh', ['-c', `${java.setup.command} && javac Programs.java`], { cwd: space.folder });
    const folder = space.path('work');
    mkdirSync(folder);
    const input = { path: 'a.in', files: new Map([['a.in', 'input']]), outputLimit: MEBIBYTE };

    for (const [name, [, expected]] of Object.entries(PROGRAMS)) {
      const classPath = space.path('classes');
      mkdirSync(classPath, { recursive: true });
      execFileSync('mv', [space.path(`${name}.class`), classPath]);
      const command = `exec java -cp .. sim.grader.Harness ${classPath} ${name}`;
      const warm = new WarmJvm([{ command, folder }], name === 'Loops' ? 1 : 100);
      const runner = new ProgramRunner({ command: '', folder, timeout: 1 }, space.folder);
      for (let again = 0; again < 2 && warm.isUsable; again++) {
        const run = await runner.runWarm(input, warm);
        expect([
          name,
          run && ('output' in run ? run.output.toString() : run.log.replace(/:\d+/, '')),
        ]).toEqual([name, expected]);
      }
      await warm.close();
    }
    expect(readdirSync(folder)).toEqual([]);
  },
);
