import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkFlags, smallArena } from '../testing.ts';
import { findShardRange } from './shards.ts';

it.each([1, 3, 7, 12])('gives each of 10 games to exactly one of %i shards', (count) => {
  const experiment = checkFlags({ games: 10 });
  const games = Array.from({ length: count }, (_, at) =>
    findShardRange(experiment, { index: at + 1, count }),
  ).flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
  expect(games).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

it('refuses a shard with one digit changed, wherever that is, and writes nothing', { tags: ['slow'] }, () => {
  const space = smallArena();
  for (const part of [1, 2]) space.run(`balance e.yaml --per-game --shard ${part}/2 --out s${part}`);
  const digits = [
    ['s2/shard.json', /(?<="totals":\[")\d/],
    ['s2/shard.json', /(?<="heroes":)\d/],
    ['s2/per-game.csv', /\d(?=\n$)/],
  ] as const;
  for (const [file, digit] of digits) {
    const text = space.read(file);
    space.write(
      file,
      text.replace(digit, (old) => String((Number(old) % 9) + 1)),
    );
    expect(space.sim('merge', 's1', 's2', '--out', 'r')).toMatchObject({
      status: 2,
      stderr: `${file}: is damaged; run this shard again\n`,
    });
    space.write(file, text);
  }
  expect(existsSync(space.path('r'))).toBe(false);
});

it('refuses to merge shards of which only some have rows', { tags: ['slow'] }, () => {
  const space = smallArena();
  space.run('balance e.yaml --per-game --shard 1/2 --out s1');
  space.run('balance e.yaml --shard 2/2 --out s2');
  expect(space.sim('merge', 's1', 's2', '--out', 'r').stderr).toContain('belongs to another run');
});
