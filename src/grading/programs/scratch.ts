import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
  truncateSync,
  unlinkSync,
  type PathLike,
  type Stats,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** What any file costs a disk, so that endless empty files count too. */
const ENTRY_BYTES = 4096;
/** A folder with more entries than this is measured less often than `growth` is called. */
const MANY_ENTRIES = 5000;
const REST_MS_AN_ENTRY = 0.2;

/** A program may move, lock or delete what we are looking at, and that is no fault of ours. */
export function ifPossible<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
    return undefined;
  }
}

/** Like `lstat`, but undefined on any failure. */
export const statsAt = (path: PathLike): Stats | undefined =>
  ifPossible(() => lstatSync(path, { throwIfNoEntry: false }));

export const isWithin = (path: string, folder: string): boolean =>
  join(path, '/').startsWith(join(folder, '/'));

const isRealFolder = (path: PathLike): boolean => statsAt(path)?.isDirectory() ?? false;

/** The paths of a folder's entries, as bytes, since a name need not be UTF-8. */
function listPaths(folder: Buffer): Buffer[] {
  const prefix = `${folder.toString('latin1')}/`;
  return readdirSync(folder, 'latin1').map((name) => Buffer.from(prefix + name, 'latin1'));
}

/** Unlike `rm -r`, this also removes folders that are read-only, as some build tools leave them. */
export function remove(path: Buffer): void {
  try {
    unlinkSync(path);
  } catch {
    ifPossible(() => {
      if (!isRealFolder(path)) return;
      chmodSync(path, 0o700);
      listPaths(path).forEach(remove);
      rmdirSync(path);
    });
  }
}

/** Leaves a usable folder at a path, even if a program has locked, replaced or removed it. */
export function restore(folder: string): void {
  if (isRealFolder(folder)) {
    chmodSync(folder, 0o700);
  } else {
    rmSync(folder, { force: true });
    mkdirSync(folder, { recursive: true });
  }
}

export function clear(folder: string): void {
  restore(folder);
  listPaths(Buffer.from(folder)).forEach(remove);
}

/** An empty folder that lasts until it is closed or this process is interrupted. */
export class Scratch {
  readonly folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'sim-')));
  private readonly forget = onExit(() => remove(Buffer.from(this.folder)), { alwaysLast: true });

  close(): void {
    remove(Buffer.from(this.folder));
    this.forget();
  }
}

export async function withScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = new Scratch();
  try {
    return await use(scratch.folder);
  } finally {
    scratch.close();
  }
}

/** The size of each file under a folder. The paths are in Latin-1, since a name need not be UTF-8. */
function measureSizes(folder: Buffer, sizes = new Map<string, number>()): Map<string, number> {
  ifPossible(() => {
    for (const path of listPaths(folder)) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      sizes.set(path.toString('latin1'), stats?.isFile() ? stats.size : 0);
      if (stats?.isDirectory()) measureSizes(path, sizes);
    }
  });
  return sizes;
}

/** Remembers what a folder holds, to tell how much has been written to it since. */
export class DiskUsage {
  private readonly folder: Buffer;
  private readonly sizes: ReadonlyMap<string, number>;
  private grown = 0;
  private restUntil = 0;

  constructor(folder: string) {
    this.folder = Buffer.from(folder);
    this.sizes = this.measure();
  }

  /** In bytes. */
  growth(): number {
    if (performance.now() < this.restUntil) return this.grown;
    this.grown = 0;
    for (const [path, size] of this.measure()) this.grown += size - (this.sizes.get(path) ?? -ENTRY_BYTES);
    return this.grown;
  }

  /** Gives the space back: removes what is new, and cuts what grew. */
  reclaim(): void {
    for (const [path, size] of this.measure()) {
      const before = this.sizes.get(path);
      if (before === undefined) remove(Buffer.from(path, 'latin1'));
      else if (size > before) ifPossible(() => truncateSync(Buffer.from(path, 'latin1'), before));
    }
    this.grown = this.restUntil = 0;
  }

  private measure(): Map<string, number> {
    const sizes = measureSizes(this.folder);
    if (sizes.size > MANY_ENTRIES) this.restUntil = performance.now() + sizes.size * REST_MS_AN_ENTRY;
    return sizes;
  }
}
