import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import {
  TextReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type ZipWriterConstructorOptions,
} from '@zip.js/zip.js';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { workspace } from '../../../testing/command.ts';
import { classIn, opened, patchedZip, tar, zip } from '../testing.ts';
import { BadArchive, type Archive } from './archive.ts';
import { extract, listContents, openArchive } from './formats.ts';
import { listZip, zipArchive } from './zip.ts';

/** Where a field stands in a record of a zip's directory. */
const AT = { flags: 8, method: 10, checksum: 16, compressedSize: 20, size: 24, name: 46 };
const MAIN = { path: 'Main.java', content: 'main' };
const GIBIBYTE = 2 ** 30;

/** A zip of one file, whose record says that these bytes are that content, compressed by that method. */
function zipOfCompressed(bytes: Uint8Array, method: number, content: string) {
  const archive = zip({ 'Main.java': bytes }, { level: 0 });
  const record = archive.subarray(archive.lastIndexOf('PK\x01\x02'));
  record.writeUInt16LE(method, AT.method);
  record.writeUInt32LE(crc32(content), AT.checksum);
  record.writeUInt32LE(content.length, AT.size);
  return archive;
}

describe('a zip that unzip reads', () => {
  const WORK = { 'Main.java': 'main' };
  const joined = (...pieces: (string | Uint8Array)[]) => Buffer.concat(pieces.map((one) => Buffer.from(one)));

  async function written(options: ZipWriterConstructorOptions, comment = '') {
    const writer = new ZipWriter(new Uint8ArrayWriter(), { ...options, useWebWorkers: false });
    await writer.add('Main.java', new TextReader('main'));
    return writer.close(Buffer.from(comment));
  }

  it.each<[string, () => Uint8Array | Promise<Uint8Array>]>([
    ['a line end after it', () => joined(zip(WORK), '\r\n')],
    ['padding after it', () => joined(zip(WORK), Buffer.alloc(60_000))],
    ['bytes before it', () => joined('\ufeff\n', zip(WORK))],
    ["an upload form's lines around it", () => joined('--part\r\n\r\n', zip(WORK), '\r\n--part--')],
    ['a comment', () => written({}, 'PK\x05\x06 is how the end of a zip starts')],
    ['a comment that is cut off', async () => (await written({}, 'comment')).subarray(0, -3)],
    ['sizes after the content', () => written({ dataDescriptor: true })],
    ['zip64 records', () => written({ zip64: true })],
    ['zip64 records amid other bytes', async () => joined('head', await written({ zip64: true }), 'tail')],
  ])('may have %s', async (_, make) => {
    expect((await opened({ 'a.zip': await make() })).files).toEqual(WORK);
  });

  it('may be in Deflate64', async () => {
    // One block of fixed codes: `a`, then length code 285 with 16 extra bits at distance 1, which Deflate lacks.
    const repeats = 1000;
    const reversed = (bits: string) => Array.from(bits).reverse().join('');
    const extraBits = reversed((repeats - 3).toString(2).padStart(16, '0'));
    const bits = ['110', '10010001', '11000101', extraBits, '00000', '0000000'].join('');
    const packed = bits.match(/.{1,8}/g)!.map((byte) => parseInt(reversed(byte), 2));
    const content = 'a'.repeat(1 + repeats);
    const archive = zipOfCompressed(Buffer.from(packed), 9, content);
    expect((await opened({ 'a.zip': archive })).files).toEqual({ 'Main.java': content });
  });

  it('may call an empty file deflated, and hold no bytes of it', async () => {
    const archive = zip({ 'Main.java': '' }, { level: 0 });
    archive.writeUInt16LE(8, archive.indexOf('PK\x01\x02') + AT.method);
    expect((await opened({ 'a.zip': archive })).files).toEqual({ 'Main.java': '' });
  });

  it('may mark its folders with backslashes alone', async () => {
    const archive = zip({ 'src\\': '', 'src\\Main.java': 'main' });
    expect((await opened({ 'a.zip': archive })).files).toEqual({ 'src/Main.java': 'main' });
  });

  it("may be the class's, with the students' files in any order", async () => {
    const files = { 'bo/A.java': 'b1', 'ana/A.java': 'a1', 'bo/B.java': 'b2', 'ana/B.java': 'a2' };
    expect(await classIn({ class: joined('head', zip(files), 'tail') }).contents()).toEqual({
      ana: { 'A.java': 'a1', 'B.java': 'a2' },
      bo: { 'A.java': 'b1', 'B.java': 'b2' },
    });
  });

  it('gives its entries in the order in which they are asked for', async () => {
    const { path } = workspace({ 'a.zip': zip({ a: '1', b: '2', c: '3' }) });
    const [a, b, c] = await listZip(path('a.zip'), 3);
    const contents: string[] = [];
    await zipArchive([c!, a!, b!])(() => (chunk) => contents.push(Buffer.from(chunk).toString()));
    expect(contents).toEqual(['3', '1', '2']);
    await expect(listZip(path('a.zip'), 2)).rejects.toThrow('limit of 2 files');
  });

  it('is refused if it is only a part of a larger one that was cut short', async () => {
    const whole = zip({ 'ana.zip': zip(WORK), 'bo.zip': zip(WORK) }, { level: 0 });
    const cut = whole.subarray(0, whole.indexOf('bo.zip'));
    await expect(classIn({ class: cut }).find()).rejects.toThrow('is damaged or cut short');
    expect((await opened({ 'a.zip': cut })).reason).toContain('is damaged or cut short');
  });

  it('stays whole if it is a program that runs as it is', async () => {
    const program = joined('#!/usr/bin/env python3\n', zip({ '__main__.py': '' }));
    expect((await opened({ game: program }, { language: undefined, run: './game' })).paths).toEqual(['game']);
  });
});

describe("the class's zip", () => {
  it('has its directory read once, however many students it holds', async () => {
    const walks = vi.spyOn(ZipReader.prototype, 'getEntriesGenerator');
    onTestFinished(() => {
      walks.mockRestore();
    });
    const names = Array.from({ length: 20 }, (_, at) => `student${at}`);
    const download = zip(Object.fromEntries(names.map((name) => [`${name}/Main.java`, name])));
    expect(await classIn({ class: download }).contents()).toEqual(
      Object.fromEntries(names.map((name) => [name, { 'Main.java': name }])),
    );
    expect(walks).toHaveBeenCalledTimes(1);
  });

  it.each<[string, (download: Buffer) => unknown]>([
    ['header', (download) => download.fill(0, 0, 4)],
    [
      'compressed size',
      (download) => download.writeUInt32LE(GIBIBYTE, download.indexOf('PK\x01\x02') + AT.compressedSize),
    ],
  ])("is read for the others if the %s of one student's file is damaged", async (_, damage) => {
    const download = zip({ 'ana/Main.java': 'first', 'bo/Main.java': 'second' });
    damage(download);
    const { find, open } = classIn({ class: download });
    const [ana, bo] = await find();
    await expect(open(ana!)).rejects.toThrow("the class's zip is damaged");
    expect((await open(bo!)).files).toEqual({ 'Main.java': 'second' });
  });
});

describe.each([
  ['stored', 0, (content: string) => Buffer.from(content)],
  ['in Deflate', 8, (content: string) => deflateRawSync(content)],
  // Blocks that are not compressed are the same in Deflate and Deflate64.
  ['in Deflate64', 9, (content: string) => deflateRawSync(content, { level: 0 })],
])('a file of a zip that is %s', (_, method, compress) => {
  it.each([100, 2 ** 21])('must be the %i bytes that its record states, and gives no more', async (size) => {
    const content = 'a'.repeat(size);
    const read = async (actual: string) => {
      const { path } = workspace({ 'a.zip': zipOfCompressed(compress(actual), method, content) });
      const archive = await openArchive(path('a.zip'));
      let given = 0;
      await archive(() => (chunk) => (given += chunk.length)).finally(() => {
        expect(given).toBeLessThanOrEqual(size);
      });
      return given;
    };
    expect(await read(content)).toBe(size);
    for (const wrong of [content.slice(1), `${content}a`, content.repeat(2), 'b'.repeat(size)])
      await expect(read(wrong)).rejects.toThrow('is damaged');
  });
});

describe('an entry', () => {
  it.each(['../../src/A.java', '/src/A.java', 'C:\\src\\A.java', '..\\src\\A.java', './src//A.java'])(
    'named %s stays in its folder',
    async (path) => {
      for (const archive of [zip({ [path]: 'a' }), tar({ path, content: 'a' })])
        expect((await opened({ 'a.zip': archive })).files).toEqual({ 'src/A.java': 'a' });
    },
  );

  it('that is a link is left out, so that nothing is written or read through it', async () => {
    const outside = workspace({ secret: '' });
    const result = await opened({
      'a.tar': tar(
        { path: 'src', type: 'SymbolicLink', linkpath: outside.folder },
        { path: 'copy', type: 'Link', linkpath: outside.path('secret') },
        { path: 'src/Main.java' },
      ),
    });
    expect(result).toMatchObject({
      paths: ['src/Main.java'],
      notes: ['Unpacked a.tar.', 'Links are not unpacked: src and copy.'],
    });
    expect(readdirSync(outside.folder)).toEqual(['secret']);
    const link = zip({ 'Main.java': outside.path('secret') }, { os: 3, attrs: 0o120777 << 16 });
    expect((await opened({ 'a.zip': link })).tree!.entries).toEqual([]);
  });

  it('that is a folder of a tar is taken for no link', async () => {
    const archive = tar({ path: 'src/', type: 'Directory' }, { path: 'src/Main.java' });
    expect(await opened({ 'a.tar': archive })).toMatchObject({
      paths: ['src/Main.java'],
      notes: ['Unpacked a.tar.'],
    });
  });

  it('keeps its right to execute and its time', async () => {
    const mtime = new Date(2020, 0, 5, 12);
    const archives = (mode: number) => [
      zip({ run: '' }, { os: 3, attrs: mode << 16, mtime }),
      tar({ path: 'run', mode, mtime }),
    ];
    for (const mode of [0o755, 0o644])
      for (const archive of archives(mode)) {
        const { stats } = (await opened({ 'a.zip': archive })).tree!.files[0]!;
        expect([stats.mode & 0o100, stats.mtime]).toEqual([mode & 0o100, mtime]);
      }
  });

  it('is named in UTF-8 even without the flag, and else in CP437', async () => {
    const unflagged = patchedZip('Țară.java', (record) => record.writeUInt16LE(0, AT.flags));
    const dos = patchedZip('M?ller.java', (record) => record.writeUInt8(0x81, AT.name + 1));
    expect((await opened({ 'a.zip': unflagged })).paths).toEqual(['Țară.java']);
    expect((await opened({ 'a.zip': dos })).paths).toEqual(['Müller.java']);
  });

  it('that macOS added is not written', async () => {
    const files = { 'Main.java': '', '._Main.java': '', '__MACOSX/Main.java': '', 'a/.DS_Store': '' };
    const result = await opened({ 'a.zip': zip(files) });
    expect(readdirSync(result.folder!)).toEqual(['Main.java']);
  });

  it('is whole however large it is, and is checked', async () => {
    const files = { 'Empty.java': '', 'Main.java': 'main'.repeat(2 ** 19) };
    const archive = zip(files);
    expect((await opened({ 'a.zip': archive })).files).toEqual(files);
    expect((await opened({ 'a.zip': archive.fill(0xff, 500, 600) })).reason).toContain('is damaged');
  });

  it('replaces an earlier one of its name', async () => {
    const twice = tar({ ...MAIN, content: 'the first' }, MAIN);
    expect((await opened({ 'a.tar': twice })).files).toEqual({ 'Main.java': 'main' });
  });
});

describe('an archive that cannot be unpacked', () => {
  const patched = (at: number, value: number) =>
    patchedZip('Main.java', (record) => record.writeUInt16LE(value, at));

  it.each<[string, string | Buffer]>([
    ['is in the RAR format', 'Rar!\x1a\x07'],
    ['is in the 7z format', Buffer.from('377abcaf271c', 'hex')],
    ['is not an archive', ''],
    ['is not an archive', '<html>'],
    ['needs a password', patched(AT.flags, 1)],
    ['is compressed by a method other than Deflate', patched(AT.method, 14)],
    ['is damaged', patched(AT.checksum, 0)],
    ['is damaged', patched(AT.size, 1)],
    ['is damaged', zip({ 'Main.java': 'main' }).subarray(0, -1)],
    ['is damaged', tar(MAIN, MAIN).subarray(0, 1024)],
    ['is damaged', gzipSync(tar(MAIN)).subarray(0, -4)],
    ['holds a file and a folder of the same name', zip({ a: '', 'a/Main.java': '' })],
    ['holds a path that is too long', zip({ ['a'.repeat(256)]: '' })],
    ['holds a path that is too long', zip({ [`${'a/'.repeat(400)}a`]: '' })],
    ['unpacks to more than the limit of 1,024 MiB', tar({ path: 'a', size: GIBIBYTE + 1 })],
    [
      'unpacks to more than the limit of 1,024 MiB',
      patchedZip('a', (record) => record.writeUInt32LE(GIBIBYTE + 1, AT.size)),
    ],
  ])('says that it %s, and what to do', async (why, archive) => {
    expect((await opened({ 'game.zip': archive })).reason).toMatch(
      new RegExp(`^game.zip ${why}.*\\. (Pack|Use) `),
    );
  });

  it('may have too many files, counting the folders that its paths make', async () => {
    const ofFiles =
      (count: number): Archive =>
      (visit) => {
        for (let at = 0; at < count; at++)
          visit({ path: `${at}/a/b/c`, kind: 'file', size: 0, isExecutable: false, modified: undefined });
        return Promise.resolve();
      };
    expect((await listContents(ofFiles(25_000))).size.files).toBe(100_000);
    await expect(listContents(ofFiles(25_001))).rejects.toThrow('limit of 100,000 files');
  });

  it('is to blame whichever of its bytes is wrong', async () => {
    const { write, path } = workspace();
    const archives = [zip({ 'a/Main.java': 'main '.repeat(40), b: 'b' }), gzipSync(tar(MAIN)), tar(MAIN)];
    let count = 0;
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...archives), fc.nat(), fc.nat(255), async (archive, at, byte) => {
        write('archive', Buffer.from(archive).fill(byte, at % archive.length, (at % archive.length) + 1));
        mkdirSync(path(String(++count)));
        try {
          const opened = await openArchive(path('archive'));
          await listContents(opened);
          await extract(opened, path(String(count)));
        } catch (error) {
          expect(error).toBeInstanceOf(BadArchive);
        }
      }),
    );
  });

  it.runIf(existsSync('/dev/full')).each([zip({ 'Main.java': 'main' }), tar(MAIN)])(
    'is not to blame for a full disk',
    async (archive) => {
      const { path, folder } = workspace({ archive });
      symlinkSync('/dev/full', path('Main.java'));
      await expect(extract(await openArchive(path('archive')), folder)).rejects.toMatchObject({
        code: 'ENOSPC',
      });
    },
  );
});
