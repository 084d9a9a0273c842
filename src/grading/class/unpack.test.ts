import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { classIn, opened, zip } from './testing.ts';

const WORK = { 'Main.java': 'new', 'Map.java': 'map' };
const OWN_COMMAND = { language: undefined, run: 'make' };

describe('an archive that is the only copy of the work', () => {
  it("is unpacked where it lies, and replaces none of the files beside it, nor the teacher's", async () => {
    const { find, open, path } = classIn({
      'class/ana/hw/game.zip': zip({ 'src/Main.java': 'main', 'README.md': 'inner' }),
      'class/ana/hw/README.md': 'outer',
      'class/ana/hw/src/notes.txt': 'notes',
    });
    const { files, notes } = await open((await find())[0]!);
    expect(files).toEqual({
      'hw/README.md': 'outer',
      'hw/src/Main.java': 'main',
      'hw/src/notes.txt': 'notes',
    });
    expect(notes).toEqual(['Unpacked hw/game.zip.']);
    expect(readdirSync(path('class/ana/hw'))).toEqual(['README.md', 'game.zip', 'src']);
  });

  it.each(['homework', '.zip', 'game.tar', 'game.RAR'])(
    'is known by its content when it is named %s',
    async (name) => {
      expect((await opened({ [name]: zip(WORK) })).files).toEqual(WORK);
    },
  );

  it('is found beside the tests and beside a bad one', async () => {
    const files = { 'game.zip': zip(WORK), 'tests.zip': zip({ 'a.in': '' }), 'old.rar': 'Rar!' };
    expect((await opened(files, OWN_COMMAND)).paths).toEqual([
      'Main.java',
      'Map.java',
      'old.rar',
      'tests.zip',
    ]);
  });

  it('is found under an extension in capitals, as its sources are', async () => {
    const { paths } = await opened({
      'GAME.ZIP': zip({ 'Main.JAVA': '' }),
      'tests.zip': zip({ 'a.in': '' }),
    });
    expect(paths).toEqual(['Main.JAVA', 'tests.zip']);
  });

  it("is found beside the course's checker", async () => {
    const { paths } = await opened({ 'Test.java': '', 'game.zip': zip(WORK) });
    expect(paths).toEqual(['Test.java', 'game/Main.java', 'game/Map.java']);
  });

  it('may be in any language, or hold outputs already made', async () => {
    expect((await opened({ 'a.zip': zip({ 'main.cob': '' }) }, OWN_COMMAND)).paths).toEqual(['main.cob']);
    expect((await opened({ 'a.zip': zip({ 'a.out': '' }) }, { language: undefined })).paths).toEqual([
      'a.out',
    ]);
  });

  it('may lie inside two others, but not inside three', async () => {
    const third = zip({ 'a.zip': zip({ 'a.zip': zip(WORK) }) });
    expect((await opened({ 'a.zip': third })).files).toEqual(WORK);
    expect((await opened({ 'a.zip': zip({ 'a.zip': third }) })).reason).toContain('inside 3 other archives');
  });
});

describe('an archive beside the sources', () => {
  it.each([
    ['a part of them', zip({ 'Main.java': 'old' }), 'only the files outside are graded'],
    ['tests', zip({ 'a.in': '', 'b.in': '', 'c.in': '' }), 'only the files outside are graded'],
    ['damaged', zip(WORK).subarray(0, 50), 'it is damaged or cut short'],
  ])('is left as it is if it is %s', async (_, archive, why) => {
    expect(await opened({ ...WORK, 'x.zip': archive })).toMatchObject({
      paths: ['Main.java', 'Map.java', 'x.zip'],
      notes: [`Did not unpack x.zip: ${why}.`],
    });
  });

  it('is unpacked into a folder of its own if it may be a whole copy', async () => {
    expect(
      await opened({ 'final/Main.java': 'old', 'final.zip': zip({ 'final/Main.java': 'new' }) }),
    ).toMatchObject({
      files: { 'final/Main.java': 'old', 'final (2)/Main.java': 'new' },
      notes: ['Unpacked final.zip into final (2).'],
    });
  });

  it.each([
    [{ 'src/Main.java': '' }, ['v2/src/Main.java']],
    [{ 'v2/Main.java': '', 'z.txt': '' }, ['v2/v2/Main.java', 'v2/z.txt']],
  ])('keeps the folders of %j, which are no mere wrapper', async (files, unpacked) => {
    expect((await opened({ 'Main.java': '', 'v2.zip': zip(files) })).paths).toEqual([
      'Main.java',
      ...unpacked,
    ]);
  });

  it("is kept from a teacher's own build", async () => {
    const { paths } = await opened({ 'Main.java': '', 'old.zip': zip(WORK) }, OWN_COMMAND);
    expect(paths).toEqual(['Main.java', 'old.zip']);
  });
});

it("leaves jars, and the archives in tools' folders", async () => {
  const files = { '.gradle/a.zip': zip(WORK), 'game.jar': zip(WORK), 'node_modules/b.zip': zip(WORK) };
  expect(await opened(files)).toMatchObject({ paths: Object.keys(files), notes: [] });
});

it('opens twenty archives at most', async () => {
  const files = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`v${10 + at}.zip`, zip(WORK)]));
  const result = await opened(files);
  expect(result.paths).toHaveLength(20 * 2 + 1);
  expect(result).toHaveProperty('notes.20', 'Did not unpack v30.zip: it is past the limit of 20 archives.');
});

it('unpacks nothing in folders that are named one by one, unless the language is given', async () => {
  const { contents, path } = classIn({ 'ana/game.zip': zip(WORK) });
  const named = { class: undefined, submissions: [path('ana')] };
  expect(await contents({ ...named, ...OWN_COMMAND })).toEqual({
    ana: { 'game.zip': expect.any(String) as string },
  });
  expect(await contents(named)).toEqual({ ana: WORK });
});
