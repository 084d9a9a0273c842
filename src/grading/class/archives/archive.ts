import { MEBIBYTE } from '../../../core/files.ts';
import { grouped } from '../../../core/wording.ts';

/** An archive that cannot be unpacked. The message follows its name: `game.zip` `needs a password`. */
export class BadArchive extends Error {
  override readonly name = 'BadArchive';

  constructor(
    message: string,
    /** What its author can do about it. */
    readonly advice = 'Pack the sources again as an ordinary zip.',
  ) {
    super(message);
  }
}

export interface ArchiveEntry {
  /** With `/`, and never outside the archive's folder. */
  readonly path: string;
  /** Pipes and devices count as links: none of them has content of its own. */
  readonly kind: 'file' | 'folder' | 'link';
  readonly size: number;
  readonly isExecutable: boolean;
  readonly modified: Date | undefined;
}

export type Sink = (chunk: Uint8Array) => void;

/** Goes through the entries in order, and gives the content of each to the sink that `visit` returns, if any. */
export type Archive = (visit: (entry: ArchiveEntry) => Sink | undefined) => Promise<void>;

/** Drops a root, a drive and every `..`, as unzip does: students do pack `../src`, and mean `src`. */
export const confined = (path: string): string =>
  path
    .replace(/^[a-z]:(?=[\\/])/i, '')
    .replaceAll('\0', '_')
    .split(/[\\/]/)
    .filter((name) => !['', '.', '..'].includes(name))
    .join('/');

export const damaged = (): BadArchive => new BadArchive('is damaged or cut short');

/** Only a fault of the machine names a system call. */
export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  (error as NodeJS.ErrnoException).syscall !== undefined;

/** Whatever a library throws is the archive's fault, unless it is the machine's. */
export async function blamingArchive<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof BadArchive || isSystemError(error) ? error : damaged();
  }
}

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
