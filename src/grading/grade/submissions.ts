import { basename, resolve } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import type { Shard } from '../../core/shards.ts';
import { requireFolder } from './cases.ts';
import { byName } from './gradebook.ts';

export interface Submission {
  readonly name: string;
  readonly folder: string;
}

/** The submissions in these folders, in the order of their names. */
export function findSubmissions(folders: readonly string[]): Submission[] {
  const submissions = folders.map((folder) => ({ name: basename(resolve(folder)), folder })).sort(byName);
  for (const [at, { name, folder }] of submissions.entries()) {
    requireFolder(folder, 'a submission');
    const before = submissions[at - 1];
    if (before?.name === name)
      throw new InputError(`has the same name as ${before.folder}; rename one`, { file: folder });
  }
  return submissions;
}

/** Shards take turns, so that each gets as many as any other. */
export const shareOf = (
  submissions: readonly Submission[],
  shard: Shard = { index: 1, count: 1 },
): Submission[] => submissions.filter((_, at) => at % shard.count === shard.index - 1);
