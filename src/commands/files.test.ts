import { expect, it } from 'vitest';
import { GAMES } from '../games/registry.ts';
import { readTree, workspace } from '../testing/command.ts';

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

it("moves a designer's edits aside, and says so", () => {
  const place = workspace({ 'content/weapons.csv': 'mine' });
  expect(place.sim('files', 'quest', '--out', 'content').stderr).toContain('moved weapons.csv');
  expect(place.read('content/_moved-aside-1/weapons.csv')).toBe('mine');
});

it("leaves another game's files in the same folder alone", () => {
  const place = workspace();
  place.sim('files', 'quest', '--out', '.');
  const before = readTree(place.folder);
  expect(place.sim('files', 'duel', '--out', '.')).toMatchObject({ status: 0, stderr: '' });
  expect(readTree(place.folder)).toMatchObject(before);
});

it(
  "lists, tunes and replays the numbers of a designer's card, with a deck for each seat",
  { tags: ['slow'] },
  () => {
    const place = workspace({
      'a.csv': 'id,count\nronin,20\nfarmland,10\n',
      'e.yaml': 'game: rings\ncards: cards.csv\ndecks: [a.csv, standard]\ngames: 30\nworkers: 1\n',
    });
    place.sim('files', 'rings', '--out', '.');
    place.write('cards.csv', `${place.read('cards.csv')}Ronin,personality,0,1,30,30,5\n`);
    expect(place.sim('rules', '--for', 'e.yaml').stdout).toMatch(
      /^ronin\.cost,1,[^]*^seat1\.ronin\.count,20,/m,
    );

    expect(
      place.sim('balance', 'e.yaml', '--tune', 'ronin.cost=2:30', '--export', '1', '--out', 'out').stderr,
    ).toBe('');
    const cost = /^ronin\.cost,(\d+),The price of each ronin card$/m.exec(place.read('out/tuned.csv'))![1]!;
    expect(place.sim('run', 'out/game-1-variant-1.yaml').stdout).toMatch(
      new RegExp(`^Five Rings, seed \\d+, with ronin.cost=${cost}\n`),
    );
  },
);

it('exports a list of spells under a name that still tells their element', () => {
  const place = workspace({
    'icespell_list.txt': 'Sleet 5 1 1 9 1 1\n',
    'e.yaml': 'game: quest\nspells: icespell_list.txt\nparty: [sorcerer]\ngames: 2\nworkers: 1\n',
  });
  place.sim('balance', 'e.yaml', '--export', '1', '--out', 'out');
  expect(place.sim('run', 'out/game-1.yaml').stdout).toContain('sleet');
});
