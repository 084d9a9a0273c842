import { basename, extname } from 'node:path';
import { distinct } from '../../core/lists.ts';
import { movedTo, Tree, type TreeEntry } from '../programs/tree.ts';
import { stripToCode, type Copy, type Language, type Main, type Source } from './language.ts';
import {
  commonFolder,
  findUsedFiles,
  isNamedIn,
  isOwnWork,
  isTest,
  makePackageTest,
  TEST_FOLDER,
} from './sources.ts';

const USUAL_MAIN = /^(main|__main__|index|app)\.\w+$/i;
/** What an editor or Maven puts between a project's folder and its sources. */
const SOURCE_FOLDER = /(?<=^|\/)src\/(main\/java\/)?$/;

const splitFolders = (path: string): string[] => path.split('/').slice(0, -1);
const lowerFileName = ({ source }: Main): string => basename(source.path).toLowerCase();

/** Whether `--main` names a main: by its name, the end of its name, or the end of its path, in any letter case. */
function isNamed({ name, source, isHelper }: Main, wanted: string): boolean {
  const endsIn = (text: string, mark: string): boolean =>
    (mark + text).toLowerCase().endsWith(mark + wanted.replace(/^\.\//, '').toLowerCase());
  return endsIn(name, '.') || (!isHelper && endsIn(source.path, '/'));
}

/** Whether `--main` names a method, as `app.Game.play` or the end of that. `Game` names a class, and no method `game`. */
const namesMethod = ({ name, method }: Main, wanted: string): boolean =>
  `.${wanted}`.endsWith(`.${method!}`) &&
  `.${name}.${method!}`
    .replaceAll('$', '.')
    .toLowerCase()
    .endsWith(`.${wanted.replaceAll('$', '.')}`.toLowerCase());

export const isMethod = ({ method }: Main): boolean => method !== undefined;

/** Java courses often start a program in `Test.java`. But one that calls another main is the course's checker. */
const isMisnamedTest = ({ source: { path, text } }: Main): boolean =>
  basename(path) === 'Test.java' && !TEST_FOLDER.test(path) && !/\.\s*main\s*\(/.test(stripToCode(text));

/** The programs that are worth trying, the likeliest first. An included main serves a student who has none. */
export function choose(own: readonly Main[], included: readonly Main[], wanted?: string): Main[] {
  const fits = (main: Main): boolean =>
    !isMethod(main) &&
    (wanted === undefined ? !isTest(main.source) && !main.isHelper : isNamed(main, wanted));
  const isCalled = (main: Main): boolean =>
    isMethod(main) && wanted !== undefined && namesMethod(main, wanted);
  const fallback = wanted === undefined ? own.filter((main) => !main.isHelper && !isMethod(main)) : [];
  const choices = [fits, isCalled].flatMap((test) => [own.filter(test), included.filter(test)]);
  const likely = [...choices, fallback].find((mains) => mains.length > 0) ?? [];
  const isUsual = (main: Main): number => Number(USUAL_MAIN.test(lowerFileName(main)));
  return distinct([
    ...likely.toSorted(
      (a, b) => isUsual(b) - isUsual(a) || splitFolders(a.root).length - splitFolders(b.root).length,
    ),
    ...fallback.filter(isMisnamedTest),
  ]);
}

/** How near a path is to a root: two points for each folder that they share, and one if it lies under the root. */
const rateCloseness = (path: string, root: string): number =>
  2 * splitFolders(commonFolder(path, root)).length + Number(path.startsWith(root));

/** What a submission holds, and what the teacher adds to it. */
export interface SubmissionFiles {
  readonly tree: Tree;
  readonly sources: readonly Source[];
  readonly included: Tree;
  readonly includedSources: readonly Source[];
}

export interface CopyLayout {
  readonly copy: Copy;
  /** The student's files and the included ones, as they are to lie in the folder that the program runs in. */
  readonly own: Tree;
  readonly included: Tree;
  /** The student's sources. The copy holds no others, so the program can use no others. */
  readonly sources: Tree;
}

/**
 * Makes a test for the files of one copy of a program. Two mains with the same file name belong to different copies,
 * and each file belongs to the nearest.
 */
function makeCopyTest(main: Main, mains: readonly Main[]): (entry: TreeEntry) => boolean {
  const rivals = mains.filter((other) => other !== main && lowerFileName(other) === lowerFileName(main));
  return ({ path }) =>
    path === main.source.path ||
    rivals.every(
      ({ source, root }) =>
        path !== source.path && rateCloseness(path, main.root) >= rateCloseness(path, root),
    );
}

const isParsed = (file: TreeEntry): file is Source => 'text' in file;

interface SourceKinds {
  /** The sources that are certainly part of the program. */
  readonly certain: readonly Source[];
  readonly tests: readonly Source[];
  /** All the sources in which a program was looked for. */
  readonly searched: readonly Source[];
}

/**
 * Finds the tests, hidden files and files of other endings that a program uses, and keeps no other sources for its
 * copy. So a student cannot keep code from a check or a plagiarism detector by what they call it.
 */
function findUsedExtras(
  handedIn: Tree,
  { certain, tests, searched }: SourceKinds,
  language: Language,
): { used: TreeEntry[]; kept: TreeEntry[] } {
  const isInPackage = makePackageTest(handedIn);
  const isCode = (entry: TreeEntry): boolean =>
    !entry.stats.isDirectory() && language.extensions.includes(extname(entry.path)) && !isInPackage(entry);
  const origins = new Set(searched.map(({ origin }) => origin));
  const unsearched = handedIn.files.filter((file) => !origins.has(file.origin) && !isInPackage(file));
  const used = findUsedFiles(certain, [...tests, ...unsearched], {
    ...language,
    isUsed: (file, words) =>
      isParsed(file) && language.isUsed
        ? language.isUsed(file, words)
        : isCode(file) && isNamedIn(words, file),
  });
  const paths = new Set([...certain, ...used].map(({ path }) => path));
  return { used, kept: handedIn.entries.filter((entry) => !isCode(entry) || paths.has(entry.path)) };
}

/** Gathers the copy that a main belongs to, in the project's folder, which holds all of its sources. */
export function layOut(
  main: Main,
  mains: readonly Main[],
  files: SubmissionFiles,
  language: Language,
): CopyLayout {
  const { tree, sources, included, includedSources } = files;
  const findCommonFolder = (files: readonly TreeEntry[], start: string): string =>
    files.reduce((folder, { path }) => commonFolder(folder, path), start);
  const isIncluded = includedSources.includes(main.source);
  const root = isIncluded ? findCommonFolder(sources, sources[0]!.path) : main.root;
  const atRoot = <File extends TreeEntry>(file: File): File => movedTo(file, root + file.path);
  const start = isIncluded ? atRoot(main.source) : main.source;
  const belongs = isIncluded ? () => true : makeCopyTest(main, mains);

  const teachers = includedSources.map(atRoot);
  const students = sources
    .filter((source) => belongs(source) && !teachers.some(({ path }) => path === source.path))
    .sort(
      (a, b) => rateCloseness(b.path, root) - rateCloseness(a.path, root) || a.path.length - b.path.length,
    );
  const selected = new Set(language.select?.(start, students, teachers) ?? [...teachers, ...students]);
  const replaced = new Set(teachers.map(({ path }) => path));
  const handedIn = tree.filter(
    (entry) => belongs(entry) && !replaced.has(entry.path) && !language.compiled?.test(entry.path),
  );
  const own = students.filter((source) => selected.has(source));
  const tests = own.filter((source) => source !== start && isTest(source, root));
  const evident = own.filter((source) => !tests.includes(source));
  const { used, kept } = findUsedExtras(
    handedIn,
    { certain: [...teachers, ...evident], tests, searched: students },
    language,
  );
  const work = [...evident, ...used];

  const folder = findCommonFolder(work, root.replace(SOURCE_FOLDER, ''));
  const inFolder = <File extends TreeEntry>(files: readonly File[]): File[] =>
    files
      .filter(({ path }) => path.startsWith(folder))
      .map((file) => movedTo(file, file.path.slice(folder.length)));
  return {
    copy: {
      main: { ...main, source: inFolder([start])[0]!, root: root.slice(folder.length) },
      sources: inFolder([...selected].filter((source) => teachers.includes(source) || work.includes(source))),
      included: included.files,
      submitted: tree.files.filter(isOwnWork),
    },
    own: new Tree(inFolder(kept)),
    // Imports look beside the main, while a program opens its data, and a check its rules, in the project's folder.
    included: new Tree([
      ...included.entries,
      ...(root === folder ? [] : inFolder(included.entries.map(atRoot))),
    ]),
    sources: new Tree(inFolder(work)),
  };
}
