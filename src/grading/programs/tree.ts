import { createHash } from 'node:crypto';
import { createReadStream, type Stats } from 'node:fs';
import {
  chmod,
  copyFile,
  lstat,
  mkdir,
  readdir,
  readlink,
  rm,
  stat,
  symlink,
  utimes,
} from 'node:fs/promises';

const OWNER_READS_AND_WRITES = 0o600;
const EXECUTABLE = 0o111;

interface Entry {
  /** Its path under the root, one character a byte: archives from other systems hold names that are not UTF-8. */
  readonly name: string;
  readonly stats: Stats;
}

const pathOf = (root: string, name: string): Buffer =>
  Buffer.concat([Buffer.from(root), Buffer.from(name, 'latin1')]);

/** The files, folders and links under a folder. Links are never followed, and pipes and devices are left out. */
export class Tree {
  private constructor(
    private readonly root: string,
    private readonly entries: readonly Entry[],
  ) {}

  /** `out` is the folder of the results, which is no part of a tree even if it lies inside. */
  static async read(root: string, out: string): Promise<Tree> {
    const { dev, ino } = await stat(out);
    const entries: Entry[] = [];
    async function walk(folder: string): Promise<void> {
      for (const child of (await readdir(pathOf(root, folder), 'latin1')).sort()) {
        const name = `${folder}/${child}`;
        const stats = await lstat(pathOf(root, name));
        if (stats.isFile() || stats.isSymbolicLink()) entries.push({ name, stats });
        if (!stats.isDirectory() || (stats.dev === dev && stats.ino === ino)) continue;
        entries.push({ name, stats });
        await walk(name);
      }
    }
    await walk('');
    return new Tree(root, entries);
  }

  /** Changes with any name, content, link or right to execute, and not with times. */
  async digest(): Promise<string> {
    const hash = createHash('sha256');
    for (const { name, stats } of this.entries) {
      const path = pathOf(this.root, name);
      const link = stats.isSymbolicLink() && (await readlink(path, 'latin1'));
      hash.update(
        JSON.stringify([name, link, stats.isFile() && [stats.size, (stats.mode & EXECUTABLE) !== 0]]),
      );
      if (stats.isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
    }
    return hash.digest('hex');
  }

  /** Makes a writable copy in a folder, in place of whatever has the same names there. */
  async copyTo(folder: string): Promise<void> {
    for (const { name, stats } of this.entries) {
      const [from, to] = [pathOf(this.root, name), pathOf(folder, name)];
      const present = await lstat(to).catch(() => undefined);
      if (present?.isDirectory() && stats.isDirectory()) continue;
      // Writing through a link would reach outside the copy.
      if (present) await rm(to, { recursive: true });

      if (stats.isDirectory()) await mkdir(to);
      else if (stats.isSymbolicLink()) await symlink(await readlink(from, 'buffer'), to);
      else {
        await copyFile(from, to);
        await chmod(to, stats.mode | OWNER_READS_AND_WRITES);
        // `make` goes by times.
        await utimes(to, stats.atime, stats.mtime);
      }
    }
  }
}
