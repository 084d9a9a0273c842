import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { sumBy } from '../../core/lists.ts';
import type { Results } from '../results/results.ts';
import { smallArena } from '../testing.ts';

const FIELDS = `games: 101
variants: { 'slow, "long"': { rounds: 20 } }
sweep: { knight.hp: [700] }`;

const parseRows = (text: string) => parse<Record<string, string>>(text, { columns: true });

it('has a row for each game of each variant, from which the results follow', () => {
  const space = smallArena(FIELDS);
  space.run('balance e.yaml --per-game --out r');
  const rows = parseRows(space.read('r/per-game.csv'));
  expect(rows.slice(0, 4).map(({ variant, game, knight_hp }) => [variant, game, knight_hp])).toEqual([
    ['baseline', '1', ''],
    ['slow, "long"', '1', ''],
    ['knight.hp=700', '1', '700'],
    ['baseline', '2', ''],
  ]);
  for (const { name, figures } of (JSON.parse(space.read('r/results.json')) as Results).variants) {
    const own = rows.filter(({ variant }) => variant === name);
    expect(own).toHaveLength(101);
    for (const { table, row, column, mean } of figures) {
      const key = `${table}_${row}_${column}`;
      const base = (cells: Record<string, string>) => Number(cells[`${key}_base`]);
      expect(sumBy(own, (cells) => Number(cells[key]) * base(cells)) / sumBy(own, base)).toBeCloseTo(
        mean!,
        10,
      );
    }
  }
});

it(
  'has the same bytes for any workers and for merged shards, with exact games once',
  { tags: ['slow'] },
  () => {
    const space = smallArena('', { 'e.yaml': 'games: 101\nvariants: { duels: { setup: matchups } }' });
    space.run('balance e.yaml --per-game --workers 1 --out one');
    space.run('balance e.yaml --per-game --workers 3 --out three');
    for (const part of [1, 2]) space.run(`balance e.yaml --per-game --shard ${part}/2 --out s${part}`);
    space.run('merge s2 s1 --out merged');
    expect(space.readFolder('three')).toEqual(space.readFolder('one'));
    expect(space.readFolder('merged')).toEqual(space.readFolder('one'));
    expect(parseRows(space.read('one/per-game.csv'))).toHaveLength(101 + 6 * 4 * 11);
  },
);

it('leaves out the games of a search', { tags: ['slow'] }, () => {
  const space = smallArena();
  space.run('balance e.yaml --per-game --tune knight.hp=500:900 --out r');
  const rows = parseRows(space.read('r/per-game.csv'));
  const games = rows.filter(({ variant }) => variant === 'tuned').map(({ game }) => Number(game));
  expect(games).toEqual(Array.from({ length: 50 }, (_, at) => 51 + at));
  expect(rows.filter(({ game }) => Number(game) <= 50)).toEqual([]);
});
