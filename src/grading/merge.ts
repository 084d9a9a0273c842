import type { Game } from '../core/game.ts';
import { withLock } from '../core/lock.ts';
import { gapIn, readShardData, type SavedShard } from '../core/shards.ts';
import { byName, gradebookSchema, type Gradebook } from './gradebook/gradebook.ts';
import { writeClassFiles, writeFeedback } from './report/write.ts';

/** Writes what the unsharded run would have written, for the students of these shards. */
export async function mergeGrades(
  game: Game,
  shards: readonly SavedShard[],
  out: string,
): Promise<Gradebook> {
  const parts = shards.map(({ data, path }) => readShardData(gradebookSchema, data, path));
  const { rubric, roster } = parts[0]!;
  const records = parts.flatMap((part) => part.records).sort(byName);
  const gradebook = { rubric, records, roster };
  await withLock(out, () => {
    for (const record of records) writeFeedback(out, rubric, record);
    return writeClassFiles(game, out, gradebook, gapIn(shards));
  });
  return gradebook;
}
