import {
  appendFileSync,
  createReadStream,
  mkdirSync,
  utimesSync,
  writeFileSync,
  type PathLike,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PassThrough, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { EXECUTABLE } from '../../programs/tree.ts';
import { isLitter } from '../names.ts';
import {
  BadArchive,
  blamingArchive,
  confined,
  damaged,
  MAX_BYTES,
  MAX_FILES,
  NOTHING,
  requireShortPath,
  sumWithinLimits,
  tooLarge,
  type Archive,
  type ArchiveEntry,
  type Size,
} from './archive.ts';
import { endsAsZip, listZip, zipArchive } from './zip.ts';

/** Headers and padding are in no entry's size, and must end too. */
const MAX_STREAM_BYTES = 2 * MAX_BYTES;

const toArchiveEntry = ({ path, type, size, mode = 0, mtime }: ReadEntry): ArchiveEntry => ({
  path: confined(path),
  kind: type.endsWith('File') ? 'file' : type === 'Directory' ? 'folder' : 'link',
  size,
  isExecutable: (mode & EXECUTABLE) !== 0,
  modified: mtime,
});

const tarArchive =
  (path: string, isGzipped: boolean): Archive =>
  (visit) =>
    blamingArchive(async () => {
      // The parser calls back from within `write`, so whatever is thrown in it comes out there.
      const parser = new Parser({
        strict: true,
        onReadEntry(entry) {
          const sink = visit(toArchiveEntry(entry));
          if (sink) entry.on('data', sink);
          entry.resume();
        },
      });
      const read = { bytes: 0, isWhole: false };
      parser.on('eof', () => (read.isWhole = true));
      const decoder = isGzipped ? createGunzip() : new PassThrough();
      for await (const chunk of pipeline(createReadStream(path), decoder, () => undefined)) {
        read.bytes += (chunk as Buffer).length;
        if (read.bytes > MAX_STREAM_BYTES) throw tooLarge();
        // Reading goes on, since gzip's checksum comes last.
        if (!read.isWhole) parser.write(chunk as Buffer);
      }
      if (!read.isWhole) throw damaged();
    });

/** Each format's mark, and where in the file it stands. */
const SIGNATURES = [
  ['tar', 'ustar', 257],
  ['zip', 'PK', 0],
  ['gzip', '\x1f\x8b', 0],
  ['RAR', 'Rar!', 0],
  ['7z', '7z\xbc\xaf', 0],
  ['xz', '\xfd7zXZ', 0],
  ['bzip2', 'BZh', 0],
  ['Zstandard', '\x28\xb5\x2f\xfd', 0],
] as const;
const HEAD_BYTES = 512;

type ArchiveFormat = (typeof SIGNATURES)[number][0];

/** The format whose mark a file starts with. */
export async function readSignature(path: PathLike): Promise<ArchiveFormat | undefined> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  const head = buffer.toString('latin1');
  return SIGNATURES.find(([, mark, at]) => head.startsWith(mark, at))?.[0];
}

/** Goes by content, because students rename an archive to suit the upload form. Other bytes may precede a zip. */
export const detectFormat = async (path: PathLike): Promise<ArchiveFormat | undefined> =>
  (await readSignature(path)) ?? ((await endsAsZip(path)) ? 'zip' : undefined);

export async function openArchive(path: string): Promise<Archive> {
  const format = await detectFormat(path);
  if (format === 'zip') return zipArchive(await listZip(path, MAX_FILES));
  if (format === 'tar' || format === 'gzip') return tarArchive(path, format === 'gzip');
  throw new BadArchive(
    format ? `is in the ${format} format, and only zip, tar and tar.gz are opened` : 'is not an archive',
    'Pack the sources as a zip; renaming a file does not make it one.',
  );
}

export interface Contents {
  readonly entries: readonly ArchiveEntry[];
  readonly size: Size;
}

/** Lists an archive, and so refuses one that is past a limit before any of it is written. */
export async function listContents(archive: Archive): Promise<Contents> {
  const entries: ArchiveEntry[] = [];
  const paths = new Set(['.']);
  let size = NOTHING;
  await archive((entry) => {
    requireShortPath(entry.path);
    // A path makes its folders, whether or not they have entries of their own.
    let files = 0;
    for (let path = entry.path; !paths.has(path); path = dirname(path), files++) paths.add(path);
    size = sumWithinLimits(size, { bytes: entry.size, files: Math.max(files, 1) });
    if (!isLitter(entry.path)) entries.push(entry);
    return undefined;
  });
  return { entries, size };
}

function create({ kind, isExecutable }: ArchiveEntry, path: string): void {
  try {
    mkdirSync(kind === 'folder' ? path : dirname(path), { recursive: true });
    if (kind === 'file') writeFileSync(path, '', { mode: isExecutable ? 0o755 : 0o644 });
  } catch (error) {
    const isClash = ['EEXIST', 'EISDIR', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
    throw isClash ? new BadArchive('holds a file and a folder of the same name') : error;
  }
}

/** Writes files and folders, into a folder that has no links. It makes none, so nothing can lead outside. */
export async function extract(archive: Archive, folder: string): Promise<void> {
  const times = new Map<string, Date>();
  await archive((entry) => {
    if (entry.kind === 'link' || isLitter(entry.path)) return undefined;
    const path = join(folder, entry.path);
    create(entry, path);
    if (entry.kind === 'folder') return undefined;
    if (entry.modified?.getTime()) times.set(path, entry.modified);
    return (chunk) => appendFileSync(path, chunk);
  });
  // `make` goes by times.
  for (const [path, time] of times) utimesSync(path, time, time);
}
