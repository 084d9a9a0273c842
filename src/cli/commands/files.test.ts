import { expect, it } from 'vitest';
import { GAMES } from '../../games/registry.ts';
import { workspace } from '../../testing/command.ts';

const WITH_FILES = GAMES.filter(({ sideFiles }) => sideFiles.length > 0);

it.each(WITH_FILES)(
  'writes the files of $name, which inspect reads as the standard ones',
  ({ name, sideFiles }) => {
    const place = workspace();
    expect(place.sim('files', name, '--out', 'content').status).toBe(0);
    for (const { option, standard } of sideFiles) {
      const inspected = place.sim('inspect', name, option, `content/${standard.name}`);
      expect(inspected).toEqual({ status: 0, stdout: place.sim('inspect', name, option).stdout, stderr: '' });
    }
  },
);

it("refuses to write over a designer's edits", () => {
  const place = workspace({ 'content/weapons.csv': 'mine' });
  expect(place.sim('files', 'quest', '--out', 'content').stderr).toContain('weapons.csv: has other content');
  expect(place.read('content/weapons.csv')).toBe('mine');
});
