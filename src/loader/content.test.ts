import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { balance, play, type GameModule } from '../index.ts';
import { workspace } from '../testing/command.ts';

const CARDS = 'Name,Power,Text\nIron Ox,3,slow\nElk,2,quick\n';

/** The first seat has the first card and the second seat the second. The stronger card wins. */
const CLASH: GameModule<{ done: boolean }> = {
  name: 'clash',
  seats: 2,
  start: () => ({ done: false }),
  turn: ({ done }) => (done ? undefined : 1),
  moves: () => ['Iron Ox', 'Elk'],
  apply: (state) => void (state.done = true),
  winners: (_, { content }) => [content.cards![0]!.power! > content.cards![1]!.power! ? 1 : 2],
  bots: { greedy: ({ content }) => content.cards!.toSorted((a, b) => b.power! - a.power!)[0]!.name },
};
const SCENARIO = { seats: [{ bot: 'greedy' }, {}] };

function clashFolder(files: Record<string, string> = {}) {
  const members = Object.entries(CLASH).flatMap(([member, code]) =>
    typeof code === 'function' ? `${member}: ${String(code)}` : [],
  );
  const place = workspace({
    'game/cards.csv': CARDS,
    'game/clash.mjs': `export default { name: 'clash', seats: 2, content: { cards: 'cards.csv' }, ${members.join()} };`,
    ...files,
  });
  const path = join(place.folder, 'game/cards.csv');
  return {
    ...place,
    path,
    game: { ...CLASH, content: { cards: path } },
    clash: (...args: string[]) => place.sim(...args, '--game', 'game/clash.mjs'),
  };
}

describe("a module's content", () => {
  it('reaches the game and its bots, with the numbers that the rules give', () => {
    const { game } = clashFolder();
    expect(play(SCENARIO, { game })).toMatchObject({ winners: [1], seats: [{ moves: ['Iron Ox'] }, {}] });
    expect(play(SCENARIO, { game, rules: { 'Elk.Power': 4 } })).toMatchObject({
      winners: [2],
      seats: [{ moves: ['Elk'] }, {}],
    });
  });

  it('is found beside the module, and swept on workers', async () => {
    const { variants } = await balance({
      game: join(clashFolder().folder, 'game/clash.mjs'),
      sweep: { 'elk.power': [1, 4] },
      games: 4,
    });
    expect(variants.slice(-2).map(({ rates }) => rates.seat1!.mean)).toEqual([1, 0]);
  });

  it('is listed among the rules, and never overwritten', () => {
    const place = clashFolder();
    expect(place.sim('rules', 'game/clash.mjs').stdout).toContain('iron_ox.power,3,');
    const { stderr } = place.sim('rules', 'game/clash.mjs', '-o', 'game/cards.csv');
    expect([stderr, place.read('game/cards.csv')]).toEqual([expect.stringContaining('overwrite'), CARDS]);
  });

  it('keeps shards apart if a cell that no game reads has changed', { tags: ['slow'] }, () => {
    const place = clashFolder();
    const playShard = (index: number, cards: string) => {
      writeFileSync(place.path, cards);
      place.clash('balance', '--games', '4', '--shard', `${index}/2`, '--out', `part${index}`);
      return place.sim('merge', 'part1', 'part2', '--out', 'all');
    };
    playShard(1, CARDS);
    expect(playShard(2, CARDS.replace('slow', 'big')).stderr).toContain('sheets or bots differ');
    expect(playShard(2, CARDS.replaceAll(',', ';')).status).toBe(0);
  });

  it('is read again for an object once its file has changed', () => {
    const { path } = clashFolder();
    const game = { ...CLASH, content: { cards: { file: pathToFileURL(path) } } };
    expect(play(SCENARIO, { game }).winners).toEqual([1]);
    writeFileSync(path, CARDS.replace('2', '9'));
    expect(play(SCENARIO, { game }).winners).toEqual([2]);
  });

  type Changes = (path: string) => object;
  type Context = Parameters<typeof CLASH.start>[0];
  it.each<[string, Changes]>([
    ['has no folder in which to find "cards.csv"', () => ({ content: { cards: 'cards.csv' } })],
    ['cards.csv.old: cannot read: no such file', (path) => ({ content: { cards: `${path}.old` } })],
    ['must be the path of a CSV file', () => ({ content: { cards: [] } })],
    ['unknown field "colums"', (file) => ({ content: { cards: { file, colums: {} } } })],
    ['3:5: the rule "elk.power" is already given by the module', () => ({ rules: { 'Elk.power': 1 } })],
    ['cards.csv, on line 2', (path) => ({ content: { cards: path, more: path } })],
    [
      'unknown column "powr"; did you mean "power"?',
      () => ({ start: ({ content }: Context) => ({ power: content.cards![0]!.powr }) }),
    ],
    [
      '`rules` and `content` are frozen',
      () => ({ start: ({ content }: Context) => Object.assign(content.cards![0]!, { power: 0 }) }),
    ],
  ])('is refused with: %s', (message, change) => {
    const { game, path } = clashFolder();
    expect(() => play(SCENARIO, { game: { ...game, ...change(path) } })).toThrow(message);
  });

  it('is refused if a column is read by the first word of its heading', () => {
    const { game } = clashFolder({ 'game/cards.csv': CARDS.replace('Power', 'Power (kW)') });
    expect(() => play(SCENARIO, { game })).toThrow('unknown column "power"; did you mean "power_kw"?');
  });

  it('may be held by the state', () => {
    const start = ({ content }: Context) => ({ done: false, cards: content.cards });
    const game = { ...clashFolder().game, start };
    expect(play({ seats: [{ bot: 'search' }, {}] }, { game }).winners).toEqual([1]);
  });
});
