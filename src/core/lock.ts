// Keeps a second run out of a folder. Node has no `flock`, and libraries such as proper-lockfile go by a file's age
// alone: they shut out a run that resumes at once after a kill, and lose the lock while the main thread is busy.
import { closeSync, openSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { onPath, readBytes, statEntry } from './files.ts';
import { InputError, unlessRefused } from './input-error.ts';

/** The owner touches its lock this often, for the runs that cannot see its process. */
const HEARTBEAT_MS = 250;
/** A lock that is watched for this long and is not touched has no owner. */
const SILENCE_MS = 5000;
/** An older lock is not even watched. This allows for machines whose clocks differ. */
const OLD_MS = 5 * 60_000;

const HEARTBEAT = `Promise.all([import('node:fs'), import('node:worker_threads')]).then(([fs, { workerData }]) =>
  setInterval(() => fs.futimes(workerData, new Date(), new Date(), () => {}), ${HEARTBEAT_MS}));`;

/** The second line is there on Linux: the owner's process table, and when the owner started. */
const LOCK_TEXT = /^(?<owner>process (?<pid>\d+) on (?<host>.*))(?:\n(?<table>\S+) (?<start>\d+))?\n?$/;

function readProc(read: () => string): string | undefined {
  return unlessRefused(() => onPath('read', '/proc', read));
}

/** Names the boot and the container in which process ids mean what they mean here. A host's name tells neither. */
function identifyProcessTable(): string | undefined {
  // A container may show the /proc of its host, whose ids are not ours.
  if (readProc(() => readlinkSync('/proc/self')) !== String(process.pid)) return undefined;
  return readProc(
    () => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim() + readlinkSync('/proc/self/ns/pid'),
  );
}

/** Tells a process from a later one with its id. The fields are those of proc(5), from the third on. */
function readProcess(pid: number | 'self'): { isZombie: boolean; start: string } | undefined {
  const stat = readProc(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { isZombie: fields[0] === 'Z', start: fields[19]! };
}

function describeThisProcess(): string {
  const [table, self] = [identifyProcessTable(), readProcess('self')];
  return `process ${process.pid} on ${hostname()}\n${table && self ? `${table} ${self.start}\n` : ''}`;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Whether the owner of a lock still runs, or undefined if this machine cannot tell. */
function isRunning(text: string): boolean | undefined {
  const { pid, host, table, start } = LOCK_TEXT.exec(text)?.groups ?? {};
  if (table === undefined ? host !== hostname() : table !== identifyProcessTable()) return undefined;
  if (hasEnded(Number(pid))) return false;
  const found = start === undefined ? undefined : readProcess(Number(pid));
  return found && !found.isZombie && found.start === start;
}

interface LockFile {
  /** Empty if it has not been written or cannot be read. */
  readonly text: string;
  readonly touched: number;
  /** True for a folder, a link or another program's file. */
  readonly isForeign: boolean;
}

function readLock(path: string): LockFile | undefined {
  const isFile = statEntry(path)?.isFile();
  // Opening the file also makes NFS ask its server for the time.
  const text = (isFile ? unlessRefused(() => readBytes(path).toString()) : undefined) ?? '';
  const stats = statEntry(path);
  const isForeign = isFile === false || (text !== '' && !LOCK_TEXT.test(text));
  return stats && { text, touched: stats.mtimeMs, isForeign };
}

/** Watches a lock for its owner's heartbeat. */
async function isBeingTouched(path: string, { touched }: LockFile): Promise<boolean> {
  if (Date.now() - touched > OLD_MS) return false;
  for (let waited = 0; waited < SILENCE_MS; waited += HEARTBEAT_MS) {
    await setTimeout(HEARTBEAT_MS);
    const now = readLock(path);
    if (now?.touched !== touched) return now !== undefined;
  }
  return false;
}

/** The descriptor of a new lock, or undefined if there is one already. */
function createLock(path: string, text: string): number | undefined {
  let descriptor;
  try {
    descriptor = openSync(path, 'wx');
    writeFileSync(descriptor, text);
    return descriptor;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return undefined;
    if (descriptor !== undefined) {
      closeSync(descriptor);
      rmSync(path);
    }
    throw error;
  }
}

export class Lock {
  /** A thread of its own goes on beating while this one plays or writes. */
  private readonly heartbeat: Worker;

  private constructor(
    private readonly path: string,
    private readonly text: string,
    private readonly descriptor: number,
  ) {
    this.heartbeat = new Worker(HEARTBEAT, { eval: true, execArgv: [], workerData: descriptor });
    // Without a heartbeat another machine may take the lock over, which `isHeld` then shows.
    this.heartbeat.on('error', () => undefined).unref();
  }

  /** Refuses if a living run holds the lock. `moveAside` clears the path of anything that is no lock of `sim`'s. */
  static async take(path: string, folder: string, moveAside: () => void): Promise<Lock> {
    const text = describeThisProcess();
    for (;;) {
      const descriptor = onPath('write', folder, () => createLock(path, text));
      if (descriptor !== undefined) return new Lock(path, text, descriptor);
      const found = readLock(path);
      if (!found) continue;
      if (found.isForeign) {
        moveAside();
      } else if (isRunning(found.text) ?? (await isBeingTouched(path, found))) {
        const owner = LOCK_TEXT.exec(readLock(path)?.text ?? '')?.groups?.owner ?? 'of unknown origin';
        throw new InputError(`another run (${owner}) is writing here; wait for it, or name another --out`, {
          file: folder,
        });
      } else if (readLock(path)?.touched === found.touched) {
        onPath('write', folder, () => rmSync(path, { force: true }));
      }
    }
  }

  /** False once another run has taken the lock over, as one on another machine does while this one is suspended. */
  isHeld(): boolean {
    return unlessRefused(() => readLock(this.path))?.text === this.text;
  }

  /** Lets other runs in. This is all that a process must do if it is about to end. */
  release(): void {
    if (this.isHeld()) rmSync(this.path);
  }

  async close(): Promise<void> {
    await this.heartbeat.terminate();
    closeSync(this.descriptor);
  }
}
