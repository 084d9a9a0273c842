import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, onPath, readBytes, writeText } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import type { GeneratedCase } from './generate.ts';

/** Writes `in/` and `res/` as the course has them. It never mixes two suites, nor replaces a file that differs. */
export function writeSuite(out: string, cases: readonly GeneratedCase[]): void {
  const folders = [join(out, 'in'), join(out, 'res')] as const;
  const files = new Map(
    cases.flatMap(({ name, input, expected }): [string, string][] => [
      [join(folders[0], `${name}.in`), input],
      [join(folders[1], `${name}.in.res`), expected],
    ]),
  );

  const stranger = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      onPath('read', folder, () => readdirSync(folder))
        .filter((entry) => !entry.startsWith('.'))
        .sort()
        .map((entry) => join(folder, entry)),
    )
    .find((path) => !files.has(path) || readBytes(path).toString() !== files.get(path));
  if (stranger !== undefined)
    throw new InputError('is no part of the new suite; move it away, or name another --out', {
      file: stranger,
    });

  folders.forEach(makeFolder);
  for (const [path, text] of files) writeText(path, text);
}
