import { expect, it } from 'vitest';
import { OutFolder } from '../../core/out-folder.ts';
import { readTree, workspace } from '../../testing/command.ts';
import { SUITE_LAYOUT, writeSuite } from './suite-folder.ts';

/** Writes a suite of one case, and gives the names that its folder then holds. */
async function generate(folder: string, name: string) {
  const cases = [{ name, input: 'in\n', expected: 'out\n', size: '' }];
  await OutFolder.open({ folder, inputs: [] }, SUITE_LAYOUT, (out) => writeSuite(out, cases));
  return Object.keys(readTree(folder))
    .filter((file) => file !== SUITE_LAYOUT.manifest)
    .sort();
}

it('replaces an earlier suite, beside hidden files and notes', async () => {
  const { folder } = workspace({ 'in/.gitkeep': '', 'notes.txt': '' });
  await generate(folder, 'a');
  expect(await generate(folder, 'b')).toEqual(['in/.gitkeep', 'in/b.in', 'notes.txt', 'res/b.in.res']);
});

it.each(['in/old.in', 'in/a.in', 'res/more/old.out'])(
  'neither replaces nor joins a suite that has %s',
  async (name) => {
    const { folder, read } = workspace({ [name]: 'mine' });
    expect(await generate(folder, 'a')).toEqual([`_moved-aside-1/${name}`, 'in/a.in', 'res/a.in.res']);
    expect(read(`_moved-aside-1/${name}`)).toBe('mine');
  },
);
