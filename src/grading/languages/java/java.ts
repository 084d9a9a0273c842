import { basename, join, parse } from 'node:path';
import { MEBIBYTE } from '../../../core/files.ts';
import { shellWord } from '../../../core/shell-word.ts';
import { listed } from '../../../core/wording.ts';
import { contentOf, type Entry } from '../../programs/tree.ts';
import { BUILD_FOLDER, folderOf, PROGRAM_FOLDER } from '../language.ts';
import type { Copy, Language, Main, Recipe, Source, Toolkit } from '../language.ts';
import HARNESS from './Harness.java?raw';
import { unitOf, type Unit } from './unit.ts';
import { harnessArguments } from './warm.ts';

const LARGEST_JAR = 64 * MEBIBYTE;
/** Old Javas pass over the options that they lack. */
const JVM = '-XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData';
const NEUTRAL = '-Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US';
/** The optimising compiler costs more than it gains in a short run. */
const SHORT_RUN = '-XX:TieredStopAtLevel=1';
/** The classes of javac as the setup left them loaded, which spares each build a third of its time. */
const ARCHIVE = 'javac.jsa';

const javac = (jvmOption: string): string =>
  [...`${JVM} ${NEUTRAL} ${SHORT_RUN} -Xlog:disable`.split(' '), jvmOption]
    .map((option) => shellWord(`-J${option}`))
    .reduce((command, option) => `${command} ${option}`, 'javac -encoding UTF-8 -nowarn -proc:none');

const fileOf = ({ folder, name }: Unit): string => `${folder}${name}.java`;
const isMisnamed = ({ name, source }: Unit): boolean => name !== parse(source.path).name;
const isJar = ({ path }: Entry): boolean => path.endsWith('.jar');

function mainIn(source: Source): Main[] {
  const { mainClass, folder } = unitOf(source);
  if (mainClass === undefined) return [];
  const lies = folderOf(source.path);
  const isInPlace = `/${lies}`.toLowerCase().endsWith(`/${folder}`.toLowerCase());
  return [{ source, name: mainClass, root: isInPlace ? lies.slice(0, lies.length - folder.length) : lies }];
}

/** One source for each class, by the path at which javac looks for it. `Hero (1).java` gives way to `Hero.java`. */
function unitsOf({ main, sources }: Copy): Map<string, Unit> {
  const all = sources.filter(({ path }) => basename(path) !== 'module-info.java').map(unitOf);
  const units = new Map<string, Unit>();
  for (const unit of all.sort((a, b) => Number(isMisnamed(a)) - Number(isMisnamed(b))))
    if (unit.source === main.source || !units.has(fileOf(unit))) units.set(fileOf(unit), unit);
  return units;
}

/** The student's jars that hold a package which is imported and found nowhere else, and the jars beside those. */
function ownJarsOf({ submitted, included }: Copy, units: readonly Unit[]): Entry[] {
  const imports = units.flatMap(({ code }) => [
    ...code.matchAll(/\bimport\s+(?:static\s+)?((?:[a-z]\w*\.)+)/g),
  ]);
  const lacking = new Set(
    imports.map(([, name]) => name!.replaceAll('.', '/')).filter((name) => !/^javax?\//.test(name)),
  );
  for (const { folder } of units) lacking.delete(folder);
  // A jar lists its files in plain text, so one that is damaged or only a pointer to a large file supplies nothing.
  const supplies = (jar: Entry): boolean => {
    if (lacking.size === 0 || jar.stats.size > LARGEST_JAR) return false;
    const bytes = contentOf(jar);
    return [...lacking].filter((name) => bytes.includes(name) && lacking.delete(name)).length > 0;
  };
  included.filter(isJar).forEach(supplies);
  const jars = submitted.filter(isJar);
  const folders = jars.filter(supplies).map(({ path }) => folderOf(path));
  return jars.filter(({ path }) => folders.includes(folderOf(path)));
}

/** Keys with no `hashCode` of their own come out of a hash table in another order in a warm JVM. */
function mayGoByAddress(units: readonly Unit[]): boolean {
  const code = units.map((unit) => unit.code).join('\n');
  const hashed = (kind: string): boolean =>
    new RegExp(
      `\\b(Hash)?${kind}\\s*(\\(|<\\s*(?!(String|Integer|Long|Character|Double|Float)\\s*[,>]|>|\\s))`,
    ).test(code);
  const walksMap = /\b(keySet|values|entrySet|forEach)\b/.test(
    code.replace(/\b[A-Z]\w*[a-z]\w*\.values\b/g, ''),
  );
  return (
    hashed('Set') || ((hashed('Map') || /Hashtable|IdentityHashMap|groupingBy|toMap/.test(code)) && walksMap)
  );
}

function recipeOf(copy: Copy, { folder, args }: Toolkit): Recipe {
  const { main, included } = copy;
  const units = [...unitsOf(copy).values()];
  const ownJars = ownJarsOf(copy, units);
  const jars = [...included.filter(isJar), ...ownJars].map(
    (jar, at) => [`${at}.jar`, contentOf(jar)] as const,
  );

  // Javac finds what the main class uses, but not a class that is loaded by name or lies in another's file.
  const isUsed = (type: string, owner: Unit): boolean =>
    units.some((unit) => unit !== owner && unit.code.includes(type));
  const needed = units.filter(
    (unit) =>
      unit.source === main.source || unit.types.some((type) => type !== unit.name && isUsed(type, unit)),
  );
  const all = units.filter(({ code }) => !/\bimport\s+(static\s+)?org\.(junit|testng)/.test(code));
  const listOf = (some: readonly Unit[]): string =>
    some.map((unit) => `${JSON.stringify(fileOf(unit))}\n`).join('');

  const libraries = jars.map(([name]) => name);
  const compilePath = [...libraries.map((name) => `../${name}`), `../../${PROGRAM_FOLDER}`].join(':');
  const build = (list: string): string =>
    `cd ${BUILD_FOLDER}/src && mkdir -p ../classes && ${javac(`-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`)} ` +
    `-XDstringConcat=inline -Xprefer:source -sourcepath . -cp ${compilePath} -d ../classes @../${list}`;
  const resources = ['.', `./${main.root}`, 'src/main/resources', 'resources'];
  const classPath = shellWord(
    ['classes', ...libraries]
      .map((name) => `${BUILD_FOLDER}/${name}`)
      .concat(resources)
      .join(':'),
  );
  const harness = mayGoByAddress(units) ? undefined : harnessArguments(args);
  return {
    files: new Map<string, string | Buffer>([
      ...units.map((unit) => [`src/${fileOf(unit)}`, unit.source.text] as const),
      ...jars,
      ['all', listOf([...needed, ...all])],
      ['needed', listOf(needed)],
    ]),
    builds: [build('all'), build('needed')],
    run: `java ${JVM} ${NEUTRAL} -cp ${classPath} ${shellWord(main.name)} ${args}`,
    warm:
      harness &&
      `exec java ${JVM} ${NEUTRAL} ${SHORT_RUN} -cp ${shellWord(folder)} Harness ${classPath} ${shellWord(main.name)} ${harness}`,
    notes: [
      ...units
        .filter(isMisnamed)
        .map(
          ({ source, name }) => `${source.path} is compiled as ${name}.java, after the public class in it.`,
        ),
      ...(ownJars.length > 0
        ? [
            `It uses its own ${listed(
              ownJars.map(({ path }) => path),
              'and',
            )}.`,
          ]
        : []),
    ],
  };
}

export const java: Language = {
  title: 'Java',
  extensions: ['.java'],
  start: 'a method "public static void main(String[] args)"',
  tools: ['javac', 'java'],
  setup: {
    // Not every Java can write the archive, and a build does without one that is missing.
    command: `{ ${javac(`-XX:ArchiveClassesAtExit=${ARCHIVE}`)} Harness.java || javac Harness.java; } && java ${JVM} -cp . Harness`,
    files: { 'Harness.java': HARNESS },
  },
  compiled: /\.class$/,
  mainsOf: (sources) => sources.filter(({ text }) => /\bmain\s*\(/.test(text)).flatMap(mainIn),
  recipeOf,
};
