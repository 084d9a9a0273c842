import { existsSync, readdirSync, realpathSync, type Dirent } from 'node:fs';
import { copyFile, mkdir, readdir, readlink, realpath, stat, symlink, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { byName } from '../gradebook/gradebook.ts';
import { decodeName, isJunk } from './file-names.ts';

// Paths on the teacher's disk are bytes here, since a string cannot hold a name that is not UTF-8.

export const childOf = (folder: Buffer, name: Buffer): Buffer =>
  Buffer.concat([folder, Buffer.from('/'), name]);

export const realPathOf = (path: Buffer | string): Buffer | undefined =>
  existsSync(path) ? realpathSync.native(path, 'buffer') : undefined;

/** Node reads each byte of an argument that is not UTF-8 as U+FFFD. These are the paths that it may have been. */
export function pathsMeantBy(argument: string): Buffer[] {
  const at = argument.lastIndexOf('\ufffd');
  if (at === -1 || existsSync(argument)) return [Buffer.from(argument)];
  const start = argument.lastIndexOf('/', at) + 1;
  const [name] = argument.slice(start).split('/') as [string];
  const rest = Buffer.from(argument.slice(start + name.length));
  const paths = pathsMeantBy(argument.slice(0, start) || './')
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent, 'buffer')
        .filter((child) => child.toString() === name)
        .map((child) => Buffer.concat([parent, child, rest])),
    );
  return paths.length > 0 ? paths.sort((a, b) => a.compare(b)) : [Buffer.from(argument)];
}

export interface FolderEntry {
  /** Its path under the folder. */
  readonly name: string;
  readonly path: Buffer;
  readonly type: Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;
}

/** All that is under a folder, but for the results in `out`. Links are not followed. */
export async function listFolder(root: Buffer | string, out?: string): Promise<FolderEntry[]> {
  const results = out === undefined ? undefined : realPathOf(out);
  const entries: FolderEntry[] = [];
  async function walk(folder: Buffer, prefix: string): Promise<void> {
    const children = (await readdir(folder, { withFileTypes: true, encoding: 'buffer' })).map((type) => ({
      name: prefix + decodeName(type.name),
      path: childOf(folder, type.name),
      type,
    }));
    for (const [at, child] of children.sort(byName).entries()) {
      // Two names may read alike once decoded, and one must not be copied through the other.
      if (results?.equals(child.path) || children[at - 1]?.name === child.name) continue;
      entries.push(child);
      if (child.type.isDirectory()) await walk(child.path, `${child.name}/`);
    }
  }
  await walk(await realpath(root, 'buffer'), '');
  return entries;
}

export async function copyWithTimes(from: Buffer, to: string): Promise<void> {
  await copyFile(from, to);
  const { atime, mtime } = await stat(from);
  await utimes(to, atime, mtime);
}

/** Copies into a new folder, without junk, and with every name in UTF-8. */
export async function copyFolder(entries: readonly FolderEntry[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name, path, type } of entries) {
    if (isJunk(name)) continue;
    const to = join(folder, name);
    if (type.isDirectory()) await mkdir(to);
    else if (type.isSymbolicLink()) await symlink(await readlink(path, 'buffer'), to);
    else if (type.isFile()) await copyWithTimes(path, to);
  }
}
