import { closeSync, fstatSync, openSync, readFileSync, readSync, realpathSync, type Stats } from 'node:fs';
import { MEBIBYTE } from '../../core/files.ts';
import { statsAt } from './scratch.ts';

/** Java says this whenever memory is limited. */
export const JAVA_NOTICE = /^Picked up JAVA_TOOL_OPTIONS: .*\n/gm;
/** The linker's errors name the files that gcc made for it, which have other names each time. */
const GCC_OBJECT = /(?<!\S)\/\S*\/cc\w{6}\.o\b/g;
/** Matches just after a part of a path, such as `input/`. The letter that ends a colour code, as in `[1m`, is none. */
const WITHIN_PATH = /(?<=[\w.]\/?)(?<!\[[\d;]*[mK])/y;

function isWithinPath(text: string, at: number): boolean {
  WITHIN_PATH.lastIndex = at;
  return WITHIN_PATH.test(text);
}

/** Makes the paths within a folder relative. If a program put the folder after another path, it becomes `/...`. */
const hideFolder = (text: string, folder: string): string =>
  text
    .replaceAll(folder, (_, at: number) => (isWithinPath(text, at) ? '/...' : folder))
    .replaceAll(`${folder}/`, '')
    .replaceAll(folder, '.');

export function readPart(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** A file that takes one of a program's streams. It is read through its descriptor, whatever becomes of its path. */
export class Capture {
  readonly descriptor: number;

  constructor(path: string) {
    this.descriptor = openSync(path, 'ax+');
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  /**
   * All of a short text. Of a long one the start, where compilers tell the cause, and the end, where crashes do.
   * The names of scratch folders are taken out, since they would make each report differ from the last.
   */
  excerpt(bytes: number, folders: readonly string[]): string {
    const { descriptor, size } = this;
    const half = Math.floor(bytes / 2);
    const parts =
      size <= bytes
        ? [readPart(descriptor, 0, size)]
        : [readPart(descriptor, 0, half), readPart(descriptor, size - half, half)];
    const text = parts
      .map((part) => part.toString())
      .join('\n...\n')
      .replace(JAVA_NOTICE, '')
      .replace(GCC_OBJECT, 'cc.o');
    return folders.reduce(hideFolder, text);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** What a program left to be judged, or why there is nothing. */
export type OutputOrFault =
  | { readonly output: Buffer }
  | {
      readonly fault: 'timeout' | 'crashed' | 'no-output' | 'output-limit';
      readonly reason: string;
      readonly status?: number;
    };

/** The most that is read of an output, in bytes: far more than any right one needs. */
export const computeOutputLimit = (expectedBytes: number): number => 2 * MEBIBYTE + 4 * expectedBytes;

export const inMebibytes = (bytes: number): string => `${Math.floor(bytes / MEBIBYTE)} MiB`;

export const tooLong = (limit: number): OutputOrFault => ({
  fault: 'output-limit',
  reason: `The output is longer than ${inMebibytes(limit)}.`,
});

const missing = (reason: string): OutputOrFault => ({ fault: 'no-output', reason });

/** Reads an output only if it is a regular file, and no link leads to it. `path` must be a real path. */
export function readOutputFile(
  path: string,
  limit: number,
  isBorrowed: (file: Stats) => boolean,
): OutputOrFault {
  const file = statsAt(path);
  if (!file) return missing('There is no output file.');
  if (!file.isFile() || isBorrowed(file) || realpathSync.native(path) !== path)
    return missing('The output is a link, a pipe or a folder, and not a regular file.');
  if ((file.mode & 0o444) === 0) return missing('The output file may not be read.');
  return file.size > limit ? tooLong(limit) : { output: readFileSync(path) };
}
