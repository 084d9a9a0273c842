import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError, unlessRefused, type Warn } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import type { Shard } from '../../core/shards.ts';
import type { Student } from '../course-systems/course-system.ts';
import type { Course } from '../course/course.ts';
import { byName } from '../gradebook/gradebook.ts';
import { isLitter } from './file-names.ts';
import { holds, itemAt, itemsIn } from './items.ts';
import { freeName, withUniqueNames } from './names.ts';
import { openWork, wholeFolderOf } from './open.ts';
import { pathsMeantBy } from './paths.ts';
import { findStudents } from './students.ts';
import type { Submission } from './submission.ts';

function requireFolder(path: Buffer): void {
  const file = path.toString();
  if (file === '{input}' || file === '{output}')
    throw new InputError('was taken for a submission; put the whole --run command in quotes', { file });
  if (!onPath('read', file, () => statSync(path)).isDirectory())
    throw new InputError(
      'is not a folder, as a submission must be; name the whole class with --class, or leave files out as "class/*/" does',
      { file },
    );
}

/** Folders that are named one by one keep their names as they are. */
function studentsAt(folders: readonly string[]): Student[] {
  const nameOf = (folder: string): string => basename(resolve(folder));
  const wanted = folders.filter((folder) => !isLitter(nameOf(folder)));
  if (wanted.length === 0)
    throw new InputError('was added by macOS, and is no submission', { file: folders[0]! });

  const named = new Map<string, Buffer>();
  const isGarbled = (folder: string): boolean => folder.includes('\ufffd');
  for (const folder of wanted.filter((one) => !isGarbled(one))) {
    const path = Buffer.from(folder);
    requireFolder(path);
    const rival = named.get(nameOf(folder));
    if (rival) throw new InputError(`has the same name as ${rival.toString()}; rename one`, { file: folder });
    named.set(nameOf(folder), path);
  }
  for (const path of distinct(wanted.filter(isGarbled)).sort().flatMap(pathsMeantBy)) {
    requireFolder(path);
    named.set(
      freeName(itemAt(path).name, (name) => named.has(name)),
      path,
    );
  }
  return [...named].map(([name, path]) => ({
    name,
    id: '',
    items: [],
    parts: [{ item: itemAt(path), place: '' }],
    notes: [],
  }));
}

/** Where a submission lies, if a string can say so. In `<student>/<assignment>`, a clone is the inner folder. */
function folderPathOf(student: Student, course: Course): string | undefined {
  const path = wholeFolderOf(student);
  if (!path || !isUtf8(path)) return undefined;
  const folder = path.toString();
  const inside = course.class === undefined ? [] : (unlessRefused(() => itemsIn(itemAt(path))) ?? []);
  return inside.length === 1 && holds(inside[0]!, '.git') ? join(folder, inside[0]!.name) : folder;
}

/** The submissions of the class, in the order of their names. */
export async function findSubmissions(course: Course, onWarning?: Warn): Promise<Submission[]> {
  const students =
    course.class === undefined
      ? studentsAt(course.submissions ?? [])
      : withUniqueNames(await findStudents(course.class, course, onWarning));
  return students.sort(byName).map((student) => ({
    name: student.name,
    account: student.account,
    folder: folderPathOf(student, course),
    async open(scratch) {
      const { parts = student.parts, notes = [] } = (await student.restoreNames?.(course)) ?? {};
      return openWork({ parts, notes: [...notes, ...student.notes] }, course, scratch);
    },
  }));
}

/** Shards take turns, so that each gets as many as any other. */
export const shareOf = (
  submissions: readonly Submission[],
  shard: Shard = { index: 1, count: 1 },
): Submission[] => submissions.filter((_, at) => at % shard.count === shard.index - 1);
