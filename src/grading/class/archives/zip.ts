import { isAscii } from 'node:buffer';
import type { PathLike } from 'node:fs';
import { open } from 'node:fs/promises';
import type * as Zip from '@zip.js/zip.js/lib/zip-core-native.js';
import { MEBIBYTE } from '../../../core/files.ts';
import { pacer } from '../../programs/pace.ts';
import {
  BadArchive,
  blamingArchive,
  confined,
  damaged,
  type Archive,
  type Entry,
  type Sink,
} from './entry.ts';
import { tooManyFiles } from './limits.ts';

const OPTIONS = {
  // This lets through the names that `confined` mends, and the flaws that unzip only warns of.
  strictness: 'tolerant',
  // Without a bound, the search for the directory reads the whole of a download that was cut short into memory.
  maxAppendedDataSize: MEBIBYTE,
  // The library's CP437 has pictures in place of ASCII's control characters.
  decodeText: (bytes) => (isAscii(bytes) ? Buffer.from(bytes).toString() : undefined),
  checkCrc32: true,
  useWebWorkers: false,
} as const satisfies Zip.ZipReaderConstructorOptions;

/** Stored, Deflate and Deflate64, which Windows uses for large files. */
const METHODS = [0, 8, 9];

export interface ZipEntry extends Entry {
  /** The zip that holds it. */
  readonly zip: PathLike;
  /** Its place in that zip's directory. */
  readonly index: number;
}

/** Only a class that holds a zip pays for loading the library. */
const loadLibrary = (): Promise<typeof Zip> => import('@zip.js/zip.js/lib/zip-core-native.js');

/** Opens a file for the library, which reads only the parts that it needs. */
async function withReader<Result>(
  path: PathLike,
  use: (reader: Zip.Reader<PathLike>) => Promise<Result>,
): Promise<Result> {
  const { Reader } = await loadLibrary();
  const file = await open(path);
  try {
    const reader = new Reader(path);
    reader.size = (await file.stat()).size;
    reader.readUint8Array = async (position, length) => {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, reader.size - position)));
      const { bytesRead } = await file.read(bytes, { position });
      return bytes.subarray(0, bytesRead);
    };
    return await blamingArchive(() => use(reader));
  } finally {
    await file.close();
  }
}

/** Whether a file ends with a zip's directory, whatever it starts with. */
export async function endsAsZip(path: PathLike): Promise<boolean> {
  const { isZipFile } = await loadLibrary();
  return withReader(path, (reader) => isZipFile(reader, OPTIONS));
}

async function* readDirectory(reader: Zip.Reader<PathLike>): AsyncGenerator<Zip.Entry> {
  const { ZipReader, WARNING_APPENDED_DATA, WARNING_PREPENDED_DATA } = await loadLibrary();
  const zip = new ZipReader(reader, OPTIONS);
  const pace = pacer();
  for await (const record of zip.getEntriesGenerator()) {
    yield record;
    await pace();
  }
  // A zip that is cut short has lost its directory. The one that was found in its middle is of a zip that it holds,
  // such as one student's work in the class's download.
  const isInMiddle = [WARNING_PREPENDED_DATA, WARNING_APPENDED_DATA].every((warning) =>
    zip.warnings?.some(({ reason }) => reason === warning),
  );
  if (isInMiddle && Buffer.from(await reader.readUint8Array(0, 4)).toString() === 'PK\x03\x04')
    throw damaged();
}

function toEntry(record: Zip.Entry): Entry {
  if (record.encrypted) throw new BadArchive('needs a password', 'Pack the sources again without one.');
  if (!METHODS.includes(record.compressionMethod))
    throw new BadArchive('is compressed by a method other than Deflate');
  // PowerShell marks a folder only by a closing backslash.
  const isFolder = record.directory || record.filename.endsWith('\\');
  return {
    path: confined(record.filename),
    kind: record.symlink ? 'link' : isFolder ? 'folder' : 'file',
    size: record.uncompressedSize,
    isExecutable: record.executable,
    modified: record.lastModDate,
  };
}

/** Reads only the zip's directory. */
export const listZip = (zip: PathLike, maxEntries: number): Promise<ZipEntry[]> =>
  withReader(zip, async (reader) => {
    const entries: ZipEntry[] = [];
    for await (const record of readDirectory(reader)) {
      if (entries.length === maxEntries) throw tooManyFiles(maxEntries);
      entries.push({ ...toEntry(record), zip, index: entries.length });
    }
    return entries;
  });

/** Some entries of one zip. Reading is quickest if they are in the zip's own order. */
export const zipArchive =
  (entries: readonly ZipEntry[]): Archive =>
  async (visit) => {
    if (!entries[0]) return;
    await withReader(entries[0].zip, async (reader) => {
      // The directory is read again, and only as far as needed, because the library's records are too large to keep:
      // those of the largest class would take 3 GB.
      let records = readDirectory(reader);
      let next = 0;
      const readContent = async ({ index }: ZipEntry, sink: Sink): Promise<void> => {
        if (index < next) [records, next] = [readDirectory(reader), 0];
        for (; next < index; next++) await records.next();
        next++;
        const record = (await records.next()).value as Zip.Entry | undefined;
        if (!record || record.directory) throw damaged();
        // Some programs mark an empty file as deflated, and store no bytes to inflate.
        if (record.compressedSize === 0 && record.uncompressedSize === 0) return;
        await record.getData(new WritableStream({ write: sink }));
      };
      for (const entry of entries) {
        const sink = visit(entry);
        if (sink) await readContent(entry, sink);
      }
    });
  };
