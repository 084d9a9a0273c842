import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyInput } from '../testing.ts';
import { loadParts } from './parts-loader.ts';

const CLEAN = {
  platform: 'LV\nDW\n',
  players: 'class,row,col\nK,0,0\nwizard,1,1\n',
  moves: 'R_\n_U\n',
  angels: 'round,angel,row,col\n2,Spawner,0,1\n',
};

function load(changes: Partial<typeof CLEAN> = {}, withAngels = true) {
  const texts = { ...CLEAN, ...changes };
  const file = (name: keyof typeof CLEAN) => ({ name, text: texts[name] });
  const angels = withAngels ? file('angels') : undefined;
  return loadParts({ platform: file('platform'), players: file('players'), moves: file('moves'), angels });
}

describe('separate files', () => {
  it('equal the single file, packed or in cells, with any delimiter', () => {
    fc.assert(
      fc.property(anyInput, fc.constantFrom(',', ';', '\t'), fc.boolean(), (input, delimiter, packed) => {
        const table = (rows: (string | number)[][]) => rows.map((row) => row.join(delimiter)).join('\n');
        const grid = (lines: readonly string[]) =>
          table(lines.map((line) => (packed ? [line] : line.split(''))));
        const angels = (input.angels ?? []).flatMap((round, at) =>
          round.map(({ kind, row, col }) => [at + 1, kind, row, col]),
        );
        const texts = {
          platform: grid(input.terrain),
          players: table([
            ['class', 'row', 'col'],
            ...input.heroes.map((hero) => [hero.class, hero.row, hero.col]),
          ]),
          moves: grid(input.moves),
          angels: table([['round', 'angel', 'row', 'col'], ...angels]),
        };
        expect(load(texts, 'angels' in input)).toEqual(input);
      }),
    );
  });

  it.each([
    { players: 'My heroes;;\r\n;;\r\nCol;Note;Class;Row\r\n0;"a;b";"k";0,0\r\n;;;\r\n1;;Wizard;1,00\r\n' },
    { angels: 'round;angel;row;col\n2.00E+00;Spawner;0E+00;1,0e0' },
    { platform: '"l","v",,\n\n"d", "w",,' },
    { moves: '\ufeffr;_\r\n;\r\n_;u\r\n' },
  ])('are read as spreadsheets save them: %j', (changes) => {
    expect(load(changes)).toEqual(load());
  });

  it.each([
    [{ platform: '' }, 'platform:1:1: the file is empty'],
    [{ platform: 'L,V\nD' }, 'platform:2:2: row 1 of the map has 1 cell; expected 2'],
    [{ platform: 'L,V\nD,X' }, 'platform:2:3: unknown terrain "X"'],
    [{ moves: 'R,,_' }, 'moves:1:3: expected one letter in each cell, but found an empty cell'],
    [{ moves: 'R__' }, 'moves:1:3: round 1 has 3 moves; expected 2'],
    [{ players: 'K,0,0' }, 'players:1:1: expected a header with the columns class, row and col'],
    [{ players: 'class,row,col\n' }, 'players:1:14: expected at least one hero'],
    [
      { players: 'class,row,col\nWizzard,0,0' },
      'players:2:1: unknown class "Wizzard"; did you mean "Wizard"?',
    ],
    [{ players: 'class;row;col\nK;0,5;0' }, 'players:2:3: a row must be a whole number, not "0,5"'],
    [{ players: 'class,row,col\nK,5E-01,0' }, 'players:2:3: a row must be a whole number, not "5E-01"'],
    [{ players: 'class,row,col\nK,0' }, 'players:2:4: a column must be a whole number, not empty'],
    [{ angels: 'round,angel,row,col\n0,Spawner,0,0' }, 'angels:2:1: there is no round 0'],
    [{ angels: 'round,angel,row,col\n3,Spawner,0,0' }, 'angels:2:1: there is no round 3'],
  ])('have their faults located: %j', (changes, message) => {
    expect(() => load(changes)).toThrow(message);
  });
});
