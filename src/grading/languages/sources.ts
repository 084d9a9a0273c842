import { isUtf8 } from 'node:buffer';
import { basename, dirname, extname } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { sharedLength } from '../../core/lists.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { movedTo, pacer, readContent, Tree, type TreeEntry } from '../programs/tree.ts';
import { getFolder, getStem, type Language, type Source } from './language.ts';

const LARGEST_SOURCE = 4 * MEBIBYTE;
/** Folders of version control, editors and other people's packages. */
const FOREIGN = /(^|\/)(\.[^/]+|node_modules|site-packages|__pycache__|CMakeFiles|venv)\//;
export const TEST_FOLDER = /(^|\/)(tests?|__tests__|checker)\//i;
const TEST_FILE = /^[Tt]est(s|er)?[A-Z_.\d]|(Test|[_.]test|\.spec)s?\.\w+$|^[Cc]hecker\./;
const PACKAGE_FOLDER = /^.*?node_modules\/(@[^/]+\/)?[^/]+\//;

export const isOwnWork = ({ path }: Pick<TreeEntry, 'path'>): boolean => !FOREIGN.test(path);

/** The deepest folder that holds both paths. */
export const commonFolder = (one: string, other: string): string =>
  getFolder(one.slice(0, sharedLength(one, other)));

/** True for a test or a course's checker. A folder such as `test` does not count if `beside` lies in it too. */
export const isTest = ({ path }: Pick<TreeEntry, 'path'>, beside = ''): boolean =>
  TEST_FILE.test(basename(path)) || TEST_FOLDER.test(path.slice(commonFolder(path, beside).length));

/** Makes a test for the files of the npm packages in a tree. Like a jar, such a package is a library and no source. */
export function makePackageTest(tree: Tree): (file: TreeEntry) => boolean {
  const paths = new Set(tree.files.map(({ path }) => path));
  return ({ path }) => {
    const [folder] = PACKAGE_FOLDER.exec(path) ?? [];
    return folder !== undefined && paths.has(`${folder}package.json`);
  };
}

/** Editors on Windows also save in UTF-16 and in their own code page. */
function readSource(file: TreeEntry): string {
  const bytes = toPlainUtf8(readContent(file));
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'windows-1252').decode(bytes);
}

/** Adds `Main.java` beside `Main.JAVA`, which Windows takes for the same and compilers here do not. */
export function withPlainExtensions(tree: Tree, { extensions }: Language): Tree {
  const paths = new Set(tree.entries.map(({ path }) => path));
  const plain = tree.files.flatMap((file) => {
    const extension = extname(file.path);
    if (extensions.includes(extension) || !extensions.includes(extension.toLowerCase())) return [];
    const path = file.path.slice(0, -extension.length) + extension.toLowerCase();
    return paths.has(path) ? [] : movedTo(file, path);
  });
  return new Tree([...tree.entries, ...plain]);
}

/** The sources in which a program is looked for. */
export async function readSources(tree: Tree, { extensions }: Language): Promise<Source[]> {
  const sources: Source[] = [];
  const pace = pacer();
  for (const file of tree.files) {
    if (!extensions.includes(extname(file.path)) || !isOwnWork(file) || file.stats.size > LARGEST_SOURCE)
      continue;
    sources.push({ ...file, text: readSource(file) });
    await pace();
  }
  return sources;
}

/** A program imports such a file by the name of its folder. */
const FOLDER_ENTRY = /^(__init__|index)$/;
const FOLDER_LISTERS = ['readdir', 'readdirSync', 'listdir', 'scandir', 'iterdir', 'iter_modules', 'glob'];
/** Data and compiled libraries, which Node imports too. */
const NO_SOURCE = /\.(json|node)$/i;

/** The names that a text could call a file by. `./lib/sum.test.js` gives `lib`, `sum.test` and `sum`, among others. */
const findWords = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}_$.-]+/gu) ?? []).flatMap((run) => [run, getStem(run), ...run.split(/[.-]/)]);

/** True if the words name each folder on a file's path that marks it as no part of a program, such as `tests`. */
export function namesItsFolders(words: ReadonlySet<string>, { path }: TreeEntry): boolean {
  const setsAside = (folder: string): boolean =>
    isTest({ path: `${folder}/` }) || !isOwnWork({ path: `${folder}/` });
  const folders = path.split('/').slice(0, -1).filter(setsAside);
  // Node looks in `node_modules` without being told to.
  return folders.every((folder) => folder === 'node_modules' || words.has(folder));
}

/** True if the words name a file, or else name its folder and a function such as `readdir`. */
export function isNamedIn(words: ReadonlySet<string>, file: TreeEntry): boolean {
  const stem = getStem(file.path);
  const goesByFolder = FOLDER_ENTRY.test(stem) || FOLDER_LISTERS.some((name) => words.has(name));
  const isNamed =
    (goesByFolder && words.has(basename(dirname(file.path)))) ||
    (!FOLDER_ENTRY.test(stem) && words.has(stem));
  return isNamed && namesItsFolders(words, file);
}

export interface UseRules<File extends TreeEntry> extends Partial<
  Pick<Language, 'withoutComments' | 'imports'>
> {
  /** Whether a program with these words in its sources may use a file that looks like no part of it. */
  readonly isUsed: (file: File, words: ReadonlySet<string>) => boolean;
}

/**
 * Which of a submission's other files a program uses, directly or through one another: those that `isUsed` accepts,
 * and those of any ending that it imports by their whole names.
 */
export function findUsedFiles<File extends TreeEntry>(
  sources: readonly TreeEntry[],
  others: readonly File[],
  rules: UseRules<File>,
): File[] {
  const { withoutComments = (text: string): string => text, imports, isUsed } = rules;
  const [words, imported] = [new Set<string>(), new Set<string>()];
  const used = new Set<File>();
  const isImported = ({ path }: TreeEntry): boolean =>
    imported.has(basename(path).toLowerCase()) && !NO_SOURCE.test(path);
  for (let found = sources; found.length > 0 && used.size < others.length;) {
    for (const file of found.filter(({ stats }) => stats.size <= LARGEST_SOURCE)) {
      const code = withoutComments(readSource(file));
      for (const word of findWords(code)) words.add(word);
      for (const [, name] of imports ? code.matchAll(imports) : [])
        imported.add(name!.replace(/.*[/\\]/, '').toLowerCase());
    }
    const next = others.filter((file) => !used.has(file) && (isImported(file) || isUsed(file, words)));
    for (const file of next) used.add(file);
    found = next;
  }
  return [...used];
}
