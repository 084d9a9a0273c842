import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { smallArena } from '../testing.ts';

const PLAIN = ['.written.json', 'compare.json', 'report.html', 'results.csv', 'results.json'];
const TUNE = 'balance e.yaml --tune knight.hp=500:900 --out r';

describe('a finished run', () => {
  it("leaves no file of an earlier one, and all of the user's", { tags: ['slow'] }, () => {
    const goals = 'games: 20\nvariants: { duels: { setup: matchups } }\ngoals: [{ spread: 1 }]';
    const space = smallArena(undefined, { 'goals.yaml': goals, 'r/notes.csv': 'mine' });
    space.run('balance goals.yaml --tune knight.hp=500:900 --per-game --export 1 --out r');
    expect(space.listFolder('r')).toEqual(
      expect.arrayContaining(['tuned.csv', 'games.csv', 'junit.xml', 'per-game.csv', 'game-1.in']),
    );
    space.run('balance e.yaml --shard 1/2 --out r');
    expect(space.listFolder('r')).toEqual(['.written.json', 'notes.csv', 'shard.json']);
    space.run('balance e.yaml --out r');
    expect(space.listFolder('r')).toEqual([...PLAIN, 'notes.csv'].sort());
  });

  it('moves aside the files of a run that left no list of them', { tags: ['slow'] }, () => {
    const space = smallArena();
    space.run(TUNE);
    rmSync(space.path('r/.written.json'));
    space.run('balance e.yaml --out r');
    expect(space.listFolder('r')).toEqual([...PLAIN, '_moved-aside-1'].sort());
    expect(space.listFolder('r/_moved-aside-1')).toContain('tuned.csv');
  });

  it("moves aside the user's file where it writes, and leaves one where it might have", () => {
    const space = smallArena(undefined, { 'r/results.csv': 'playtest', 'r/tuned.csv': 'mine' });
    expect(space.run('balance e.yaml --out r')).toContain('moved results.csv to r/_moved-aside-1');
    expect(['r/_moved-aside-1/results.csv', 'r/tuned.csv'].map(space.read)).toEqual(['playtest', 'mine']);
  });

  it("keeps the user's file in the folder of its journal", () => {
    const space = smallArena(undefined, { 'r/.unfinished/ideas.txt': 'mine' });
    space.run('balance e.yaml --fresh --per-game --out r');
    expect(space.listFolder('r/.unfinished')).toEqual(['ideas.txt']);
  });

  it('keeps an earlier file that it reads, or that has been edited', { tags: ['slow'] }, () => {
    const space = smallArena();
    space.run(TUNE);
    space.run('balance e.yaml --rules r/tuned.csv --out r');
    expect(space.listFolder('r')).toContain('tuned.csv');
    space.write('r/tuned.csv', 'key,value\nknight.hp,1\n');
    expect(space.run('balance e.yaml --out r')).toContain(
      'tuned.csv is not part of these results, but stays',
    );
    expect(space.listFolder('r')).toContain('tuned.csv');
  });
});

it.each([
  'balance --out taken/r',
  'balance --shard 1/2 --out taken',
  'tournament --game duel --bots first,random --out taken',
])(
  'refuses before the first of a billion games an --out that cannot be written: %s',
  { tags: ['slow'] },
  (line) => {
    const space = smallArena('', { taken: '' });
    const { status, stderr } = space.sim(...line.split(' '), '--games', '1000000000');
    expect(status).toBe(2);
    expect(stderr).toContain('cannot write');
  },
);
