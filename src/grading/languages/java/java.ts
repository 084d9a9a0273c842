import { basename, join } from 'node:path';
import { MEBIBYTE } from '../../../core/files.ts';
import { shellWord } from '../../../core/shell-word.ts';
import { readContent, type TreeEntry } from '../../programs/tree.ts';
import {
  BUILD_FOLDER,
  getFolder,
  getStem,
  PROGRAM_FOLDER,
  stripToCode,
  withoutComments,
  type Copy,
  type Language,
  type Main,
  type Recipe,
  type Toolkit,
} from '../language.ts';
import CLASS_REWRITER from './ClassRewriter.java?raw';
import HARNESS from './Harness.java?raw';
import PARSER from './Parser.java?raw';
import WATCHED from './Watched.java?raw';
import { JavaParser, type Unit } from './parser.ts';

const LARGEST_JAR = 64 * MEBIBYTE;
/** The `com.google.gson.` of `com.google.gson.Gson`. Java's own packages are no library's. */
const LIBRARY_PACKAGE = /^(?!javax?\.)([a-z]\w*\.)+/;

export const isJar = ({ path }: TreeEntry): boolean => /\.jar$/i.test(path);

/** The student's jars that hold a package which is imported and found nowhere else, and the jars beside those. */
function findOwnJars({ submitted, included, sources }: Copy<Unit>): TreeEntry[] {
  const packages = sources
    .flatMap(({ imports }) => imports)
    .flatMap((name) => LIBRARY_PACKAGE.exec(name)?.[0] ?? []);
  const lacking = new Set(packages.map((name) => name.replaceAll('.', '/')));
  for (const { folder } of sources) lacking.delete(folder);

  // A jar lists its files in plain text, so a mere pointer to one, as Git LFS leaves, supplies nothing.
  function supplies(jar: TreeEntry): boolean {
    if (lacking.size === 0 || jar.stats.size > LARGEST_JAR) return false;
    const bytes = readContent(jar);
    const held = [...lacking].filter((folder) => bytes.includes(folder));
    for (const folder of held) lacking.delete(folder);
    return held.length > 0;
  }
  included.filter(isJar).forEach(supplies);
  const jars = submitted.filter(isJar);
  const folders = jars.filter(supplies).map(({ path }) => getFolder(path));
  return jars.filter(({ path }) => folders.includes(getFolder(path)));
}

/** The first option makes an old Java ignore the options that it lacks. */
const JVM = [
  ...['-XX:+IgnoreUnrecognizedVMOptions', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xlog:disable'],
  ...['-Dfile.encoding=UTF-8', '-Duser.language=en', '-Duser.country=US'],
];
/** The optimising compiler costs more than it gains in a short run. */
const SHORT_RUN = '-XX:TieredStopAtLevel=1';
/** The classes of javac as the setup left them loaded, which spares each build a third of its time. */
const ARCHIVE = 'javac.jsa';
const TEST_LIBRARY = /^org\.(junit|testng)\./;
/** Arguments that it takes no shell to read, and that the warm JVM can therefore fill in. */
const PLAIN_ARGS = /^([\w =.,:/+-]|\{input\}|\{output\})*$/;

const OWN_SOURCES = {
  'ClassRewriter.java': CLASS_REWRITER,
  'Harness.java': HARNESS,
  'Parser.java': PARSER,
  'Watched.java': WATCHED,
};
/** Java 8 keeps the compiler's classes in a jar of their own, which later ones lack and do without. */
const LINK_TOOLS = `ln -s "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')/../lib/tools.jar" .`;
const OWN_CLASS_PATH = '.:tools.jar';

const joinCommand = (...words: readonly string[]): string => words.map(shellWord).join(' ');

const javac = (jvmOption: string, ...words: readonly string[]): string =>
  joinCommand(
    ...['javac', '-encoding', 'UTF-8', '-nowarn', '-proc:none'],
    ...[...JVM, SHORT_RUN, jvmOption].map((option) => `-J${option}`),
    ...words,
  );

function setUp(): string {
  const words = ['-cp', OWN_CLASS_PATH, '-d', '.', ...Object.keys(OWN_SOURCES)];
  // Not every Java can write the archive, and a build does without one that is missing.
  const compile = `${javac(`-XX:ArchiveClassesAtExit=${ARCHIVE}`, ...words)} || ${joinCommand('javac', ...words)}`;
  return `${LINK_TOOLS}; { ${compile}; } && java -cp ${OWN_CLASS_PATH} sim.grader.Parser`;
}

/** The path at which javac looks for a source: `game/Main.java`. */
const toBuildPath = ({ folder, name }: Unit): string => `${folder}${name}.java`;
const isMisnamed = ({ name, path }: Unit): boolean => name !== getStem(path);
const liesInItsPackage = ({ path, folder }: Unit): boolean =>
  `/${getFolder(path)}`.toLowerCase().endsWith(`/${folder}`.toLowerCase());

/** Where the class that a file is named after has a main, any other in that file is a helper's self-test. */
function listMains(unit: Unit): Main<Unit>[] {
  const folder = getFolder(unit.path);
  return unit.mains.map((main) => ({
    source: unit,
    name: unit.folder.replaceAll('/', '.') + main,
    root: liesInItsPackage(unit) ? folder.slice(0, folder.length - unit.folder.length) : folder,
    isHelper: main !== unit.name && unit.mains.includes(unit.name),
  }));
}

/**
 * One source for each class. `Hero (1).java` gives way to `Hero.java`, and where the same classes lie both loose and
 * in their packages' folders, those count that lie as the main does.
 */
function select(main: Unit, own: readonly Unit[], included: readonly Unit[]): Unit[] {
  const isOrderly = liesInItsPackage(main);
  const doubt = (unit: Unit): number =>
    unit === main ? -1 : 2 * Number(isMisnamed(unit)) + Number(liesInItsPackage(unit) !== isOrderly);
  const units = new Map<string, Unit>();
  for (const unit of [...included, ...own.toSorted((a, b) => doubt(a) - doubt(b))])
    if (!units.has(toBuildPath(unit))) units.set(toBuildPath(unit), unit);
  return [...units.values()].filter(({ path }) => basename(path) !== 'module-info.java');
}

/** The sources are laid out anew in the build folder, as javac wants them. */
function makeRecipe(copy: Copy<Unit>, toolkit: Toolkit): Recipe {
  const { main, sources: units, included } = copy;
  const ownJars = findOwnJars(copy);
  const jars = new Map(
    [...included.filter(isJar), ...ownJars].map((jar, at) => [`${at}.jar`, readContent(jar)]),
  );

  // From the main class javac finds what is used, but not a class that is loaded by name or lies in another's file.
  const codes = units.map(({ text }) => stripToCode(text));
  const holdsUsedClass = (owner: Unit, ownAt: number): boolean =>
    owner.types.some(
      (type) => type !== owner.name && codes.some((code, at) => at !== ownAt && code.includes(type)),
    );
  const needed = [main.source, ...units.filter(holdsUsedClass)];
  const all = [...needed, ...units.filter(({ imports }) => !imports.some((name) => TEST_LIBRARY.test(name)))];
  const listOf = (some: readonly Unit[]): string =>
    some.map((unit) => `${JSON.stringify(toBuildPath(unit))}\n`).join('');
  const build = (list: string): string =>
    `cd ${BUILD_FOLDER}/src && mkdir -p ../classes && ${javac(
      `-XX:SharedArchiveFile=${join(toolkit.folder, ARCHIVE)}`,
      // Joining strings the newer way adds to the start of every run.
      ...['-XDstringConcat=inline', '-Xprefer:source', '-sourcepath', '.', '-d', '../classes', `@../${list}`],
      ...['-cp', [...jars.keys(), `../${PROGRAM_FOLDER}`].map((path) => `../${path}`).join(':')],
    )}`;

  const resources = ['.', `./${main.root}`, 'src/main/resources', 'resources'];
  const classPath = ['classes', ...jars.keys()]
    .map((name) => `${BUILD_FOLDER}/${name}`)
    .concat(resources)
    .join(':');
  const start = (...words: string[]): string =>
    `${joinCommand('java', ...JVM, ...words, classPath, main.name)} ${toolkit.args}`;
  return {
    files: new Map<string, string | Buffer>([
      ...units.map((unit) => [`src/${toBuildPath(unit)}`, unit.text] as const),
      ...jars,
      ['all', listOf(all)],
      ['needed', listOf(needed)],
    ]),
    builds: [build('all'), build('needed')],
    run: start('-cp'),
    warm: PLAIN_ARGS.test(toolkit.args)
      ? `exec ${start(SHORT_RUN, '-cp', toolkit.folder, 'sim.grader.Harness')}`
      : undefined,
    notes: [
      ...units.filter(isMisnamed).map(noteOnName),
      ...ownJars.map(({ path }) => `It uses its own ${path}.`),
    ],
  };
}

const noteOnName = ({ path, name }: Unit): string =>
  `${basename(path)} is compiled as ${name}.java, after the public class in it.`;

export const java: Language<Unit> = {
  title: 'Java',
  extensions: ['.java'],
  start: 'a method "public static void main(String[] args)"',
  tools: ['javac', 'java'],
  setup: { command: setUp(), files: OWN_SOURCES },
  compiled: /\.class$/i,
  withoutComments,
  startParser: (folder, conditions) =>
    new JavaParser({
      command: `exec ${joinCommand('java', ...JVM, SHORT_RUN, '-Xss16m', '-cp', OWN_CLASS_PATH, 'sim.grader.Parser')}`,
      folder,
      conditions,
    }),
  findMains: (units) => units.flatMap(listMains),
  select,
  isUsed: ({ folder, types }, words) =>
    types.some((type) => words.has(type)) &&
    folder.split('/').every((name) => name === '' || words.has(name)),
  makeRecipe,
};
