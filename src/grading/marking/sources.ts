import { resolve } from 'node:path';
import { readInPieces } from '../../core/files.ts';
import type { OutFolder } from '../../core/out-folder.ts';
import { counted } from '../../core/wording.ts';
import { pacer } from '../programs/pace.ts';
import type { Tree } from '../programs/tree.ts';
import { SOURCES_FOLDER } from '../report/layout.ts';

/** In bytes. macOS takes paths of 1024, and some room is left for moving a file aside. */
const LONGEST = { path: 1000, name: 255 };

const isWritable = (path: string): boolean =>
  Buffer.byteLength(path) <= LONGEST.path &&
  path.split('/').every((name) => Buffer.byteLength(name) <= LONGEST.name);

/** Writes a submission's folder under `sources/`. A path that the disk might refuse would stop the whole class. */
export async function keepSources(out: OutFolder, student: string, sources: Tree | undefined): Promise<void> {
  const pace = pacer();
  let skipped = 0;
  for (const { path, origin } of sources?.files ?? []) {
    const name = `${SOURCES_FOLDER}/${student}/${path}`;
    if (isWritable(resolve(out.folder, name))) out.write(name, readInPieces(origin));
    else skipped++;
    await pace();
  }
  if (skipped > 0)
    out.warn(
      `${SOURCES_FOLDER}/${student} lacks ${counted(skipped, 'file')} whose path is too long to write`,
    );
}
