import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { DiskFault, InputError, unlessRefused } from './input-error.ts';
import { decode, type TextFile } from './text-file.ts';

export const MEBIBYTE = 2 ** 20;
const MAX_FILE_BYTES = 256 * MEBIBYTE;
/** In a folder with this bit, such as `/tmp`, only the owner of a file may replace it. */
const STICKY = 0o1000;

const CAUSES: Partial<Record<string, string>> = {
  EACCES: 'permission denied',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOTDIR: 'a file stands where a folder should be',
  EPERM: 'permission denied',
};

const DISK_FAULTS: Partial<Record<string, string>> = {
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EIO: 'the disk failed',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};
/** Node 20 has no name for this error. */
const EDQUOT = process.platform === 'linux' ? -122 : -69;

/** Turns the system's refusal of a path into an input error or a fault of the disk. Any other error stays as it is. */
export function explainRefusal(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const { code, errno, syscall, message } = error as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) return error;
  const fault = DISK_FAULTS[errno === EDQUOT ? 'EDQUOT' : code];
  return fault !== undefined && verb === 'write'
    ? new DiskFault(`${path}: cannot write: ${fault}`, { cause: error })
    : new InputError(`cannot ${verb}: ${CAUSES[code] ?? message}`, { file: path });
}

/** Does something to a path that the user named, so that the system's refusal is explained. */
export function onPath<Result>(verb: 'read' | 'write', path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw explainRefusal(verb, path, error);
  }
}

/** What stands at a path. A link is not followed. */
export const statEntry = (path: string): Stats | undefined =>
  onPath('read', path, () => lstatSync(path, { throwIfNoEntry: false }));

/** Reads in steps, because a pipe tells no size and may never end. */
function readBounded(descriptor: number, name: string): Buffer {
  const refuseBeyondLimit = (size: number): void => {
    if (size <= MAX_FILE_BYTES) return;
    throw new InputError(`larger than the limit of ${MAX_FILE_BYTES / MEBIBYTE} MiB`, { file: name });
  };
  const { size } = fstatSync(descriptor);
  refuseBeyondLimit(size);
  const bytes = Buffer.allocUnsafe((size > 0 ? size : MAX_FILE_BYTES) + 1);
  let length = 0;
  for (let read; (read = readSync(descriptor, bytes, length, bytes.length - length, null)) > 0;)
    length += read;
  refuseBeyondLimit(length);
  return bytes.subarray(0, length);
}

export function readBytes(path: string): Buffer {
  return onPath('read', path, () => {
    const descriptor = openSync(path, 'r');
    try {
      return readBounded(descriptor, path);
    } finally {
      closeSync(descriptor);
    }
  });
}

export const readText = (path: string): TextFile => decode(path, readBytes(path));

/** The bytes of a file of any size, from `start` to before `end` or as far as it goes. */
export function* readInPieces(file: string | Buffer, start = 0, end = Infinity): Generator<Buffer> {
  const path = file.toString();
  const descriptor = onPath('read', path, () => openSync(file, 'r'));
  try {
    // A large buffer for each of many small files would keep the garbage collector busy.
    const pieceBytes = Math.min(MEBIBYTE, fstatSync(descriptor).size + 1024);
    for (let at = start; at < end;) {
      const piece = Buffer.allocUnsafe(Math.min(pieceBytes, end - at));
      const read = onPath('read', path, () => readSync(descriptor, piece, 0, piece.length, at));
      if (read === 0) return;
      at += read;
      yield piece.subarray(0, read);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readStandardInput(): TextFile {
  const name = '<stdin>';
  return decode(
    name,
    onPath('read', name, () => readBounded(0, name)),
  );
}

/** Resolves a path that is written inside another file, and so is relative to that file. */
export const besideFile = (file: string, path: string): string =>
  isAbsolute(path) ? path : join(dirname(file), path);

/**
 * Replaces a file whole or not at all. This is not left to write-file-atomic, which takes a quarter of Node's own
 * start-up to load, and puts the file in place even when a full disk has cut the write short.
 */
export function writeText(path: string, text: string | Uint8Array): void {
  onPath('write', path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) {
      // Devices and pipes cannot be renamed onto.
      writeFileSync(path, text);
      return;
    }
    const target = old ? realpathSync.native(path) : path;
    const draft = join(dirname(target), `.sim-${process.pid}-${Math.random().toString(36).slice(2)}`);
    try {
      // A power cut could keep the rename and lose the bytes, and the old file with them. A new file has none to lose.
      // Node 20 ignores `flush` when it is given a string.
      writeFileSync(draft, Buffer.from(text), { flag: 'wx', mode: old?.mode, flush: old !== undefined });
      renameSync(draft, target);
    } catch (error) {
      if (existsSync(draft)) unlinkSync(draft);
      throw error;
    }
  });
}

/** Refuses now a path that `writeText` would refuse after long work. */
export function refuseUnwritable(path: string): void {
  onPath('write', path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    const folder = dirname(old ? realpathSync.native(path) : path);
    accessSync(old && !old.isFile() ? path : folder, constants.W_OK);
    const { mode, uid } = statSync(folder);
    const isOthers = old?.isFile() && mode & STICKY && ![0, uid, old.uid].includes(process.geteuid?.() ?? 0);
    const cause = old?.isDirectory() ? CAUSES.EISDIR : isOthers ? CAUSES.EPERM : undefined;
    if (cause !== undefined) throw new InputError(`cannot write: ${cause}`, { file: path });
  });
}

export function makeFolder(path: string): void {
  // Node's recursive mkdir reports a full or read-only disk as a missing folder, so each level is made by itself.
  if (!existsSync(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  onPath('write', path, () => {
    try {
      mkdirSync(path);
    } catch (error) {
      if (!existsSync(path) || !statSync(path).isDirectory()) throw error;
    }
  });
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // A folder that holds something, or that may not be removed, does no harm where it is.
  }
}

/** Compares the files or folders themselves, so that no link or other spelling of a path slips through. */
export function isAmong(inputs: readonly string[]): (output: string) => boolean {
  const identity = (path: string): string | undefined => {
    const stats = onPath('read', path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));
    return stats?.isFile() || stats?.isDirectory() ? `${stats.dev}:${stats.ino}` : undefined;
  };
  const taken = new Set(inputs.map(identity));
  taken.delete(undefined);
  // A path that leads nowhere, such as a link to itself, is no input.
  return (output) => taken.has(unlessRefused(() => identity(output)));
}

export function refuseToOverwrite(outputs: readonly string[], inputs: readonly string[]): void {
  const clash = outputs.find(isAmong(inputs));
  if (clash !== undefined)
    throw new InputError('the output would overwrite an input; name another', { file: clash });
}
