import { readShardData, type SavedShard } from '../../core/shards.ts';
import { byName, gradebookSchema, type Gradebook } from './gradebook.ts';
import { writeClassFiles, writeFeedback } from './output/write.ts';

/** Writes what the unsharded run would have written, from all the shards of one run. */
export async function mergeGrades(shards: readonly SavedShard[], out: string): Promise<Gradebook> {
  const parts = shards.map(({ data, path }) => readShardData(gradebookSchema, data, path));
  const { course } = parts[0]!;
  const records = parts.flatMap((part) => part.records).sort(byName);
  for (const record of records) writeFeedback(out, course, record);
  await writeClassFiles(out, { course, records });
  return { course, records };
}
