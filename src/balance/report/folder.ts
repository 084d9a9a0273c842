// The folder of a run's results: what may be written there, and what must go.
import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digestOf, digestOfFile, parseSealed } from '../../core/digest.ts';
import {
  isAmong,
  makeFolder,
  onPath,
  readText,
  refuseToOverwrite,
  refuseUnwritable,
  writeText,
} from '../../core/files.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { SHARD_FILE } from '../../core/shards.ts';
import type { TextFile } from '../../core/text-file.ts';
import type { Warn } from '../../core/warnings.ts';
import { formatJson } from '../../reports/json.ts';

export const FILES = {
  page: 'report.html',
  json: 'results.json',
  csv: 'results.csv',
  outcomes: 'games.csv',
  perGame: 'per-game.csv',
  tuned: 'tuned.csv',
  goals: 'junit.xml',
  record: 'compare.json',
  /** Lists the others with their digests, by which the next run tells them from the user's own. */
  manifest: '.written.json',
  /** A folder for all that a run keeps until it has finished. */
  unfinished: '.unfinished',
} as const;

/** Where a report goes, and the files that were read for it, which it may neither replace nor remove. */
export interface Destination {
  readonly folder: string;
  readonly inputs: readonly string[];
  readonly onWarning?: Warn | undefined;
}

/** A file too large for memory, which is ready under another path of the same disk. */
export interface Draft {
  readonly name: string;
  readonly path: string;
  readonly digest: string;
}

/** Makes the folder, and refuses any of these names that cannot be written there, or would replace an input. */
export function claim({ folder, inputs }: Destination, names: readonly string[]): void {
  const paths = [...names, FILES.manifest].map((name) => join(folder, name));
  makeFolder(folder);
  refuseToOverwrite(paths, inputs);
  paths.forEach(refuseUnwritable);
}

function readIn<Data>(folder: string, name: string, schema: z.ZodType<Data>): Data | undefined {
  const text = unlessRefused(() => readText(join(folder, name)).text) ?? '';
  return schema.safeParse(parseSealed(text).content).data;
}

const manifestSchema = z.object({ files: z.record(z.string(), z.string()) });
const resultsSchema = z.object({
  rateMeaning: z.string(),
  exact: z.boolean(),
  tuning: z.unknown().optional(),
});
const shardSchema = z.object({ command: z.enum(['balance', 'tournament']), run: z.string() });

/** By name, the digests of the files that an earlier run wrote. Where it left no manifest, its results name them. */
function earlierFiles(folder: string): Map<string, string | undefined> {
  const manifest = readIn(folder, FILES.manifest, manifestSchema);
  if (manifest) return new Map(Object.entries(manifest.files));
  const results = readIn(folder, FILES.json, resultsSchema);
  const names = [
    ...(results ? [FILES.page, FILES.json, FILES.csv] : []),
    ...(results?.exact ? [FILES.outcomes] : []),
    ...(results?.tuning ? [FILES.tuned] : []),
    ...(readIn(folder, SHARD_FILE, shardSchema) ? [SHARD_FILE] : []),
  ];
  return new Map(names.map((name) => [name, undefined]));
}

/** Writes a run's files, and removes those of an earlier run that are neither inputs nor edited since. */
export function writeFiles(to: Destination, files: readonly (TextFile | Draft)[]): void {
  const { folder, inputs, onWarning } = to;
  const written = new Map(
    files.map((file) => [file.name, 'text' in file ? digestOf(file.text) : file.digest]),
  );
  claim(to, [...written.keys()]);
  const earlier = earlierFiles(folder);
  for (const file of files) {
    const path = join(folder, file.name);
    if ('text' in file) writeText(path, file.text);
    else onPath('write', path, () => renameSync(file.path, path));
  }
  for (const name of readdirSync(folder).filter((one) => earlier.has(one) && !written.has(one))) {
    const path = join(folder, name);
    if (!existsSync(path) || !statSync(path).isFile()) continue;
    const digest = unlessRefused(() => digestOfFile(path));
    if (digest === undefined || digest !== (earlier.get(name) ?? digest))
      onWarning?.(`${path} is not part of these results, but stays, since it has been edited`);
    else if (isAmong(inputs)(path)) written.set(name, digest);
    else onPath('write', path, () => rmSync(path));
  }
  writeText(join(folder, FILES.manifest), formatJson({ files: Object.fromEntries(written) }));
}
