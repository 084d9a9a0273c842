import { basename, join } from 'node:path';
import { shellWord } from '../../../core/shell-word.ts';
import { contentOf } from '../../programs/tree.ts';
import { BUILD_FOLDER, folderOf, PROGRAM_FOLDER, stemOf } from '../language.ts';
import type { Copy, Language, Main, Recipe, Source, Toolkit } from '../language.ts';
import HARNESS from './Harness.java?raw';
import { isJar, ownJarsOf } from './jars.ts';
import { unitOf, type Unit } from './unit.ts';
import { canRunWarm } from './warm.ts';

/** The first has an old Java pass over the options that it lacks. */
const JVM = [
  ...['-XX:+IgnoreUnrecognizedVMOptions', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xlog:disable'],
  ...['-Dfile.encoding=UTF-8', '-Duser.language=en', '-Duser.country=US'],
];
/** The optimising compiler costs more than it gains in a short run. */
const SHORT_RUN = '-XX:TieredStopAtLevel=1';
/** The classes of javac as the setup left them loaded, which spares each build a third of its time. */
const ARCHIVE = 'javac.jsa';
const TEST_LIBRARY = /\bimport\s+(static\s+)?org\.(junit|testng)/;

const commandOf = (...words: readonly string[]): string => words.map(shellWord).join(' ');

const javac = (jvmOption: string, ...words: readonly string[]): string =>
  commandOf(
    ...['javac', '-encoding', 'UTF-8', '-nowarn', '-proc:none'],
    ...[...JVM, SHORT_RUN, jvmOption].map((option) => `-J${option}`),
    ...words,
  );

/** Where javac looks for it. */
const fileOf = ({ folder, name }: Unit): string => `${folder}${name}.java`;
const isMisnamed = ({ name, source }: Unit): boolean => name !== stemOf(source.path);
const liesInItsPackage = ({ source, folder }: Unit): boolean =>
  `/${folderOf(source.path)}`.toLowerCase().endsWith(`/${folder}`.toLowerCase());

function mainIn(source: Source): Main[] {
  const unit = unitOf(source);
  if (unit.mainClass === undefined) return [];
  const folder = folderOf(source.path);
  const root = liesInItsPackage(unit) ? folder.slice(0, folder.length - unit.folder.length) : folder;
  return [{ source, name: unit.mainClass, root }];
}

/**
 * One source for each class. `Hero (1).java` gives way to `Hero.java`, and where the same classes lie both loose and
 * in their packages' folders, those count that lie as the main does.
 */
function select(main: Source, own: readonly Source[], included: readonly Source[]): Source[] {
  const isOrderly = liesInItsPackage(unitOf(main));
  const doubt = (unit: Unit): number =>
    unit.source === main ? -1 : 2 * Number(isMisnamed(unit)) + Number(liesInItsPackage(unit) !== isOrderly);
  const units = new Map<string, Unit>();
  for (const unit of [...included.map(unitOf), ...own.map(unitOf).sort((a, b) => doubt(a) - doubt(b))])
    if (!units.has(fileOf(unit))) units.set(fileOf(unit), unit);
  return [...units.values()]
    .map(({ source }) => source)
    .filter(({ path }) => basename(path) !== 'module-info.java');
}

/** The sources are laid out anew in the build folder, as javac wants them. */
function recipeOf(copy: Copy, toolkit: Toolkit): Recipe {
  const { main, sources, included } = copy;
  const units = sources.map(unitOf);
  const ownJars = ownJarsOf(copy, units);
  const jars = new Map(
    [...included.filter(isJar), ...ownJars].map((jar, at) => [`${at}.jar`, contentOf(jar)]),
  );

  // From the main class javac finds what is used, but not a class that is loaded by name or lies in another's file.
  const holdsUsedClass = (owner: Unit): boolean =>
    owner.types.some(
      (type) => type !== owner.name && units.some((unit) => unit !== owner && unit.code.includes(type)),
    );
  const needed = [unitOf(main.source), ...units.filter(holdsUsedClass)];
  const all = [...needed, ...units.filter(({ code }) => !TEST_LIBRARY.test(code))];
  const listOf = (some: readonly Unit[]): string =>
    some.map((unit) => `${JSON.stringify(fileOf(unit))}\n`).join('');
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
    `${commandOf('java', ...JVM, ...words, classPath, main.name)} ${toolkit.args}`;
  return {
    files: new Map<string, string | Buffer>([
      ...units.map((unit) => [`src/${fileOf(unit)}`, unit.source.text] as const),
      ...jars,
      ['all', listOf(all)],
      ['needed', listOf(needed)],
    ]),
    builds: [build('all'), build('needed')],
    run: start('-cp'),
    warm: canRunWarm(units, toolkit.args)
      ? `exec ${start(SHORT_RUN, '-cp', toolkit.folder, 'Harness')}`
      : undefined,
    notes: [
      ...units.filter(isMisnamed).map(noteOnName),
      ...ownJars.map(({ path }) => `It uses its own ${path}.`),
    ],
  };
}

const noteOnName = ({ source, name }: Unit): string =>
  `${basename(source.path)} is compiled as ${name}.java, after the public class in it.`;

export const java: Language = {
  title: 'Java',
  extensions: ['.java'],
  start: 'a method "public static void main(String[] args)"',
  tools: ['javac', 'java'],
  setup: {
    // Not every Java can write the archive, and a build does without one that is missing.
    command: `{ ${javac(`-XX:ArchiveClassesAtExit=${ARCHIVE}`, 'Harness.java')} || javac Harness.java; } && java -cp . Harness`,
    files: { 'Harness.java': HARNESS },
  },
  compiled: /\.class$/,
  mainsOf: (sources) => sources.filter(({ text }) => /\bmain\s*\(/.test(text)).flatMap(mainIn),
  select,
  recipeOf,
};
