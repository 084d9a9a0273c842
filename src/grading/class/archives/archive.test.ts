import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../../testing/command.ts';
import { opened, patchedZip, tar, zip } from '../testing.ts';
import { contentsOf, extract, openArchive } from './archive.ts';
import { BadArchive, type Archive } from './entry.ts';

/** Where a field stands in a record of a zip's directory. */
const AT = { flags: 8, method: 10, checksum: 16, size: 24, name: 46 };
const MAIN = { path: 'Main.java', content: 'main' };
const GIBIBYTE = 2 ** 30;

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
    expect((await contentsOf(ofFiles(25_000))).size.files).toBe(100_000);
    await expect(contentsOf(ofFiles(25_001))).rejects.toThrow('limit of 100,000 files');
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
          await contentsOf(opened);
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
