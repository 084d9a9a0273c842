import { isUtf8 } from 'node:buffer';
import { basename, extname } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { distinct, sharedLength } from '../../core/lists.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { pacer } from '../programs/pace.ts';
import { contentOf, movedTo, Tree, type Entry } from '../programs/tree.ts';
import { codeOf, folderOf, type Copy, type Language, type Main, type Source } from './language.ts';

const LARGEST_SOURCE = 4 * MEBIBYTE;
/** Folders of version control, editors and other people's packages. */
const FOREIGN = /(^|\/)(\.[^/]+|node_modules|site-packages|__pycache__|CMakeFiles|venv)\//;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|checker)\//i;
const TEST_FILE = /^[Tt]est(s|er)?[A-Z_.\d]|(Test|[_.]test|\.spec)s?\.\w+$|^[Cc]hecker\./;
const USUAL_MAIN = /^(main|__main__|index|app)\.\w+$/i;
/** What an editor or Maven puts between a project's folder and its sources. */
const SOURCE_FOLDER = /(?<=^|\/)src\/(main\/java\/)?$/;

export const isOwnWork = ({ path }: { path: string }): boolean => !FOREIGN.test(path);

const foldersOf = (path: string): string[] => path.split('/').slice(0, -1);
const nameOf = ({ source }: Main): string => basename(source.path).toLowerCase();

/** The deepest folder that holds both paths. */
const commonFolder = (one: string, other: string): string => folderOf(one.slice(0, sharedLength(one, other)));

/** A test, or a course's checker. The folders that a file shares with `beside` say nothing about it. */
export const isTest = ({ path }: Entry, beside = ''): boolean =>
  TEST_FILE.test(basename(path)) || TEST_FOLDER.test(path.slice(commonFolder(path, beside).length));

/** Editors on Windows also save in UTF-16 and in their own code page. */
function textOf(saved: Buffer): string {
  const bytes = toPlainUtf8(saved);
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'windows-1252').decode(bytes);
}

export async function sourcesIn(tree: Tree, { extensions }: Language): Promise<Source[]> {
  const sources: Source[] = [];
  const pace = pacer();
  for (const file of tree.files) {
    if (!extensions.includes(extname(file.path)) || !isOwnWork(file) || file.stats.size > LARGEST_SOURCE)
      continue;
    sources.push({ ...file, text: textOf(contentOf(file)) });
    await pace();
  }
  return sources;
}

/** Whether `--main` names it: by its name, the end of its name, or the end of its path, in any letter case. */
function isNamed({ name, source }: Main, wanted: string): boolean {
  const endsIn = (text: string, mark: string): boolean =>
    (mark + text).toLowerCase().endsWith(mark + wanted.replace(/^\.\//, '').toLowerCase());
  return endsIn(name, '.') || endsIn(source.path, '/');
}

/** Java courses often start a program in `Test.java`. A checker of that name shows by calling another main. */
const isMisnamedTest = ({ source: { path, text } }: Main): boolean =>
  basename(path) === 'Test.java' && !TEST_FOLDER.test(path) && !/\.\s*main\s*\(/.test(codeOf(text));

/** The programs that are worth trying, the likeliest first. The teacher's own serves where the student has none. */
export function choose(own: readonly Main[], included: readonly Main[], wanted?: string): Main[] {
  const fits = (main: Main): boolean => (wanted === undefined ? !isTest(main.source) : isNamed(main, wanted));
  const fallback = wanted === undefined ? own : [];
  const likely = [own.filter(fits), included.filter(fits), fallback].find((mains) => mains.length > 0) ?? [];
  const isUsual = (main: Main): number => Number(USUAL_MAIN.test(nameOf(main)));
  return distinct([
    ...likely.toSorted(
      (a, b) => isUsual(b) - isUsual(a) || foldersOf(a.root).length - foldersOf(b.root).length,
    ),
    ...fallback.filter(isMisnamedTest),
  ]);
}

/** More for a path that shares more folders with a root, and more again if it lies under that root. */
const closeness = (path: string, root: string): number =>
  2 * foldersOf(commonFolder(path, root)).length + Number(path.startsWith(root));

/** What a submission holds, and what the teacher adds to it. */
export interface Material {
  readonly tree: Tree;
  readonly sources: readonly Source[];
  readonly included: Tree;
  readonly includedSources: readonly Source[];
}

export interface Layout {
  readonly copy: Copy;
  /** The student's files and the included ones, as they are to lie in the folder that the program runs in. */
  readonly own: Tree;
  readonly included: Tree;
  /** The student's sources, without tests. */
  readonly sources: Tree;
}

/** Whether a file is part of a main's copy. Mains of one file name are copies, and a file goes with the nearest. */
function partOf(main: Main, mains: readonly Main[]): (entry: Entry) => boolean {
  const rivals = mains.filter((other) => other !== main && nameOf(other) === nameOf(main));
  return ({ path }) =>
    path === main.source.path ||
    rivals.every(
      ({ source, root }) => path !== source.path && closeness(path, main.root) >= closeness(path, root),
    );
}

/** Gathers the copy that a main belongs to, in the project's folder, which holds all of its sources. */
export function layOut(main: Main, mains: readonly Main[], material: Material, language: Language): Layout {
  const { tree, sources, included, includedSources } = material;
  const holding = (files: readonly Entry[], start: string): string =>
    files.reduce((folder, { path }) => commonFolder(folder, path), start);
  const isIncluded = includedSources.includes(main.source);
  const root = isIncluded ? holding(sources, sources[0]!.path) : main.root;
  const atRoot = <File extends Entry>(file: File): File => movedTo(file, root + file.path);
  const start = isIncluded ? atRoot(main.source) : main.source;
  const belongs = isIncluded ? () => true : partOf(main, mains);

  const teachers = includedSources.map(atRoot);
  const students = sources
    .filter((source) => belongs(source) && !teachers.some(({ path }) => path === source.path))
    .sort((a, b) => closeness(b.path, root) - closeness(a.path, root) || a.path.length - b.path.length);
  const selected = new Set(language.select?.(start, students, teachers) ?? [...teachers, ...students]);
  const work = students.filter(
    (source) => selected.has(source) && (source === start || !isTest(source, root)),
  );
  const unused = new Set(students.filter((source) => !selected.has(source)).map(({ path }) => path));
  const isKept = (entry: Entry): boolean =>
    belongs(entry) && !unused.has(entry.path) && !language.compiled?.test(entry.path);

  const folder = holding(work, root.replace(SOURCE_FOLDER, ''));
  const inFolder = <File extends Entry>(files: readonly File[]): File[] =>
    files
      .filter(({ path }) => path.startsWith(folder))
      .map((file) => movedTo(file, file.path.slice(folder.length)));
  return {
    copy: {
      main: { ...main, source: inFolder([start])[0]!, root: root.slice(folder.length) },
      sources: inFolder([...selected]),
      included: included.files,
      submitted: tree.files.filter(isOwnWork),
    },
    own: new Tree(inFolder(tree.entries.filter(isKept))),
    // Imports look beside the main, while a program opens its data, and a check its rules, in the project's folder.
    included: new Tree([
      ...included.entries,
      ...(root === folder ? [] : inFolder(included.entries.map(atRoot))),
    ]),
    sources: new Tree(inFolder(work)),
  };
}
