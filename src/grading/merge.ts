import type { Game } from '../core/game.ts';
import { readShardData, type SavedShard } from '../core/shards.ts';
import { byName, gradebookSchema, type Gradebook } from './gradebook/gradebook.ts';
import { writeClassFiles, writeFeedback } from './report/write.ts';

/** Writes what the unsharded run would have written, from all the shards of one run. */
export async function mergeGrades(
  game: Game,
  shards: readonly SavedShard[],
  out: string,
): Promise<Gradebook> {
  const parts = shards.map(({ data, path }) => readShardData(gradebookSchema, data, path));
  const { rubric, roster } = parts[0]!;
  const records = parts.flatMap((part) => part.records).sort(byName);
  for (const record of records) writeFeedback(out, rubric, record);
  await writeClassFiles(game, out, { rubric, records, roster });
  return { rubric, records, roster };
}
