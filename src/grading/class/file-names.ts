import { extname } from 'node:path';
import type { LanguageName } from '../course/limits.ts';
import { isOwnWork } from '../languages/file-kinds.ts';
import { LANGUAGES, SOURCE_ENDINGS } from '../languages/languages.ts';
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
