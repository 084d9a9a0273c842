import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onPath } from '../../core/files.ts';

/** The file that holds the input of a submission's finding, by its place among them. */
export const exampleFileOf = (at: number): string => `finding-${at + 1}.in`;

/** Removes those from this place on. An earlier run may have found more, or have been free to tell it. */
export function removeExamples(folder: string, from: number): void {
  const path = join(folder, exampleFileOf(from));
  if (!existsSync(path)) return;
  onPath('write', path, () => rmSync(path));
  removeExamples(folder, from + 1);
}
