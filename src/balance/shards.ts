import { hash } from 'node:crypto';
import { basename } from 'node:path';
import * as z from 'zod';
import { readShardData, saveShard, type SavedShard, type Shard } from '../core/shards.ts';
import { conclude, writeReport, type Report } from './output.ts';
import type { GameRange } from './play/play-games.ts';
import { measure } from './results.ts';
import { Estimates } from './statistics/estimates.ts';
import type { WholeSums } from './statistics/whole-sums.ts';
import { ledgerOf, type Study } from './study.ts';

const digestOf = (study: unknown): string => hash('sha256', JSON.stringify(study ?? null));

/** A shard's part of the games. With more shards than games, some parts are empty. */
export const rangeOf = ({ index, count }: Shard, games: number): GameRange => ({
  first: Math.floor(((index - 1) * games) / count) + 1,
  last: Math.floor((index * games) / count),
});

/** A shard holds the whole study, so that merging needs none of its input files. */
export function saveExperimentShard(folder: string, shard: Shard, whole: Study, sums: WholeSums): void {
  // Each machine may keep the same files in another folder.
  const files = whole.files.map(([path, { name, text }]) => [path, { name: basename(name), text }]);
  const study = { ...whole, files };
  const totals = Array.from({ length: sums.length }, (_, at) => String(sums.total(at)));
  saveShard(folder, { command: 'balance', run: digestOf(study), shard, data: { study, totals } });
}

/** Joins all the shards of one experiment, and writes what the unsharded run would have. */
export async function mergeExperiments(shards: readonly SavedShard[], out: string): Promise<Report> {
  const first = shards[0]!;
  const intact = z.custom<Study>((study) => digestOf(study) === first.run);
  const { study } = readShardData(z.object({ study: intact }), first.data, first.path);
  const ledger = ledgerOf(study);
  const sums = ledger.emptySums();
  const part = z.object({ totals: z.array(z.string().regex(/^-?\d+$/)).length(sums.length) });
  for (const { data, path } of shards)
    readShardData(part, data, path).totals.forEach((total, at) => sums.addLarge(at, BigInt(total)));
  const paths = shards.map(({ path }) => path);
  return writeReport(study, conclude(measure(study, new Estimates(ledger, sums))), out, paths);
}
