import { isUtf8 } from 'node:buffer';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Course } from '../course/course.ts';
import { extract, survey } from './archives/archive.ts';
import { BadArchive, confined } from './archives/entry.ts';
import { zipArchive } from './archives/zip.ts';
import type { Part } from './downloads.ts';
import { isJunk } from './file-names.ts';
import { copyFolder, copyWithTimes, listFolder } from './folders.ts';
import type { Student } from './students.ts';
import type { Obstacle, Opened } from './submission.ts';
import { archivesAmong, lacksEnding, linksNote, Unpacker } from './unpack.ts';

type Work = Pick<Student, 'parts' | 'notes'>;

/** The teacher's folder that is the whole of a submission, if a string can name it. */
export function folderOf({ parts: [part, second] }: Work): string | undefined {
  if (!part || second || part.place !== '' || !part.item.isFolder || !('path' in part.item)) return undefined;
  return isUtf8(part.item.path) ? part.item.path.toString() : undefined;
}

/** A folder that is named on its own is the teacher's command's to unpack, unless `sim` finds the program. */
const opensArchives = (course: Course): boolean =>
  course.class !== undefined || course.language !== undefined;

async function isUsableInPlace(folder: string, course: Course): Promise<boolean> {
  const entries = await listFolder(folder, course.out);
  if (entries.some(({ name }) => isJunk(name))) return false;
  const files = entries.filter(({ type }) => type.isFile()).map(({ name }) => name);
  return !opensArchives(course) || (archivesAmong(files).length === 0 && !lacksEnding(files));
}

const placeOf = ({ item, place }: Part): string => confined(place) || (item.isFolder ? '' : 'upload');

export async function openWork(work: Work, course: Course, scratch: string): Promise<Opened | Obstacle> {
  const inPlace = folderOf(work);
  if (inPlace !== undefined && (await isUsableInPlace(inPlace, course)))
    return { folder: inPlace, notes: work.notes };
  if (work.parts.length === 0)
    return { reason: 'Only text or a link was handed in. Upload the sources as files.', log: '' };

  const folder = join(scratch, 'submission');
  mkdirSync(folder);
  const zipped = zipArchive(
    work.parts.flatMap((part) =>
      'entries' in part.item
        ? part.item.entries.map((entry) => ({ ...entry, path: confined(`${placeOf(part)}/${entry.path}`) }))
        : [],
    ),
  );
  const surveyed = await survey(zipped, { bytes: 0, files: 0 }).catch((error: unknown) => {
    if (error instanceof BadArchive)
      return { reason: `The submission ${error.message}. ${error.advice}`, log: '' };
    throw error;
  });
  if ('reason' in surveyed) return surveyed;
  await extract(zipped, folder).catch((error: unknown) => {
    // The course system made this zip, so its faults are not the student's.
    throw error instanceof BadArchive
      ? new Error(`the class's zip ${error.message}; download it again`)
      : error;
  });
  for (const part of work.parts) {
    if (!('path' in part.item)) continue;
    const to = join(folder, placeOf(part));
    if (part.item.isFolder) await copyFolder(await listFolder(part.item.path, course.out), to);
    else await copyWithTimes(part.item.path, to);
  }
  const notes = [...work.notes, ...linksNote(surveyed.entries)];
  if (!opensArchives(course)) return { folder, notes };

  const unpacker = new Unpacker(folder, scratch, course.language, surveyed.usage);
  return (await unpacker.unpackAll()) ?? { folder, notes: [...notes, ...unpacker.notes] };
}
