import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { Tree } from './tree.ts';

function trees(files: Record<string, string>) {
  const space = workspace({ 'a/out/results.json': '', ...files });
  mkdirSync(space.path('copy'));
  return { ...space, tree: (name: string) => Tree.read(space.path(name), space.path('a/out')) };
}

describe('Tree', () => {
  it('changes its digest with a name, a content or a right to execute, and with nothing else', async () => {
    const { path, write, tree } = trees({ 'a/src/main': 'one' });
    const digests = new Set<string>();
    const after = async (change: () => void) => {
      change();
      return digests.add(await (await tree('a')).digest()).size;
    };
    expect(await after(() => utimesSync(path('a/src/main'), 1, 1))).toBe(1);
    expect(await after(() => write('a/out/results.json', '{}'))).toBe(1);
    expect(await after(() => utimesSync(path('a/src/main'), 2, 2))).toBe(1);
    expect(await after(() => write('a/src/main', 'two'))).toBe(2);
    expect(await after(() => chmodSync(path('a/src/main'), 0o755))).toBe(3);
    expect(await after(() => renameSync(path('a/src/main'), path('a/main')))).toBe(4);
  });

  it('makes a writable copy with the same times, without pipes or the results', async () => {
    const { path, tree } = trees({ 'a/știri.sh': '' });
    chmodSync(path('a/știri.sh'), 0o555);
    utimesSync(path('a/știri.sh'), 7, 7);
    execFileSync('mkfifo', [path('a/pipe')]);
    await (await tree('a')).copyTo(path('copy'));
    expect(readdirSync(path('copy'))).toEqual(['știri.sh']);
    expect(statSync(path('copy/știri.sh'))).toMatchObject({ mode: 0o100755, mtimeMs: 7000 });
  });

  it('copies a name that is not UTF-8 as it is, and leaves out what macOS adds', async () => {
    const { path, tree } = trees({ 'a/x': '', 'a/._x': '', 'a/.DS_Store': '', 'a/__MACOSX/x': '' });
    renameSync(path('a/x'), Buffer.from(path('a/temã'), 'latin1'));
    await (await tree('a')).copyTo(path('copy'));
    expect(readdirSync(path('copy'), 'latin1')).toEqual(['temã']);
  });

  it('lays one tree over another without writing through its links', async () => {
    const { path, read, tree } = trees({
      'a/src/own': 'own',
      'b/src/given': 'given',
      'b/lib/io': 'new',
      'home/io': 'old',
    });
    symlinkSync(path('home'), path('a/lib'));
    for (const name of ['a', 'b']) await (await tree(name)).copyTo(path('copy'));
    expect(['copy/src/own', 'copy/src/given', 'copy/lib/io', 'home/io'].map(read)).toEqual([
      'own',
      'given',
      'new',
      'old',
    ]);
  });
});
