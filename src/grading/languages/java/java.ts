import { basename, dirname, join } from 'node:path';
import { given } from '../../../core/lists.ts';
import { shellWord } from '../../../core/shell-word.ts';
import { isWithin } from '../../programs/scratch.ts';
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
import { findUsedFiles } from '../sources.ts';
import CLASS_REWRITER from './ClassRewriter.java?raw';
import HARNESS from './Harness.java?raw';
import LAUNCHER from './Launcher.java?raw';
import PARSER from './Parser.java?raw';
import SHARED_JAVAC from './SharedJavac.java?raw';
import WATCHED from './Watched.java?raw';
import { findOwnJars, holdsProcessor, isJar } from './jars.ts';
import { CLASSES, LENT_FOLDER, SharedJavac, type CompilationUnit } from './shared-javac.ts';

/** The first option makes an old Java ignore the options that it lacks. */
const JVM = [
  ...['-XX:+IgnoreUnrecognizedVMOptions', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xlog:disable'],
  ...['-Dfile.encoding=UTF-8', '-Duser.language=en', '-Duser.country=US'],
];
/** The optimising compiler costs more than it gains in a short run. */
const SHORT_RUN = '-XX:TieredStopAtLevel=1';
/** The classes of javac as the setup left them loaded, which makes each later javac start faster. */
const ARCHIVE = 'javac.jsa';
const CLASS_FILE = /\.class$/i;
const TEST_LIBRARY = /^org\.(junit|testng)\./;
/** Arguments without quotes or variables. The warm JVM has no shell, and can fill in only these. */
const PLAIN_ARGS = /^([\w =.,:/+-]|\{input\}|\{output\}|\{name\})*$/;
/**
 * A JVM generates a helper class for a method that is often called by reflection. Each case loads the program's classes
 * anew, so it would generate those helpers again every time. These options turn that off.
 */
const PLAIN_REFLECTION = [
  '-Dsun.reflect.inflationThreshold=2147483647',
  '-Djdk.reflect.useNativeAccessorOnly=true',
];
/** Any annotation but those that javac itself deals with, and Lombok's `val`, which is used without an `@`. */
const PROCESSED_ANNOTATION =
  /@(?!(Override|SuppressWarnings|Deprecated|FunctionalInterface|SafeVarargs)\b)|\blombok\b/;
const COMPILER_OPTIONS = [
  ...['-encoding', 'UTF-8', '-nowarn', '-Xprefer:source', '-implicit:class'],
  // Joining strings the newer way adds to the start of every run.
  '-XDstringConcat=inline',
];
/** Without a path of their own, javac looks for processors and plugins in the student's jars too. */
const NO_PROCESSORS = ['-processorpath', 'none', '-proc:none'];
const LOMBOK_SETTINGS = 'lombok.config';

const OWN_SOURCES = {
  'ClassRewriter.java': CLASS_REWRITER,
  'Harness.java': HARNESS,
  'Launcher.java': LAUNCHER,
  'Parser.java': PARSER,
  'SharedJavac.java': SHARED_JAVAC,
  'Watched.java': WATCHED,
};
/** Java 8 keeps the compiler's classes in a jar of their own, which later ones lack and do without. */
const LINK_TOOLS = `ln -s "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')/../lib/tools.jar" .`;
const OWN_CLASS_PATH = '.:tools.jar';

const joinCommand = (...words: readonly string[]): string => words.map(shellWord).join(' ');

const javac = (jvmOption: string, ...words: readonly string[]): string =>
  joinCommand('javac', ...[...JVM, SHORT_RUN, jvmOption].map((option) => `-J${option}`), ...words);

const useArchive = (toolkit: string): string => `-XX:SharedArchiveFile=${join(toolkit, ARCHIVE)}`;

function setUp(): string {
  const words = ['-nowarn', '-proc:none', '-cp', OWN_CLASS_PATH, '-d', '.', ...Object.keys(OWN_SOURCES)];
  // Not every Java can write the archive, and a build does without one that is missing.
  const compile = `${javac(`-XX:ArchiveClassesAtExit=${ARCHIVE}`, ...words)} || ${joinCommand('javac', ...words)}`;
  return `${LINK_TOOLS}; { ${compile}; } && java -cp ${OWN_CLASS_PATH} sim.grader.SharedJavac`;
}

/** The path at which javac looks for a source: `game/Main.java`. */
const toBuildPath = ({ folder, name }: CompilationUnit): string => `${folder}${name}.java`;
const isMisnamed = ({ name, path }: CompilationUnit): boolean => name !== getStem(path);
const liesInItsPackage = ({ path, folder }: CompilationUnit): boolean =>
  `/${getFolder(path)}`.toLowerCase().endsWith(`/${folder}`.toLowerCase());

/** If the class that a file is named after has a main, any other main in that file is taken for a self-test. */
function listMains(unit: CompilationUnit): Main<CompilationUnit>[] {
  const folder = getFolder(unit.path);
  const startIn = (type: string): Main<CompilationUnit> => ({
    source: unit,
    name: unit.folder.replaceAll('/', '.') + type,
    root: liesInItsPackage(unit) ? folder.slice(0, folder.length - unit.folder.length) : folder,
  });
  return [
    ...unit.mains.map((type) => ({
      ...startIn(type),
      isHelper: type !== unit.name && unit.mains.includes(unit.name),
    })),
    ...unit.methods.map(([type, method]) => ({ ...startIn(type), method })),
  ];
}

/**
 * One source for each class. `Hero (1).java` gives way to `Hero.java`, and where the same classes lie both loose and
 * in their packages' folders, those count that lie as the main does.
 */
function select(
  main: CompilationUnit,
  own: readonly CompilationUnit[],
  included: readonly CompilationUnit[],
): CompilationUnit[] {
  const mainLiesInPackage = liesInItsPackage(main);
  const rank = (unit: CompilationUnit): number =>
    unit === main ? -1 : 2 * Number(isMisnamed(unit)) + Number(liesInItsPackage(unit) !== mainLiesInPackage);
  const units = new Map<string, CompilationUnit>();
  for (const unit of [...included, ...own.toSorted((a, b) => rank(a) - rank(b))])
    if (!units.has(toBuildPath(unit))) units.set(toBuildPath(unit), unit);
  return [...units.values()].filter(({ path }) => basename(path) !== 'module-info.java');
}

const isUsed = ({ folder, types }: CompilationUnit, words: ReadonlySet<string>): boolean =>
  types.some((type) => words.has(type)) && folder.split('/').every((name) => name === '' || words.has(name));

const isAnnotated = ({ text }: CompilationUnit): boolean => PROCESSED_ANNOTATION.test(stripToCode(text));

/** The sources of two builds. `all` is tried first, and `needed` if an unused source does not compile. */
function listCompiled(
  { main, sources }: Copy<CompilationUnit>,
  isProcessed: boolean,
): Record<'all' | 'needed', CompilationUnit[]> {
  // From the main class javac finds what is used, but not a class that is loaded by name or lies in another's file.
  const codes = sources.map(({ text }) => stripToCode(text));
  const holdsUsedClass = (owner: CompilationUnit, ownAt: number): boolean =>
    owner.types.some(
      (type) => type !== owner.name && codes.some((code, at) => at !== ownAt && code.includes(type)),
    );
  // Nor does it hand a source that it found by itself to the annotation processors.
  const rules = { withoutComments: stripToCode, isUsed };
  const annotated = isProcessed ? findUsedFiles([main.source], sources, rules).filter(isAnnotated) : [];
  const needed = [main.source, ...sources.filter(holdsUsedClass), ...annotated];
  const others = sources.filter(({ imports }) => !imports.some((name) => TEST_LIBRARY.test(name)));
  return { all: [...needed, ...others], needed };
}

/** Lombok reads its settings in the folders above a source, and the sources are compiled elsewhere. */
function findLombokSettings({ main, submitted, included }: Copy<CompilationUnit>): TreeEntry | undefined {
  const isSettings = ({ path }: TreeEntry): boolean => basename(path) === LOMBOK_SETTINGS;
  const isAboveMain = ({ origin }: TreeEntry): boolean =>
    isWithin(main.source.origin.toString(), dirname(origin.toString()));
  const own = submitted.filter(isSettings).filter(isAboveMain);
  return included.find(isSettings) ?? own.toSorted((a, b) => b.path.length - a.path.length)[0];
}

/** The commands that run a built program, with the teacher's jars and the student's by their names in the build folder. */
function formatStarts(
  { name, root, method }: Main,
  { folder, args }: Toolkit,
  teachers: readonly string[],
  students: readonly string[],
): Pick<Recipe, 'run' | 'warm'> {
  const inBuild = (names: readonly string[]): string[] => names.map((one) => `${BUILD_FOLDER}/${one}`);
  const resources = ['.', `./${root}`, 'src/main/resources', 'resources'];
  const joinPath = (jars: readonly string[]): string =>
    [...inBuild([CLASSES, ...jars, ...students]), ...resources].join(':');
  const start = (...words: string[]): string => `${joinCommand('java', ...JVM, ...words)} ${args}`;
  const target = method === undefined ? name : `${name}#${method}`;
  const warm = (jars: readonly string[], ...options: string[]): string =>
    `exec ${start(SHORT_RUN, ...options, '-cp', folder, 'sim.grader.Harness', joinPath(jars), target)}`;
  const sharing = warm([], `-Dsim.shared=${inBuild(teachers).join(':')}`, ...PLAIN_REFLECTION);
  return {
    run:
      method === undefined
        ? start('-cp', joinPath(teachers), name)
        : start('-cp', `${folder}:${joinPath(teachers)}`, 'sim.grader.Launcher', target),
    warm: PLAIN_ARGS.test(args) ? [warm(teachers), ...(teachers.length > 0 ? [sharing] : [])] : [],
  };
}

/** The arguments with which the shared javac compiles some sources of a build folder. */
function formatSharedBuild(units: readonly CompilationUnit[], jars: readonly string[]): string[] {
  const inBuild = (path: string): string => `${LENT_FOLDER}/${path}`;
  return [
    ...[...COMPILER_OPTIONS, ...NO_PROCESSORS, '-sourcepath', inBuild('src'), '-d', inBuild(CLASSES)],
    ...['-cp', [...jars, 'none'].map(inBuild).join(':')],
    ...units.map((unit) => inBuild(`src/${toBuildPath(unit)}`)),
  ];
}

/** The sources are laid out anew in the build folder, as javac wants them. */
function makeRecipe(copy: Copy<CompilationUnit>, toolkit: Toolkit): Recipe {
  const { main, sources: units, included } = copy;
  const [includedJars, ownJars] = [included.filter(isJar), findOwnJars(copy)];
  const jars = new Map([...includedJars, ...ownJars].map((jar, at) => [`${at}.jar`, readContent(jar)]));
  const names = [...jars.keys()];
  const [teachers, students] = [names.slice(0, includedJars.length), names.slice(includedJars.length)];
  // Starting the processors takes longer than compiling does.
  const isProcessed = units.some(isAnnotated) && includedJars.some(holdsProcessor);

  const fromSources = (paths: readonly string[]): string => paths.map((path) => `../${path}`).join(':');
  const build = (list: string): string =>
    `cd ${BUILD_FOLDER}/src && mkdir -p ../${CLASSES} && ${javac(
      useArchive(toolkit.folder),
      ...[...COMPILER_OPTIONS, '-sourcepath', '.', '-d', `../${CLASSES}`, `@../${list}`],
      ...['-cp', fromSources([...names, `../${PROGRAM_FOLDER}`])],
      ...(isProcessed ? ['-processorpath', fromSources(teachers)] : NO_PROCESSORS),
    )}`;
  const lists = Object.entries(listCompiled(copy, isProcessed));
  // The shared javac runs no processor, reads no student's jar, and cannot see the program's folder.
  const isShareable =
    !isProcessed && ownJars.length === 0 && !included.some(({ path }) => CLASS_FILE.test(path));
  const formatList = (some: readonly CompilationUnit[]): string =>
    some.map((unit) => `${JSON.stringify(toBuildPath(unit))}\n`).join('');
  return {
    files: new Map<string, string | Buffer>([
      ...units.map((unit) => [`src/${toBuildPath(unit)}`, unit.text] as const),
      ...jars,
      ...lists.map(([name, some]) => [name, formatList(some)] as const),
      ...given(findLombokSettings(copy)).map((file) => [LOMBOK_SETTINGS, readContent(file)] as const),
    ]),
    builds: lists.map(([name]) => build(name)),
    sharedBuilds: isShareable ? lists.map(([, some]) => formatSharedBuild(some, teachers)) : undefined,
    ...formatStarts(main, toolkit, teachers, students),
    notes: [
      ...units.filter(isMisnamed).map(noteOnName),
      ...ownJars.map(({ path }) => `It uses its own ${path}.`),
    ],
    likelyCause: units.some(isAnnotated) ? ownJars.filter(holdsProcessor).map(blameProcessor)[0] : undefined,
  };
}

/** The student's code is only compiled in a build, and so a processor of theirs is not run. */
const blameProcessor = ({ path }: TreeEntry): string =>
  `It may need the annotation processor in ${path}, which runs only if it is among the course's libraries.`;

const noteOnName = ({ path, name }: CompilationUnit): string =>
  `${basename(path)} is compiled as ${name}.java, after the public class in it.`;

export const java: Language<CompilationUnit> = {
  title: 'Java',
  extensions: ['.java'],
  start: 'a method "public static void main(String[] args)"',
  tools: ['javac', 'java'],
  setup: { command: setUp(), files: OWN_SOURCES },
  compiled: CLASS_FILE,
  lacks: [
    /error: package (?!java\.)(\S+) does not exist\n.*\bimport\b/g,
    /^ +class file for (\S+) not found$/gm,
    /NoClassDefFoundError: (\S+)$/gm,
  ],
  withoutComments,
  startCompiler(toolkit, place) {
    const classPath = `${toolkit}:${toolkit}/tools.jar`;
    const options = [...JVM, SHORT_RUN, useArchive(toolkit), '-Xss16m', '-cp', classPath];
    return new SharedJavac({
      ...place,
      command: `exec ${joinCommand('java', ...options, 'sim.grader.SharedJavac')}`,
    });
  },
  findMains: (units) => units.flatMap(listMains),
  select,
  isUsed,
  makeRecipe,
};
