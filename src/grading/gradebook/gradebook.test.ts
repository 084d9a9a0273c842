import { expect, it } from 'vitest';
import { byName } from './gradebook.ts';

it('sorts names by their letters, with accents and capitals only to break ties', () => {
  const names = [
    'Álvarez',
    'ana',
    'Bo',
    'Łucja',
    's002',
    's010',
    'Stefan',
    'stefan',
    'Ștefan',
    'Țurcanu',
    'Zoë',
  ];
  const sorted = names
    .map((name) => ({ name }))
    .reverse()
    .sort(byName);
  expect(sorted.map(({ name }) => name)).toEqual(names);
});
