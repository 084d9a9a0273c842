import { MEBIBYTE } from '../../../core/files.ts';
import { contentOf, type Entry } from '../../programs/tree.ts';
import { folderOf, type Copy } from '../language.ts';
import type { Unit } from './unit.ts';

const LARGEST_JAR = 64 * MEBIBYTE;
const IMPORTED_PACKAGE = /\bimport\s+(?:static\s+)?(?!javax?\.)((?:[a-z]\w*\.)+)/g;

export const isJar = ({ path }: Entry): boolean => path.endsWith('.jar');

/** The student's jars that hold a package which is imported and found nowhere else, and the jars beside those. */
export function ownJarsOf({ submitted, included }: Copy, units: readonly Unit[]): Entry[] {
  const imports = units.flatMap(({ code }) => [...code.matchAll(IMPORTED_PACKAGE)]);
  const lacking = new Set(imports.map(([, name]) => name!.replaceAll('.', '/')));
  for (const { folder } of units) lacking.delete(folder);

  // A jar lists its files in plain text, so a mere pointer to one, as Git LFS leaves, supplies nothing.
  function supplies(jar: Entry): boolean {
    if (lacking.size === 0 || jar.stats.size > LARGEST_JAR) return false;
    const bytes = contentOf(jar);
    const held = [...lacking].filter((folder) => bytes.includes(folder));
    for (const folder of held) lacking.delete(folder);
    return held.length > 0;
  }
  included.filter(isJar).forEach(supplies);
  const jars = submitted.filter(isJar);
  const folders = jars.filter(supplies).map(({ path }) => folderOf(path));
  return jars.filter(({ path }) => folders.includes(folderOf(path)));
}
