import { readFileSync, realpathSync, type Stats } from 'node:fs';
import { MEBIBYTE } from '../../core/files.ts';
import { statsAt } from './scratch.ts';

/** What a program left to be judged, or why there is nothing. */
export type Outcome =
  | { readonly output: Buffer }
  | {
      readonly fault: 'timeout' | 'crashed' | 'no-output' | 'output-limit';
      readonly reason: string;
      readonly status?: number;
    };

/** The most that is read of an output, in bytes: far more than any right one needs. */
export const computeOutputLimit = (expectedBytes: number): number => 2 * MEBIBYTE + 4 * expectedBytes;

export const inMebibytes = (bytes: number): string => `${Math.floor(bytes / MEBIBYTE)} MiB`;

export const tooLong = (limit: number): Outcome => ({
  fault: 'output-limit',
  reason: `The output is longer than ${inMebibytes(limit)}.`,
});

const missing = (reason: string): Outcome => ({ fault: 'no-output', reason });

/** Reads an output only if it is a regular file of its own. The folder that it should be in is a real path. */
export function readOutputFile(path: string, limit: number, isBorrowed: (file: Stats) => boolean): Outcome {
  const file = statsAt(path);
  if (!file) return missing('There is no output file.');
  if (!file.isFile() || isBorrowed(file) || realpathSync.native(path) !== path)
    return missing('The output is a link, a pipe or a folder, and not a regular file.');
  if ((file.mode & 0o444) === 0) return missing('The output file may not be read.');
  return file.size > limit ? tooLong(limit) : { output: readFileSync(path) };
}
