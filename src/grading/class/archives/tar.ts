import { createReadStream } from 'node:fs';
import { PassThrough, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { EXECUTABLE } from '../../programs/tree.ts';
import { blamingArchive, confined, damaged, type Archive, type ArchiveEntry } from './entry.ts';
import { MAX_BYTES, tooLarge } from './limits.ts';

/** Headers and padding are in no entry's size, and must end too. */
const MAX_STREAM_BYTES = 2 * MAX_BYTES;

const entryOf = ({ path, type, size, mode = 0, mtime }: ReadEntry): ArchiveEntry => ({
  path: confined(path),
  kind: type.endsWith('File') ? 'file' : type === 'Directory' ? 'folder' : 'link',
  size,
  isExecutable: (mode & EXECUTABLE) !== 0,
  modified: mtime,
});

export const tarArchive =
  (path: string, isGzipped: boolean): Archive =>
  (visit) =>
    blamingArchive(async () => {
      // The parser calls back from within `write`, so whatever is thrown in it comes out there.
      const parser = new Parser({
        strict: true,
        onReadEntry(entry) {
          const sink = visit(entryOf(entry));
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
