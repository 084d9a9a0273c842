import { dirname } from 'node:path';
import { MEBIBYTE } from '../../../core/files.ts';
import { grouped } from '../../../core/wording.ts';
import { BadArchive, type Entry } from './entry.ts';

export const MAX_BYTES = 1024 * MEBIBYTE;
export const MAX_FILES = 100_000;
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 768;

const SOURCES_ONLY = 'Pack only the sources, without builds, libraries or data.';

export const tooLarge = (): BadArchive =>
  new BadArchive(`unpacks to more than the limit of ${grouped(MAX_BYTES / MEBIBYTE)} MiB`, SOURCES_ONLY);

export const tooManyFiles = (limit: number): BadArchive =>
  new BadArchive(`holds more than the limit of ${grouped(limit)} files and folders`, SOURCES_ONLY);

/** What a submission's archives have taken so far. The limits hold for all of them together. */
export interface Usage {
  readonly bytes: number;
  readonly files: number;
}

/** Adds one archive's entries to a usage, and refuses the first that passes a limit. */
export class Quota {
  private readonly folders = new Set(['.']);

  constructor(public usage: Usage) {}

  add({ path, size }: Entry): void {
    if (
      Buffer.byteLength(path) > MAX_PATH_BYTES ||
      path.split('/').some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)
    )
      throw new BadArchive('holds a path that is too long', 'Use shorter names and fewer folders.');
    // A path makes its folders, whether or not they have entries of their own.
    let files = this.usage.files + 1;
    this.folders.add(path);
    for (let folder = dirname(path); !this.folders.has(folder); folder = dirname(folder), files++)
      this.folders.add(folder);
    this.usage = { bytes: this.usage.bytes + size, files };
    if (this.usage.bytes > MAX_BYTES) throw tooLarge();
    if (files > MAX_FILES) throw tooManyFiles(MAX_FILES);
  }
}
