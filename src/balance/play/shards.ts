import { hash } from 'node:crypto';
import { basename } from 'node:path';
import * as z from 'zod';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { readShardData, saveShard, type SavedShard, type Shard, type ShardFile } from '../../core/shards.ts';
import { samplersOf, type Experiment } from '../experiment/experiment.ts';
import { Estimates } from '../statistics/estimates.ts';
import { Ledger } from '../statistics/ledger.ts';
import type { GameRange } from './play-games.ts';
import { playRange, type ProgressListener } from './scheduler.ts';

const digestOf = (experiment: unknown): string => hash('sha256', JSON.stringify(experiment ?? null));

/** A shard's part of the games. With more shards than games, some parts are empty. */
export function rangeOf({ games, tuning, precision }: Experiment, { index, count }: Shard): GameRange {
  if (tuning || precision !== undefined) {
    const option = tuning ? '--tune' : '--precision';
    throw new InputError(`--shard cannot go with ${option}, which must see all games to choose the next`);
  }
  return { first: Math.floor(((index - 1) * games) / count) + 1, last: Math.floor((index * games) / count) };
}

/** Plays one shard's games, and saves their sums with the whole experiment, so that merging needs no input file. */
export async function runShard(
  command: ShardFile['command'],
  experiment: Experiment,
  shard: Shard,
  folder: string,
  onProgress?: ProgressListener,
): Promise<void> {
  const { game } = experiment;
  const { sums } = await playRange(experiment, rangeOf(experiment, shard), onProgress);

  // Each machine may have other cores, and keep the same files in another folder.
  const files = experiment.files.map(([path, { name, text }]) => [path, { name: basename(name), text }]);
  const stored = { ...experiment, game: game.name, files, workers: undefined };
  const totals = Array.from({ length: sums.length }, (_, at) => String(sums.total(at)));
  const data = { experiment: stored, totals, notes: [...sums.notes] };
  saveShard(folder, game, { command, run: digestOf(stored), shard, data });
}

/** What the unsharded run would have found, from all the shards of one experiment. */
export function mergeShards(
  game: Game,
  shards: readonly SavedShard[],
): { experiment: Experiment; estimates: Estimates } {
  const first = shards[0]!;
  const intact = z.custom<Omit<Experiment, 'game'>>((stored) => digestOf(stored) === first.run);
  const experiment = {
    ...readShardData(z.object({ experiment: intact }), first.data, first.path).experiment,
    game,
  };
  const ledger = new Ledger(samplersOf(experiment));
  const sums = ledger.emptySums();
  const part = z.object({
    totals: z.array(z.string().regex(/^-?\d+$/)).length(sums.length),
    notes: z.array(z.tuple([z.string(), z.object({ number: z.int(), text: z.string() })])),
  });
  for (const { data, path } of shards) {
    const { totals, notes } = readShardData(part, data, path);
    totals.forEach((total, at) => sums.addLarge(at, BigInt(total)));
    for (const [subject, note] of notes) sums.addNote(subject, note);
  }
  return { experiment, estimates: new Estimates(ledger, sums) };
}
