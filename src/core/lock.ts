import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { makeFolder, onPath } from './files.ts';
import { InputError } from './input-error.ts';

const LOCK_FILE = '.lock';

/** The locks of this process, which its id alone cannot tell from those of an earlier one with the same id. */
const held = new Set<string>();

function isAlive(owner: string, path: string): boolean {
  const [, pid, host] = /^process (\d+) on (.*)$/.exec(owner) ?? [];
  if (host !== hostname()) return true;
  if (Number(pid) === process.pid) return held.has(path);
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function take(path: string): void {
  try {
    writeFileSync(path, `process ${process.pid} on ${hostname()}`, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const owner = readFileSync(path, 'utf8');
    if (isAlive(owner, path))
      throw new InputError(
        `another run (${owner}) is writing to this --out; if it has ended, delete this file`,
        { file: path },
      );
    rmSync(path);
    take(path);
  }
}

/**
 * Keeps other runs out of a folder. The lock libraries go by a file's age, so they would refuse to resume a run that
 * has just been killed; this one asks whether its owner lives.
 */
export async function withLock<Result>(folder: string, use: () => Promise<Result>): Promise<Result> {
  makeFolder(folder);
  const path = join(realpathSync(folder), LOCK_FILE);
  onPath('write', folder, () => take(path));
  held.add(path);
  const release = (): void => rmSync(path, { force: true });
  const forget = onExit(release);
  try {
    return await use();
  } finally {
    release();
    held.delete(path);
    forget();
  }
}
