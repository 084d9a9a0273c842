import { extname } from 'node:path';
import { groupBy } from '../../core/lists.ts';
import { listFirst } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import type { LanguageName } from '../course/limits.ts';
import { LANGUAGES, SOURCE_ENDINGS } from '../languages/languages.ts';
import { isOwnWork } from '../languages/sources.ts';
import { LITTER } from '../programs/tree.ts';

/** Includes the kinds that cannot be opened, so that their authors learn why. A jar is a library, and no archive. */
export const ARCHIVE_ENDING = /(\.tar)?\.(zip|tar|t?gz|rar|7z|t?xz|t?bz2|zst)$/i;

export const isArchive = (path: string): boolean => ARCHIVE_ENDING.test(path) && isOwnWork({ path });

export function isSource(path: string, language?: LanguageName): boolean {
  const ending = extname(path).toLowerCase();
  const fits = language ? LANGUAGES[language].extensions.includes(ending) : SOURCE_ENDINGS.has(ending);
  return fits && isOwnWork({ path });
}

export const isLitter = (path: string): boolean => path.split('/').some((name) => LITTER.test(name));

/** Leaves room for an id within the 255 bytes of a folder's name. */
const MAX_NAME_BYTES = 160;

interface Named {
  readonly name: string;
  /** What tells namesakes apart, such as a participant's number, or ''. */
  readonly id: string;
}

/** A few names of files, for a message. */
export const listSome = (names: readonly string[]): string =>
  listFirst(names.map((name) => printable(name).replace(/\s/g, ' ')));

/** A name that a folder may have on any system, since feedback is handed out. */
function toSafeName(name: string): string {
  const safe = name.normalize().replace(/[\p{Cc}\\/:*?"<>|]/gu, '_');
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(MAX_NAME_BYTES));
  return safe.slice(0, read).replace(/^[\s.]+|[\s.]+$/g, '') || 'unnamed';
}

/** The name itself, or else the first free one of `name (2)`, `name (3)` and so on. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name} (${count})`;
  return free;
}

/** Safe names that differ by more than letter case, which macOS and Windows ignore. */
export function withUniqueNames<One extends Named>(students: readonly One[]): One[] {
  const names = students.map(({ name }) => toSafeName(name));
  const namesakes = groupBy(names, (name) => name.toLowerCase());
  const taken = new Set<string>();
  return names.map((name, at) => {
    const { id } = students[at]!;
    const isShared = namesakes.get(name.toLowerCase())!.length > 1;
    const wanted = isShared && id !== '' ? `${name} (${id})` : name;
    const unique = freeName(wanted, (other) => taken.has(other.toLowerCase()));
    taken.add(unique.toLowerCase());
    return { ...students[at]!, name: unique };
  });
}
