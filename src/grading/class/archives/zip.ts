import { isUtf8 } from 'node:buffer';
import { closeSync, createReadStream, openSync, readSync, statSync, type PathLike } from 'node:fs';
import type { Readable } from 'node:stream';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';
import { MEBIBYTE } from '../../../core/files.ts';
import { EXECUTABLE } from '../../programs/tree.ts';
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

const UTF8_FLAG = 0x800;
const STORED = 0;
const DOS_FOLDER = 0x10;
const UNIX = { type: 0o170000, link: 0o120000 };

export interface ZipEntry extends Entry {
  read(sink: Sink): Promise<void>;
}

function readAt(path: PathLike, position: number, buffer: Buffer): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    if (readSync(descriptor, buffer, { position }) < buffer.length) throw damaged();
    return buffer;
  } finally {
    closeSync(descriptor);
  }
}

/** Holds no file open between reads, so that a class's zip is listed once and never needs closing. */
class FileReader extends yauzl.RandomAccessReader {
  constructor(private readonly path: PathLike) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.path, { start, end: end - 1 });
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      readAt(this.path, position, buffer.subarray(offset, offset + length));
      setImmediate(done, null);
    } catch (error) {
      setImmediate(done, error as Error);
    }
  }
}

/** macOS and Linux write UTF-8 without saying so. Other names are in CP437, the format's default. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

async function chunksOf(
  file: PathLike,
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
): Promise<AsyncIterable<Buffer> | Buffer[]> {
  const { compressedSize, uncompressedSize } = entry;
  if (Math.max(compressedSize, uncompressedSize) > MEBIBYTE) return zip.openReadStreamPromise(entry);
  // Streams cost a small file more than its content does, and a submission may hold tens of thousands.
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const packed = readAt(file, fileDataStart, Buffer.alloc(compressedSize));
  if (entry.compressionMethod === STORED || compressedSize === 0) return [packed];
  return [inflateRawSync(packed, { maxOutputLength: uncompressedSize + 1 })];
}

function entryOf(file: PathLike, zip: yauzl.ZipFile, entry: yauzl.Entry): ZipEntry {
  if (entry.isEncrypted()) throw new BadArchive('needs a password', 'Pack the sources again without one.');
  if (!entry.canDecodeFileData()) throw new BadArchive('is compressed by a method other than Deflate');
  const path = pathOf(entry);
  const mode = entry.externalFileAttributes >>> 16;
  const isFolder = path.endsWith('/') || (entry.externalFileAttributes & DOS_FOLDER) !== 0;
  return {
    path: confined(path),
    kind: (mode & UNIX.type) === UNIX.link ? 'link' : isFolder ? 'folder' : 'file',
    size: entry.uncompressedSize,
    isExecutable: (mode & EXECUTABLE) !== 0,
    modified: entry.getLastModDate(),
    read: (sink) =>
      blamingArchive(async () => {
        // yauzl leaves the checksum to its caller.
        let checksum = 0;
        for await (const chunk of await chunksOf(file, zip, entry)) {
          checksum = crc32(chunk, checksum);
          sink(chunk);
        }
        if (checksum !== entry.crc32) throw damaged();
      }),
  };
}

/** Reads only the zip's directory. */
export const listZip = (path: PathLike, maxEntries: number): Promise<ZipEntry[]> =>
  blamingArchive(async () => {
    const zip = await yauzl.fromRandomAccessReaderPromise(new FileReader(path), statSync(path).size, {
      autoClose: false,
      decodeStrings: false,
    });
    if (zip.entryCount > maxEntries) throw tooManyFiles(maxEntries);
    const entries: ZipEntry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entryOf(path, zip, entry));
    return entries;
  });

export const zipArchive =
  (entries: readonly ZipEntry[]): Archive =>
  async (visit) => {
    for (const entry of entries) {
      const sink = visit(entry);
      if (sink) await entry.read(sink);
    }
  };
