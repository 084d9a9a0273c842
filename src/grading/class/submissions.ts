import { basename, resolve } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import type { Shard } from '../../core/shards.ts';
import { isFolder } from '../suite/inputs.ts';
import { byName } from '../gradebook/gradebook.ts';
import type { Course } from '../course/course.ts';
import type { Submission } from './submission.ts';

function requireSubmission(path: string): void {
  if (path === '{input}' || path === '{output}')
    throw new InputError('was taken for a submission; put the whole --run command in quotes', { file: path });
  if (!isFolder(path))
    throw new InputError(
      'is not a folder, as a submission must be; unpack it, or leave files out as "class/*/" does',
      { file: path },
    );
}

/** The submissions in these folders, in the order of their names. */
export function findSubmissions(
  { submissions: folders = [] }: Course,
  _onWarning?: (message: string) => void,
): Promise<Submission[]> {
  const submissions = folders
    .map((folder) => ({
      name: basename(resolve(folder)),
      folder,
      open: () => Promise.resolve({ folder, notes: [] }),
    }))
    .sort(byName);
  for (const [at, { name, folder }] of submissions.entries()) {
    requireSubmission(folder);
    const before = submissions[at - 1];
    if (before?.name === name)
      throw new InputError(`has the same name as ${before.folder}; rename one`, { file: folder });
  }
  return Promise.resolve(submissions);
}

/** Shards take turns, so that each gets as many as any other. */
export const shareOf = (
  submissions: readonly Submission[],
  shard: Shard = { index: 1, count: 1 },
): Submission[] => submissions.filter((_, at) => at % shard.count === shard.index - 1);
