import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { writeSuite } from './suite-folder.ts';

const cases = [{ name: '01-a', input: 'in\n', expected: 'out\n', size: '' }];

it('writes the same suite again, beside hidden files', () => {
  const room = workspace({ 'in/01-a.in': 'in\n', 'in/.gitkeep': '' });
  writeSuite(room.folder, cases);
  expect(room.read('res/01-a.in.res')).toBe('out\n');
});

it.each(['in/old.in', 'in/01-a.in'])('neither replaces nor joins another suite that has %s', (name) => {
  const room = workspace({ [name]: 'mine' });
  expect(() => writeSuite(room.folder, cases)).toThrow(`${name}: is no part of the new suite`);
  expect([room.read(name), existsSync(room.path('res'))]).toEqual(['mine', false]);
});
