import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Part, Work } from '../course-systems/course-system.ts';
import type { Course } from '../course/course.ts';
import { movedTo, Tree } from '../programs/tree.ts';
import { contentsOf, extract, type Contents } from './archives/archive.ts';
import { BadArchive, confined, type Archive } from './archives/entry.ts';
import { zipArchive } from './archives/zip.ts';
import { reach } from './paths.ts';
import type { Obstacle, Opened } from './submission.ts';
import { archivesIn, linksNote, obstacleOf, Unpacker } from './unpack.ts';

/** The teacher's folder that is the whole of a submission, if there is one. */
export const wholeFolderOf = ({ parts: [part, second] }: Work): Buffer | undefined =>
  part?.place === '' && !second && part.item.isFolder && 'path' in part.item ? part.item.path : undefined;

/** Where a path of a part goes in the submission. */
const placed = ({ item, place }: Part, path: string): string =>
  item.isFolder ? join(confined(place), path) : confined(place) || 'upload';

const inZip = (parts: readonly Part[]): Archive =>
  zipArchive(
    parts.flatMap((part) =>
      'entries' in part.item
        ? part.item.entries.map((entry) => ({ ...entry, path: placed(part, entry.path) }))
        : [],
    ),
  );

/** With every name in UTF-8, so that a string can name each file of the copy. */
async function onDisk(parts: readonly Part[], { out }: Course, scratch: string): Promise<Tree> {
  const entries = [];
  for (const part of parts) {
    const { item } = part;
    if (!('path' in item)) continue;
    const tree = await Tree.read(reach(item.path, scratch), out);
    entries.push(tree.entries.map((entry) => movedTo(entry, placed(part, entry.path))));
  }
  return new Tree(entries.flat());
}

async function takeFromZip(archive: Archive, folder: string): Promise<Contents | Obstacle> {
  let contents: Contents | undefined;
  try {
    contents = await contentsOf(archive);
    await extract(archive, folder);
    return contents;
  } catch (error) {
    if (!(error instanceof BadArchive)) throw error;
    // The student answers for the size, but not for damage to the teacher's download.
    if (!contents) return obstacleOf('The submission', error);
    throw new Error(`the class's zip ${error.message}; download it again`, { cause: error });
  }
}

export async function openWork(student: Work, course: Course, scratch: string): Promise<Opened | Obstacle> {
  const { parts, notes } = student;
  if (parts.length === 0)
    return { reason: 'Only text or a link was handed in. Upload the sources as files.', log: '' };
  const own = wholeFolderOf(student);
  // In folders that are named one by one, the teacher's command may be what unpacks.
  if (own && course.class === undefined && !course.language) return { folder: reach(own, scratch), notes };
  const tree = await onDisk(parts, course, scratch);
  if (own && (await archivesIn(tree)).length === 0) return { folder: reach(own, scratch), notes };

  const folder = join(scratch, 'submission');
  mkdirSync(folder);
  const zipped = await takeFromZip(inZip(parts), folder);
  if ('reason' in zipped) return zipped;
  await tree.copyTo(folder);
  const unpacker = new Unpacker(folder, scratch, course, zipped.size);
  const obstacle = await unpacker.unpackAll();
  return obstacle ?? { folder, notes: [...notes, ...linksNote(zipped.entries), ...unpacker.notes] };
}
