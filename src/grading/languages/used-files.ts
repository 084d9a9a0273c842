import { basename, dirname } from 'node:path';
import type { TreeEntry } from '../programs/tree.ts';
import { isOwnWork, isTest, LARGEST_SOURCE, readSource } from './file-kinds.ts';
import { stemOf, type Language } from './language.ts';

/** A program imports such a file by the name of its folder. */
const FOLDER_ENTRY = /^(__init__|index)$/;
const FOLDER_LISTERS = ['readdir', 'readdirSync', 'listdir', 'scandir', 'iterdir', 'iter_modules', 'glob'];
/** Data and compiled libraries, which Node imports too. */
const NO_SOURCE = /\.(json|node)$/i;

/** The names that a text could call a file by. `./lib/sum.test.js` gives `lib`, `sum.test` and `sum`, among others. */
const findWords = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}_$.-]+/gu) ?? []).flatMap((run) => [run, stemOf(run), ...run.split(/[.-]/)]);

/** Whether some words name each folder, such as `tests` or `.old`, that sets a file aside. */
export function namesItsFolders(words: ReadonlySet<string>, { path }: TreeEntry): boolean {
  const setsAside = (folder: string): boolean =>
    isTest({ path: `${folder}/` }) || !isOwnWork({ path: `${folder}/` });
  const folders = path.split('/').slice(0, -1).filter(setsAside);
  // Node looks in `node_modules` without being told to.
  return folders.every((folder) => folder === 'node_modules' || words.has(folder));
}

/** Whether some words name a file, or name its folder and a function with which to load all that is in one. */
export function isNamedIn(words: ReadonlySet<string>, file: TreeEntry): boolean {
  const stem = stemOf(file.path);
  const goesByFolder = FOLDER_ENTRY.test(stem) || FOLDER_LISTERS.some((name) => words.has(name));
  const isNamed =
    (goesByFolder && words.has(basename(dirname(file.path)))) ||
    (!FOLDER_ENTRY.test(stem) && words.has(stem));
  return isNamed && namesItsFolders(words, file);
}

export interface UseRules extends Partial<Pick<Language, 'withoutComments' | 'imports'>> {
  /** Whether a program with these words in its sources may use a file that looks like no part of it. */
  readonly isUsed: (file: TreeEntry, words: ReadonlySet<string>) => boolean;
}

/**
 * Which of a submission's other files a program uses, directly or through one another: those that `isUsed` accepts,
 * and those of any ending that it imports by their whole names.
 */
export function findUsedFiles(
  sources: readonly TreeEntry[],
  others: readonly TreeEntry[],
  rules: UseRules,
): TreeEntry[] {
  const { withoutComments = (text): string => text, imports, isUsed } = rules;
  const [words, imported] = [new Set<string>(), new Set<string>()];
  const used = new Set<TreeEntry>();
  const isImported = ({ path }: TreeEntry): boolean =>
    imported.has(basename(path).toLowerCase()) && !NO_SOURCE.test(path);
  for (let found = sources; found.length > 0 && used.size < others.length;) {
    for (const file of found.filter(({ stats }) => stats.size <= LARGEST_SOURCE)) {
      const code = withoutComments(readSource(file));
      for (const word of findWords(code)) words.add(word);
      for (const [, name] of imports ? code.matchAll(imports) : [])
        imported.add(name!.replace(/.*[/\\]/, '').toLowerCase());
    }
    found = others.filter((file) => !used.has(file) && (isImported(file) || isUsed(file, words)));
    for (const file of found) used.add(file);
  }
  return [...used];
}
