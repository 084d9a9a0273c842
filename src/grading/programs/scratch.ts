import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  truncateSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** What any file costs a disk, so that endless empty files count too. */
const ENTRY_BYTES = 4096;

/** A program may move, lock or delete what we are looking at, and that is no fault of ours. */
function ifPossible(action: () => void): void {
  try {
    action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
  }
}

const isRealFolder = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Unlike `rm -r`, this also removes folders that are read-only, as some build tools leave them. */
function remove(path: string): void {
  ifPossible(() => {
    if (isRealFolder(path)) clear(path);
    rmSync(path, { recursive: true, force: true });
  });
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
  for (const entry of readdirSync(folder)) remove(join(folder, entry));
}

/** Lends out an empty folder, and removes it afterwards or when this process is interrupted. */
export async function withScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'sim-')));
  const forget = onExit(() => remove(folder), { alwaysLast: true });
  try {
    return await use(folder);
  } finally {
    remove(folder);
    forget();
  }
}

function sizesUnder(folder: string, sizes = new Map<string, number>()): Map<string, number> {
  ifPossible(() => {
    for (const entry of readdirSync(folder)) {
      const path = join(folder, entry);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      sizes.set(path, stats?.isFile() ? stats.size : 0);
      if (stats?.isDirectory()) sizesUnder(path, sizes);
    }
  });
  return sizes;
}

/** Remembers what a folder holds, to tell how much has been written to it since. */
export class DiskMark {
  private readonly sizes: ReadonlyMap<string, number>;

  constructor(private readonly folder: string) {
    this.sizes = sizesUnder(folder);
  }

  /** In bytes. */
  growth(): number {
    let total = 0;
    for (const [path, size] of sizesUnder(this.folder))
      total += size - (this.sizes.get(path) ?? -ENTRY_BYTES);
    return total;
  }

  /** Gives the space back: removes what is new, and cuts what grew. */
  reclaim(): void {
    for (const [path, size] of sizesUnder(this.folder)) {
      const before = this.sizes.get(path);
      if (before === undefined) remove(path);
      else if (size > before) ifPossible(() => truncateSync(path, before));
    }
  }
}
