import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  constants,
  copyFileSync,
  createReadStream,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MEBIBYTE } from '../../core/files.ts';

const SLICE_MS = 20;

/**
 * For long work on many small files. Blocking calls do it several times faster than promises, so it uses those, and
 * awaits the function made here between them, which now and then lets signals and other submissions be heard.
 */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  return () =>
    performance.now() < due
      ? undefined
      : setImmediate().then(() => {
          due = performance.now() + SLICE_MS;
        });
}

const OWNER_READS_AND_WRITES = 0o600;
export const EXECUTABLE = 0o111;
/** A larger file is read and copied in the background. */
const SMALL_BYTES = MEBIBYTE;
/** What macOS adds to folders and archives. */
export const LITTER = /^(__MACOSX$|\._|\.DS_Store$)/;

export interface TreeEntry {
  /** Where it lies in the tree, as text: `src/Main.java`. */
  readonly path: string;
  /** The same, one character a byte: archives from other systems hold names that are not UTF-8. */
  readonly rawPath: string;
  /** Where it lies on the disk. */
  readonly origin: Buffer;
  readonly stats: Stats;
  /** The modification time that a copy gets, in ms. `make` and `javac` compare such times. */
  readonly time: number;
}

const toRawPath = (path: string): string => Buffer.from(path).toString('latin1');
const joinRawPath = (folder: string, rawPath: string): Buffer =>
  Buffer.from(`${toRawPath(folder)}/${rawPath}`, 'latin1');

/** Decodes a name as UTF-8 or, failing that, as Latin-1, in which every byte is a character. */
export function readableName(rawName: string): string {
  const bytes = Buffer.from(rawName, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : rawName;
}

/** The same file, as it would lie at another path of a tree. */
export const movedTo = <File extends TreeEntry>(entry: File, path: string): File => ({
  ...entry,
  path,
  rawPath: toRawPath(path),
});

export const readContent = ({ origin }: TreeEntry): Buffer => readFileSync(origin);

/** Makes something new at a path. Writing through a link that is there would reach outside the copy. */
async function replace(path: Buffer, make: () => Promise<void> | void): Promise<void> {
  try {
    await make();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    rmSync(path, { recursive: true });
    await make();
  }
}

async function copyEntry({ origin, stats, time }: TreeEntry, to: Buffer): Promise<void> {
  if (stats.isSymbolicLink()) return replace(to, () => symlinkSync(readlinkSync(origin, 'buffer'), to));
  const copy = stats.size > SMALL_BYTES ? copyFile : copyFileSync;
  await replace(to, () => copy(origin, to, constants.COPYFILE_EXCL));
  if (~stats.mode & OWNER_READS_AND_WRITES) chmodSync(to, stats.mode | OWNER_READS_AND_WRITES);
  utimesSync(to, time / 1000, time / 1000);
}

/**
 * Files, folders and links by their paths. Links are never followed. Pipes, devices and what macOS adds to an archive
 * are left out.
 */
export class Tree {
  /** If two entries have one path, `copyTo` writes the later one. */
  constructor(readonly entries: readonly TreeEntry[]) {}

  /** What a folder holds, or one file. `out` is the folder of the results, which is no part of a tree. */
  static async read(root: string, out?: string): Promise<Tree> {
    const stats = statSync(root);
    if (stats.isFile()) {
      const [path, origin] = [basename(root), realpathSync.native(root, 'buffer')];
      return new Tree([{ path, rawPath: toRawPath(path), origin, stats, time: stats.mtimeMs }]);
    }
    const results = out === undefined ? undefined : statSync(out, { throwIfNoEntry: false });
    const entries: TreeEntry[] = [];
    const pace = pacer();
    async function walk(prefix: string, rawPrefix: string): Promise<void> {
      for (const name of readdirSync(joinRawPath(root, rawPrefix), 'latin1').sort()) {
        if (LITTER.test(name)) continue;
        const [path, rawPath] = [prefix + readableName(name), rawPrefix + name];
        const origin = joinRawPath(root, rawPath);
        const stats = lstatSync(origin);
        const isFolder = stats.isDirectory() && !(stats.dev === results?.dev && stats.ino === results.ino);
        if (isFolder || stats.isFile() || stats.isSymbolicLink())
          entries.push({ path, rawPath, origin, stats, time: stats.mtimeMs });
        await (isFolder ? walk(`${path}/`, `${rawPath}/`) : pace());
      }
    }
    await walk('', '');
    return new Tree(entries);
  }

  get files(): TreeEntry[] {
    return this.entries.filter(({ stats }) => stats.isFile());
  }

  filter(keep: (entry: TreeEntry) => boolean): Tree {
    return new Tree(this.entries.filter(keep));
  }

  /** What lies under a folder of this tree, whose path ends in `/` or is empty. */
  inside(folder: string): Tree {
    const depth = folder.split('/').length - 1;
    return new Tree(
      this.entries
        .filter(({ path }) => path.startsWith(folder))
        .map((entry) => ({
          ...entry,
          path: entry.path.slice(folder.length),
          rawPath: entry.rawPath.split('/').slice(depth).join('/'),
        })),
    );
  }

  /** Changes with any name, content, link or right to execute, and not with times. */
  async digest(): Promise<string> {
    const hash = createHash('sha256');
    const pace = pacer();
    for (const { rawPath, origin, stats } of this.entries) {
      const link = stats.isSymbolicLink() && readlinkSync(origin, 'latin1');
      hash.update(
        JSON.stringify([rawPath, link, stats.isFile() && [stats.size, (stats.mode & EXECUTABLE) !== 0]]),
      );
      if (!stats.isFile()) continue;
      if (stats.size <= SMALL_BYTES) hash.update(readFileSync(origin));
      else for await (const chunk of createReadStream(origin)) hash.update(chunk as Buffer);
      await pace();
    }
    return hash.digest('hex');
  }

  /** Makes a writable copy in a folder, in place of whatever has the same names there. */
  async copyTo(folder: string): Promise<void> {
    const made = new Set(['.']);
    async function makeFolder(rawPath: string): Promise<void> {
      if (made.has(rawPath)) return;
      await makeFolder(dirname(rawPath));
      const to = joinRawPath(folder, rawPath);
      if (!lstatSync(to, { throwIfNoEntry: false })?.isDirectory()) await replace(to, () => mkdirSync(to));
      made.add(rawPath);
    }
    const pace = pacer();
    for (const entry of this.entries) {
      const { rawPath, stats } = entry;
      await makeFolder(stats.isDirectory() ? rawPath : dirname(rawPath));
      if (stats.isDirectory()) continue;
      // This file replaces a folder, so the folders inside that one are gone too.
      if (made.has(rawPath)) for (const path of made) if (path.startsWith(rawPath)) made.delete(path);
      await copyEntry(entry, joinRawPath(folder, rawPath));
      await pace();
    }
  }
}
