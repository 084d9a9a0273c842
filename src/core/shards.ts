import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { formatSealed, parseSealed } from './digest.ts';
import { readText } from './files.ts';
import type { Game } from './game.ts';
import { InputError, type Place } from './input-error.ts';
import { FORMAT_VERSION, VERSION } from './version.ts';
import { listed, quote } from './wording.ts';

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

const MAX_SHARDS = 100_000;
export const SHARD_FILE = 'shard.json';

export function checkShard({ index, count }: Shard, place?: Place): Shard {
  if ([index, count].every(Number.isInteger) && index >= 1 && index <= count && count <= MAX_SHARDS)
    return { index, count };
  throw new InputError(
    `there is no shard ${index}/${count}: shards count from 1, up to ${MAX_SHARDS} of them`,
    place,
  );
}

export function readShard(text: string, place?: Place): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw new InputError(`--shard must be i/n, as in 1/4, not ${quote(text)}`, place);
  return checkShard({ index: Number(index), count: Number(count) }, place);
}

const shardFileSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  version: z.string(),
  command: z.enum(['grade', 'balance', 'tournament']),
  /** The name of the game. */
  game: z.string(),
  /** The summary of the user's own code, if any took part. */
  userCode: z.unknown().optional(),
  /** Equal among the shards of one run, and only there: a digest of all that decides the results. */
  run: z.string(),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1).max(MAX_SHARDS) }),
  /** The command's own: all that it needs to write the whole run's results. */
  data: z.unknown(),
});

export type ShardFile = z.infer<typeof shardFileSchema>;

/** A finished shard, and the file that it was read from. */
export type SavedShard = ShardFile & { readonly path: string };

type ShardContent = Pick<ShardFile, 'command' | 'run' | 'shard' | 'data'>;

export const formatShard = (game: Game, content: ShardContent): string =>
  formatSealed({
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    game: game.name,
    userCode: game.userCode?.summary,
    ...content,
  });

export const damaged = (file: string): InputError =>
  new InputError('is damaged; run this shard again', { file });

/** Checks a shard's content against a schema. */
export function readShardData<Data>(schema: z.ZodType<Data>, data: unknown, path: string): Data {
  const result = schema.safeParse(data);
  if (!result.success) throw damaged(path);
  return result.data;
}

function loadShard(folder: string): SavedShard {
  const path = join(folder, SHARD_FILE);
  if (!existsSync(path)) {
    throw new InputError(`holds no finished shard (no ${SHARD_FILE}); run it to its end with --shard`, {
      file: folder,
    });
  }
  const { content, isIntact, isSealed } = parseSealed(readText(path).text);
  // The shards of early versions have no digest, and are to be refused for their version.
  if (isSealed && !isIntact) throw damaged(path);
  const { version } = readShardData(shardFileSchema.pick({ version: true }), content, path);
  if (version !== VERSION)
    throw new InputError(`was made by sim ${version}, and this is ${VERSION}`, { file: path });
  if (!isIntact) throw damaged(path);
  return { ...readShardData(shardFileSchema, content, path), path };
}

/** Names the shards that a run lacks, if it lacks any. */
export function describeMissingShards(shards: readonly SavedShard[]): string | undefined {
  const { count } = shards[0]!.shard;
  const present = new Set(shards.map(({ shard }) => shard.index));
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !present.has(index));
  const named = [...missing.slice(0, 10).map(String), ...(missing.length > 10 ? ['more'] : [])];
  return missing.length > 0
    ? `of the ${count} shards, these are missing: ${listed(named, 'and')}`
    : undefined;
}

/**
 * The shards of one run, in order. A repeated or foreign one is an input error, and so is a missing or unfinished one
 * unless the run may be partial.
 */
export function loadShards(folders: readonly string[], { partial = false } = {}): SavedShard[] {
  const shards = folders.filter((folder) => !partial || existsSync(join(folder, SHARD_FILE))).map(loadShard);
  const [first] = shards;
  if (!first) throw new InputError(`none of the folders holds a finished shard (a ${SHARD_FILE})`);
  const paths = new Map<number, string>();
  for (const { path, command, userCode, run, shard } of shards) {
    const refuse = (reason: string): never => {
      throw new InputError(reason, { file: path });
    };
    if (!isDeepStrictEqual(userCode, first.userCode))
      refuse(`was played with other code than ${first.path}: their game modules, sheets or bots differ`);
    if (command !== first.command || run !== first.run || shard.count !== first.shard.count) {
      refuse(`belongs to another run than ${first.path}: their inputs or options differ`);
    }
    if (paths.has(shard.index))
      refuse(`repeats shard ${shard.index}/${shard.count} of ${paths.get(shard.index)!}`);
    paths.set(shard.index, path);
  }
  const gap = describeMissingShards(shards);
  if (gap !== undefined && !partial) throw new InputError(gap);
  return shards.sort((a, b) => a.shard.index - b.shard.index);
}
