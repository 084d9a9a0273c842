// What the folder of an experiment's or a tournament's results holds.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Draft } from '../../core/drafts.ts';
import { RESULTS_MANIFEST, type Layout, type OutFolder } from '../../core/out-folder.ts';
import { SHARD_FILE } from '../../core/shards.ts';
import type { TextFile } from '../../core/text-file.ts';

export const FILES = {
  page: 'report.html',
  json: 'results.json',
  csv: 'results.csv',
  outcomes: 'games.csv',
  perGame: 'per-game.csv',
  tuned: 'tuned.csv',
  goals: 'junit.xml',
  record: 'compare.json',
} as const;

/** `sim compare` and `sim merge` tell what a folder holds by these files. */
const MAIN_FILES: readonly string[] = [FILES.json, FILES.record, SHARD_FILE];
const EXPORTED_FILE = /^_?game-\d+[-.]/;

export function describeLayout(folder: string): Layout {
  const holdsRun = MAIN_FILES.some((name) => existsSync(join(folder, name)));
  const isOptional = (name: string): boolean =>
    Object.values<string>(FILES).includes(name) || EXPORTED_FILE.test(name);
  return {
    manifest: RESULTS_MANIFEST,
    isReserved: (name, hasManifest) =>
      MAIN_FILES.includes(name) || (!hasManifest && holdsRun && isOptional(name)),
  };
}

/** Writes these files in place of the folder's earlier results. */
export function writeFiles(out: OutFolder, files: readonly (TextFile | Draft)[]): void {
  for (const file of files) {
    if ('text' in file) out.write(file.name, file.text);
    else out.add(file);
  }
  out.commit();
}
