import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { digestData, digestFile } from '../../core/digest.ts';
import type { Draft } from '../../core/drafts.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import type { Destination, OutFolder } from '../../core/out-folder.ts';
import {
  damaged,
  formatShard,
  readShardData,
  SHARD_FILE,
  type SavedShard,
  type Shard,
  type ShardFile,
} from '../../core/shards.ts';
import { buildSamplers, type Experiment } from '../experiment/experiment.ts';
import { FILES, writeFiles } from '../report/folder.ts';
import { Aggregator } from '../statistics/aggregator.ts';
import { Estimates } from '../statistics/estimates.ts';
import { storedSumsSchema } from '../statistics/whole-sums.ts';
import { withJournal, type ExperimentRunOptions } from './journal.ts';
import type { GameRange } from './play-games.ts';
import { playRange } from './scheduler.ts';

const partSchema = storedSumsSchema.extend({
  experiment: z.custom<Omit<Experiment, 'game'>>((stored) => stored instanceof Object),
  /** The digest of the shard's `per-game.csv`, and how many bytes of it come before the shard's own rows. */
  rows: z.object({ digest: z.string(), opening: z.int() }).optional(),
});

/** Blocks are for `sim compare`, which takes no tournament. */
const needsBlocks = (command: ShardFile['command']): boolean => command === 'balance';

/** A shard's part of the games. With more shards than games, some parts are empty. */
export function findShardRange({ games, tuning, precision }: Experiment, { index, count }: Shard): GameRange {
  if (tuning || precision !== undefined) {
    const option = tuning ? '--tune' : '--precision';
    throw new InputError(`--shard cannot go with ${option}, which must see all games to choose the next`);
  }
  return { first: Math.floor(((index - 1) * games) / count) + 1, last: Math.floor((index * games) / count) };
}

/** Plays one shard's games, and saves their sums with the whole experiment, so that merging needs no input file. */
export function runShard(
  command: ShardFile['command'],
  experiment: Experiment,
  shard: Shard,
  to: Destination,
  options: ExperimentRunOptions,
): Promise<void> {
  const { game } = experiment;
  const range = findShardRange(experiment, shard);
  return withJournal(experiment, to, [SHARD_FILE], options, async (journal, out) => {
    const detail = { keepsBlocks: needsBlocks(command), keepsRows: journal.rows !== undefined };
    const opening = journal.rows?.begin(experiment, buildSamplers(experiment), {
      isFirst: shard.index === 1,
    });
    const { sums } = await playRange(experiment, range, { ...options, journal }, detail);
    const rows = journal.rows?.finish();

    // Each machine may have other cores, and keep the same files in another folder.
    const files = experiment.files.map(([path, { name, text }]) => [path, { name: basename(name), text }]);
    const stored = { ...experiment, game: game.name, files, workers: undefined };
    const data = { experiment: stored, ...sums.stored(), rows: rows && { digest: rows.digest, opening } };
    const run = digestData([{ ...stored, absent: undefined }, detail]);
    const text = formatShard(game, { command, run, shard, data });
    writeFiles(out, [...given(rows), { name: SHARD_FILE, text }]);
  });
}

/** Reports what the unsharded run would have found, from all the shards of one experiment. */
export function mergeShards(
  game: Game,
  shards: readonly SavedShard[],
  to: Omit<Destination, 'inputs'>,
  report: (experiment: Experiment, estimates: Estimates, out: OutFolder, rows?: Draft) => Promise<void>,
): Promise<void> {
  const { command, data, path } = shards[0]!;
  const first = readShardData(partSchema, data, path);
  const experiment = { ...first.experiment, game };
  const perGame = first.rows !== undefined;
  const locateRows = (shard: string): string => join(dirname(shard), FILES.perGame);
  const inputs = shards.flatMap((shard) => (perGame ? [shard.path, locateRows(shard.path)] : [shard.path]));
  const destination = { ...to, inputs };

  const aggregator = new Aggregator(buildSamplers(experiment), { keepsBlocks: needsBlocks(command) });
  const sums = aggregator.emptySums();
  const parts = shards.map((shard) => {
    const { rows, ...stored } = readShardData(partSchema, shard.data, shard.path);
    if (stored.totals.length !== sums.length) throw damaged(shard.path);
    if (rows && digestFile(locateRows(shard.path)) !== rows.digest) throw damaged(locateRows(shard.path));
    sums.addStored(stored);
    return [locateRows(shard.path), shard.shard.index === 1 ? 0 : rows?.opening] as const;
  });
  return withJournal(experiment, destination, [], { perGame, fresh: true }, ({ rows }, out) => {
    for (const [file, start] of parts) rows?.copy(file, start);
    return report(experiment, new Estimates(aggregator, sums), out, rows?.finish());
  });
}
