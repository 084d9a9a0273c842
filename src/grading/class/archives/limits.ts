import { MEBIBYTE } from '../../../core/files.ts';
import { grouped } from '../../../core/wording.ts';
import { BadArchive } from './entry.ts';

export const MAX_BYTES = 1024 * MEBIBYTE;
export const MAX_FILES = 100_000;
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 768;

const SOURCES_ONLY = 'Pack only the sources, without builds, libraries or data.';

export const tooLarge = (): BadArchive =>
  new BadArchive(`unpacks to more than the limit of ${grouped(MAX_BYTES / MEBIBYTE)} MiB`, SOURCES_ONLY);

export const tooManyFiles = (limit: number): BadArchive =>
  new BadArchive(`holds more than the limit of ${grouped(limit)} files and folders`, SOURCES_ONLY);

/** What an archive takes once it is unpacked. */
export interface Size {
  readonly bytes: number;
  readonly files: number;
}

export const NOTHING: Size = { bytes: 0, files: 0 };

/** Refuses a sum that is past a limit. */
export function sumWithinLimits(one: Size, other: Size): Size {
  const sum = { bytes: one.bytes + other.bytes, files: one.files + other.files };
  if (sum.bytes > MAX_BYTES) throw tooLarge();
  if (sum.files > MAX_FILES) throw tooManyFiles(MAX_FILES);
  return sum;
}

export function requireShortPath(path: string): void {
  const isLong = (text: string, limit: number): boolean => Buffer.byteLength(text) > limit;
  if (isLong(path, MAX_PATH_BYTES) || path.split('/').some((name) => isLong(name, MAX_NAME_BYTES)))
    throw new BadArchive('holds a path that is too long', 'Use shorter names and fewer folders.');
}
