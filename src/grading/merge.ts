import { clearJournals } from '../core/journal.ts';
import { OutFolder, type Destination } from '../core/out-folder.ts';
import { describeMissingShards, readShardData, type SavedShard } from '../core/shards.ts';
import { byName, gradebookSchema, type Gradebook } from './gradebook/gradebook.ts';
import { describeLayout } from './report/layout.ts';
import { writeGrades } from './report/write.ts';

/** Writes what the unsharded run would have written, for the students of these shards. */
export async function mergeGrades(
  shards: readonly SavedShard[],
  to: Omit<Destination, 'inputs'>,
): Promise<Gradebook> {
  const parts = shards.map(({ data, path }) => readShardData(gradebookSchema, data, path));
  const { rubric, roster } = parts[0]!;
  const records = parts.flatMap((part) => part.records).sort(byName);
  const gradebook = { rubric, records, roster };
  const inputs = shards.map(({ path }) => path);
  const students = records.map(({ name }) => name);
  await OutFolder.open({ ...to, inputs }, describeLayout(to.folder), async (out) => {
    await writeGrades(out, gradebook, describeMissingShards(shards));
    out.commit();
    clearJournals(out.folder, students);
  });
  return gradebook;
}
