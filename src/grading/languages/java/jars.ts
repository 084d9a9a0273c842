import { MEBIBYTE } from '../../../core/files.ts';
import { readContent, type TreeEntry } from '../../programs/tree.ts';
import { getFolder, type Copy } from '../language.ts';
import type { CompilationUnit } from './shared-javac.ts';

const LARGEST_JAR = 64 * MEBIBYTE;
/** The `com.google.gson.` of `com.google.gson.Gson`. Java's own packages are no library's. */
const LIBRARY_PACKAGE = /^(?!javax?\.)([a-z]\w*\.)+/;
const PROCESSOR_LIST = 'META-INF/services/javax.annotation.processing.Processor';

export const isJar = ({ path }: TreeEntry): boolean => /\.jar$/i.test(path);

export const holdsProcessor = (jar: TreeEntry): boolean => readContent(jar).includes(PROCESSOR_LIST);

/** The student's jars that hold a package which is imported and found nowhere else, and the jars beside those. */
export function findOwnJars({ submitted, included, sources }: Copy<CompilationUnit>): TreeEntry[] {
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
