import { isUtf8 } from 'node:buffer';
import { basename, extname } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { sharedLength } from '../../core/lists.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { pacer } from '../programs/pace.ts';
import { readContent, movedTo, Tree, type TreeEntry } from '../programs/tree.ts';
import { folderOf, type Language, type Source } from './language.ts';

export const LARGEST_SOURCE = 4 * MEBIBYTE;
/** Folders of version control, editors and other people's packages. */
const FOREIGN = /(^|\/)(\.[^/]+|node_modules|site-packages|__pycache__|CMakeFiles|venv)\//;
export const TEST_FOLDER = /(^|\/)(tests?|__tests__|checker)\//i;
const TEST_FILE = /^[Tt]est(s|er)?[A-Z_.\d]|(Test|[_.]test|\.spec)s?\.\w+$|^[Cc]hecker\./;
const PACKAGE_FOLDER = /^.*?node_modules\/(@[^/]+\/)?[^/]+\//;

export const isOwnWork = ({ path }: Pick<TreeEntry, 'path'>): boolean => !FOREIGN.test(path);

/** The deepest folder that holds both paths. */
export const commonFolder = (one: string, other: string): string =>
  folderOf(one.slice(0, sharedLength(one, other)));

/** A test, or a course's checker. The folders that a file shares with `beside` say nothing about it. */
export const isTest = ({ path }: Pick<TreeEntry, 'path'>, beside = ''): boolean =>
  TEST_FILE.test(basename(path)) || TEST_FOLDER.test(path.slice(commonFolder(path, beside).length));

/** Tells the files of the npm packages in a tree. Like a jar, such a package is a library and no source. */
export function inPackagesOf(tree: Tree): (file: TreeEntry) => boolean {
  const paths = new Set(tree.files.map(({ path }) => path));
  return ({ path }) => {
    const [folder] = PACKAGE_FOLDER.exec(path) ?? [];
    return folder !== undefined && paths.has(`${folder}package.json`);
  };
}

/** Editors on Windows also save in UTF-16 and in their own code page. */
export function readSource(file: TreeEntry): string {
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
export async function sourcesIn(tree: Tree, { extensions }: Language): Promise<Source[]> {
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
