import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readTree, workspace } from '../testing/command.ts';
import { digestBytes } from './digest.ts';
import { DraftFolder, formatManifest } from './drafts.ts';
import { OutFolder, type Layout } from './out-folder.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

type Files = Record<string, string>;

const LAYOUT: Layout = { manifest: '.list', folders: ['post'], isReserved: (name) => name.endsWith('.sent') };

function outFolder(files: Files = {}) {
  const space = workspace(files);
  fs.mkdirSync(space.path('out'), { recursive: true });
  return {
    ...space,
    link: (name: string, target: string) => fs.symlinkSync(target, space.path(name)),
    /** All but the manifests. */
    content: () =>
      Object.fromEntries(
        Object.entries(readTree(space.path('out'))).filter(([name]) => !name.startsWith('.list')),
      ),
    /** Writes these files as a run does, and returns its warnings. */
    async run(written: Files, { inputs = [] as string[], layout = LAYOUT } = {}) {
      const warnings: string[] = [];
      const onWarning = (message: string) => warnings.push(message.replaceAll(`${space.folder}/`, ''));
      await OutFolder.open(
        { folder: space.path('out'), inputs: inputs.map(space.path), onWarning },
        layout,
        (out) => {
          for (const [name, text] of Object.entries(written)) out.write(name, text);
          out.commit();
        },
      );
      return warnings;
    },
  };
}

describe('what sim wrote', () => {
  it('is replaced or removed in silence, with the folders that held nothing else', async () => {
    const out = outFolder({ 'out/notes': 'mine', 'out/b/notes': 'mine too' });
    fs.mkdirSync(out.path('out/own'));
    await out.run({ a: '1', 'b/c': '1', 'd/e/f': '1', g: '1', 'h/i': '1' });
    expect(await out.run({ a: '2', 'g/j': '2', h: '2' })).toEqual([]);
    expect(out.content()).toEqual({
      a: '2',
      'g/j': '2',
      h: '2',
      notes: 'mine',
      'b/notes': 'mine too',
      own: 'empty folder',
    });
  });

  it('keeps the permissions that the user gave it', async () => {
    const out = outFolder();
    await out.run({ a: '1' });
    fs.chmodSync(out.path('out/a'), 0o600);
    await out.run({ a: '2' });
    expect(fs.statSync(out.path('out/a')).mode & 0o777).toBe(0o600);
  });

  it('gets a new time even if its content stays', async () => {
    const out = outFolder();
    await out.run({ a: '1' });
    fs.utimesSync(out.path('out/a'), 0, 0);
    await out.run({ a: '1' });
    expect(fs.statSync(out.path('out/a')).mtimeMs).toBeGreaterThan(0);
  });

  it('stays while a run reads it or its folder, and is never replaced by such a run', async () => {
    const out = outFolder();
    await out.run({ a: '1', 'b/c': '1' });
    await expect(out.run({ a: '2' }, { inputs: ['out/a'] })).rejects.toThrow('would overwrite an input');
    await out.run({}, { inputs: ['out/a', 'out/b'] });
    expect(out.content()).toEqual({ a: '1', 'b/c': '1' });
    await out.run({});
    expect(out.content()).not.toHaveProperty('a');
  });

  it('is left alone by a command with another manifest', async () => {
    const out = outFolder();
    await out.run({ a: '1' });
    await out.run({ b: '2' }, { layout: { manifest: '.list-2' } });
    expect(out.content()).toEqual({ a: '1', b: '2' });
  });

  it('is listed in the same bytes, whatever the order, the folder and the runs before', async () => {
    const [one, other] = [outFolder(), outFolder()];
    await one.run({ a: '1', b: '2' });
    await other.run({ b: '3', c: '4' });
    await other.run({ b: '2', a: '1' });
    expect(other.read('out/.list')).toBe(one.read('out/.list'));
  });
});

describe("the user's own", () => {
  it('file, edit, folder or link is moved aside when in the way, with one warning', async () => {
    const out = outFolder({
      'out/file': 'mine',
      'out/folder/in': 'mine',
      'out/parent': 'mine',
      'far/x': 'far',
    });
    await out.run({ edited: '1' });
    out.write('out/edited', 'corrected');
    out.link('out/link', '../far/x');
    out.link('out/loop', 'loop');
    out.link('out/through', '../far');
    const written = {
      edited: '2',
      file: '2',
      folder: '2',
      link: '2',
      loop: '2',
      'parent/x': '2',
      'through/x': '2',
    };
    expect(await out.run(written)).toEqual([
      expect.stringContaining('moved edited, file, folder, link, loop and 2 more to out/_moved-aside-1'),
    ]);
    expect(out.content()).toEqual({
      ...written,
      '_moved-aside-1/edited': 'corrected',
      '_moved-aside-1/file': 'mine',
      '_moved-aside-1/folder/in': 'mine',
      '_moved-aside-1/link': '-> ../far/x',
      '_moved-aside-1/loop': '-> loop',
      '_moved-aside-1/parent': 'mine',
      '_moved-aside-1/through': '-> ../far',
    });
    expect(out.read('far/x')).toBe('far');
  });

  it('file is not moved if it has the very content that is written', async () => {
    const out = outFolder({ 'out/a': '1' });
    expect(await out.run({ a: '1' })).toEqual([]);
    expect(out.content()).toEqual({ a: '1' });
  });

  it('edit of a file that is no longer written stays, unless its name is reserved', async () => {
    const out = outFolder();
    await out.run({ a: '1', 'post/b.sent': '1' });
    for (const name of ['a', 'post/b.sent', 'post/c.sent']) out.write(`out/${name}`, 'mine');
    expect((await out.run({}))[0]).toContain('out/a is not part of these results, but stays');
    expect(out.content()).toEqual({
      a: 'mine',
      '_moved-aside-1/post/b.sent': 'mine',
      '_moved-aside-1/post/c.sent': 'mine',
    });
  });

  it('file never replaces one that was moved aside before', async () => {
    const out = outFolder({ 'out/a': 'first', 'out/_moved-aside-1': 'taken' });
    await out.run({ a: '1' });
    out.write('out/a', 'second');
    await out.run({ a: '1' });
    expect(out.content()).toEqual({
      a: '1',
      '_moved-aside-1': 'taken',
      '_moved-aside-2/a': 'first',
      '_moved-aside-3/a': 'second',
    });
  });

  it('archive of a subfolder is not emptied through a link', async () => {
    const out = outFolder();
    await out.run({ 'post/a.sent': '1' });
    fs.renameSync(out.path('out/post'), out.path('archive'));
    out.link('out/post', '../archive');
    await out.run({});
    expect(out.read('archive/a.sent')).toBe('1');
  });

  it('texts all outlast any series of runs and edits', async () => {
    const name = fc.constantFrom('a', 'b/c', 'b/d.sent', 'post/e.sent', 'post/f/g');
    const steps = fc.array(fc.oneof(name, fc.subarray(['a', 'b/c', 'b/d.sent', 'post/e.sent'])), {
      maxLength: 6,
    });
    const property = fc.asyncProperty(steps, async (series) => {
      const out = outFolder();
      const own = new Set<string>();
      for (const [at, step] of series.entries()) {
        if (typeof step === 'string') {
          if (fs.existsSync(out.path(`out/${step}`))) own.delete(out.read(`out/${step}`));
          out.write(`out/${step}`, `edit ${at}`);
          own.add(`edit ${at}`);
        } else {
          await out.run(Object.fromEntries(step.map((one) => [one, `run ${at}`])));
          expect(Object.values(out.content()).sort()).toEqual(
            [...own, ...step.map(() => `run ${at}`)].sort(),
          );
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('a manifest', () => {
  const listing = (...names: string[]) =>
    formatManifest(new Map(names.map((name) => [name, [digestBytes('mine')]])));

  it.each([
    ['cut short', listing('notes').slice(0, 30)],
    ['edited', listing('other').replace('other', 'notes')],
    ["the user's own file", '{"files": "mine"}'],
  ])('that is %s removes nothing, and is moved aside', async (_, text) => {
    const out = outFolder({ 'out/notes': 'mine', 'out/.list': text });
    await out.run({});
    expect(out.content()).toEqual({ notes: 'mine', '_moved-aside-1/.list': text });
  });

  it('that has no seal is believed only about reserved names', async () => {
    const files = { notes: digestBytes('mine'), 'a.sent': digestBytes('1') };
    const out = outFolder({
      'out/notes': 'mine',
      'out/a.sent': '1',
      'out/.list': JSON.stringify({ formatVersion: 1, files }),
    });
    expect(await out.run({})).toEqual([]);
    expect(out.content()).toEqual({ notes: 'mine' });
  });

  it('leads to nothing outside the folder', async () => {
    const out = outFolder({ 'far/x': 'mine' });
    out.link('out/link', '../far');
    out.write('out/.list', listing('../far/x', 'link/x', out.path('far/x')));
    await out.run({});
    expect(out.read('far/x')).toBe('mine');
  });
});

describe('a run that fails', () => {
  it.each([
    ['ENOSPC', 'the disk is full'],
    ['EROFS', 'the disk is read-only'],
  ])('with %s names the cause, and leaves the folder as it was', async (code, cause) => {
    const out = outFolder({ 'out/b': 'mine' });
    await out.run({ a: '1', c: '1' });
    const before = readTree(out.folder);
    vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {
      throw Object.assign(new Error(), { code, syscall: 'fsync' });
    });
    syncBuiltinESMExports();
    await expect(out.run({ a: '2', b: '2' })).rejects.toMatchObject({
      name: 'DiskFault',
      message: `${out.path('out/a')}: cannot write: ${cause}`,
    });
    expect(readTree(out.folder)).toEqual(before);
  });

  it.each([0, 1, 2, 3, 4])(
    'after putting %i files in place leaves none that the next run does not know',
    async (count) => {
      const out = outFolder();
      await out.run({ a: '1', b: '1', 'c/d': '1' });
      let left = count;
      const putInPlace = vi
        .spyOn(DraftFolder.prototype, 'putInPlace')
        .mockImplementation(({ name, path }) => {
          if (left-- === 0) throw new Error('killed');
          fs.renameSync(path, out.path(`out/${name}`));
        });
      await expect(out.run({ a: '2', b: '2', 'e/f': '2' })).rejects.toThrow('killed');
      putInPlace.mockRestore();
      expect(await out.run({ b: '3' })).toEqual([]);
      expect(out.content()).toEqual({ b: '3' });
    },
  );
});
