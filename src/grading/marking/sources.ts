import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Tree } from '../programs/tree.ts';
import { SOURCES_FOLDER } from '../report/layout.ts';

/** Leaves just these sources in a submission's folder under `sources/`, and no folder if there are none. */
export async function keepSources(out: string, name: string, sources: Tree | undefined): Promise<void> {
  const folder = join(out, SOURCES_FOLDER, name);
  rmSync(folder, { recursive: true, force: true });
  if (!sources?.entries.length) return;
  mkdirSync(folder, { recursive: true });
  await sources.copyTo(folder);
}
