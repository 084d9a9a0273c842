import { isAscii } from 'node:buffer';
import { closeSync, createReadStream, fstatSync, openSync, readSync, type PathLike } from 'node:fs';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type * as Zip from '@zip.js/zip.js/lib/zip-core-native.js';
import { MEBIBYTE } from '../../../core/files.ts';
import { pacer } from '../../programs/tree.ts';
import {
  BadArchive,
  blamingArchive,
  confined,
  damaged,
  isSystemError,
  tooManyFiles,
  type Archive,
  type ArchiveEntry,
  type Sink,
} from './archive.ts';

const OPTIONS = {
  // This lets through the names that `confined` mends, and the flaws that unzip only warns of.
  strictness: 'tolerant',
  // Without a bound, the search for the directory reads the whole of a download that was cut short into memory.
  maxAppendedDataSize: MEBIBYTE,
  // The library's CP437 has pictures in place of ASCII's control characters.
  decodeText: (bytes) => (isAscii(bytes) ? Buffer.from(bytes).toString() : undefined),
  useWebWorkers: false,
} as const satisfies Zip.ZipReaderConstructorOptions;

/** Windows uses Deflate64 for large files. */
const METHODS = { stored: 0, deflate: 8, deflate64: 9 };

/**
 * What it takes to read a file of a zip. This is kept in place of the library's record, which takes about 6 KB: the
 * records of the largest class would take 3 GB.
 */
interface CompressedFile {
  readonly zip: PathLike;
  /** Where the compressed bytes start in the zip. */
  readonly start: number;
  readonly compressedSize: number;
  readonly uncompressedSize: number;
  readonly compressionMethod: number;
  readonly crc32: number | undefined;
}

export interface ZipEntry extends ArchiveEntry {
  /** A folder has none, and nor has a file whose header is damaged. */
  readonly content: CompressedFile | undefined;
}

/** Only a class that holds a zip pays for loading the library. */
const loadLibrary = (): Promise<typeof Zip> => import('@zip.js/zip.js/lib/zip-core-native.js');

function readAt(descriptor: number, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  return bytes.subarray(0, readSync(descriptor, bytes, { position }));
}

async function withFile<Result>(
  path: PathLike,
  use: (descriptor: number) => Result | Promise<Result>,
): Promise<Result> {
  const descriptor = openSync(path, 'r');
  try {
    return await use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Opens a file for the library, which reads only the parts that it needs. */
async function withReader<Result>(
  path: PathLike,
  use: (reader: Zip.Reader<PathLike>) => Promise<Result>,
): Promise<Result> {
  const { Reader } = await loadLibrary();
  return withFile(path, (descriptor) => {
    const reader = new Reader(path);
    reader.size = fstatSync(descriptor).size;
    reader.readUint8Array = (position, length) =>
      Promise.resolve(readAt(descriptor, position, Math.max(0, Math.min(length, reader.size - position))));
    return blamingArchive(() => use(reader));
  });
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

function toEntry(record: Zip.Entry): ArchiveEntry {
  if (record.encrypted) throw new BadArchive('needs a password', 'Pack the sources again without one.');
  if (!Object.values(METHODS).includes(record.compressionMethod))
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

/**
 * Makes a function that finds a file's bytes. The library tells where they start only once it is asked for them, so
 * the request comes already aborted: the library reads and checks the file's header, and goes no further.
 */
function makeLocator(zip: PathLike): (record: Zip.FileEntry) => Promise<CompressedFile | undefined> {
  const [nowhere, signal] = [new WritableStream(), AbortSignal.abort()];
  return async (record) => {
    const error = await record.getData(nowhere, { signal }).catch((error: unknown) => error);
    if (isSystemError(error)) throw error;
    // The damage is reported when the file is read, so that it strikes only the student whose file it is.
    if (error !== signal.reason) return undefined;
    const { localDirectory, compressedSize, uncompressedSize, compressionMethod, crc32 } = record;
    return {
      zip,
      start: localDirectory!.dataOffset,
      compressedSize,
      uncompressedSize,
      compressionMethod,
      crc32,
    };
  };
}

/** Reads only the zip's directory and its files' headers. */
export const listZip = (zip: PathLike, maxEntries: number): Promise<ZipEntry[]> =>
  withReader(zip, async (reader) => {
    const locate = makeLocator(zip);
    const entries: ZipEntry[] = [];
    for await (const record of readDirectory(reader)) {
      if (entries.length === maxEntries) throw tooManyFiles(maxEntries);
      entries.push({ ...toEntry(record), content: record.directory ? undefined : await locate(record) });
    }
    return entries;
  });

/**
 * Node has no Deflate64, and the library inflates only the files of a zip. So it gets a zip of one Deflate64 file that
 * has no bytes, with a reader that streams the compressed bytes in their place.
 */
async function inflate64(file: Zip.Reader<PathLike>, content: CompressedFile, sink: Sink): Promise<void> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } = await loadLibrary();
  const { start, compressedSize, uncompressedSize, compressionMethod, crc32 } = content;
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, passThrough: true });
  await writer.add('file', new Uint8ArrayReader(new Uint8Array()), {
    uncompressedSize,
    compressionMethod,
    crc32,
  });
  const reader = new Uint8ArrayReader(await writer.close());
  reader.createReadable = () => file.createReadable({ offset: start, size: compressedSize });
  const [record] = await new ZipReader(reader, OPTIONS).getEntries();
  await (record as Zip.FileEntry).getData(new WritableStream({ write: sink }));
}

async function decompress(content: CompressedFile, sink: Sink): Promise<void> {
  const { zip, start, compressedSize, uncompressedSize, compressionMethod: method } = content;
  // Some programs mark an empty file as deflated, and store no bytes to inflate.
  if (compressedSize === 0) return;
  if (method === METHODS.deflate64) return withReader(zip, (file) => inflate64(file, content, sink));
  // Streams cost a small file more than its content does, and a submission may hold tens of thousands.
  if (Math.max(compressedSize, uncompressedSize) <= MEBIBYTE) {
    const bytes = await withFile(zip, (descriptor) => readAt(descriptor, start, compressedSize));
    sink(
      method === METHODS.stored ? bytes : inflateRawSync(bytes, { maxOutputLength: uncompressedSize + 1 }),
    );
    return;
  }
  const bytes = createReadStream(zip, { start, end: start + compressedSize - 1 });
  const chunks = method === METHODS.stored ? bytes : pipeline(bytes, createInflateRaw(), () => undefined);
  for await (const chunk of chunks) sink(chunk as Buffer);
}

/** The limits go by the size that the directory states, so the sink never gets more than that. */
async function readContent({ content }: ZipEntry, sink: Sink): Promise<void> {
  if (!content) throw damaged();
  let size = 0;
  let checksum = 0;
  await decompress(content, (chunk) => {
    size += chunk.length;
    if (size > content.uncompressedSize) throw damaged();
    checksum = crc32(chunk, checksum);
    sink(chunk);
  });
  if (size !== content.uncompressedSize || checksum !== content.crc32) throw damaged();
}

export const zipArchive =
  (entries: readonly ZipEntry[]): Archive =>
  async (visit) => {
    const pace = pacer();
    for (const entry of entries) {
      const sink = visit(entry);
      if (sink) await blamingArchive(() => readContent(entry, sink));
      await pace();
    }
  };
