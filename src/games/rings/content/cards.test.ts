import { describe, expect, it } from 'vitest';
import { memoryHost } from '../../../testing/host.ts';
import { checkContract, playJson, playText } from '../../../turns/testing.ts';
import { rings } from '../game.ts';
import { CARD_COLUMNS, readCards, STANDARD_CARDS } from './cards.ts';
import { SIDE_FILES } from './side-files.ts';

const HEADER = `${CARD_COLUMNS.join()}\n`;
const RONIN = 'Iron Ronin,personality,12,4,9,1,3\n';
const read = (text: string) => readCards({ name: 'mine.csv', text });

interface Hidden {
  dynastyDeck: string[];
  provinces: { card: string | null }[];
}

const play = (fields: string, files: Record<string, string>, seats = '[{}, {}]') =>
  playText(rings, `game: rings\n${fields}\nseats: ${seats}`, { files, format: 'json' });

/** Each seat's dynasty cards as a game begins. */
const dealt = (fields: string, files: Record<string, string> = {}) =>
  (JSON.parse(play(fields, files)) as { details: { players: Hidden[] } }).details.players.map(
    ({ dynastyDeck, provinces }) => [...dynastyDeck, ...provinces.flatMap(({ card }) => card ?? [])].sort(),
  );

describe('a card file', () => {
  it('gives a new card a key for each number of its type, with the value in the file', () => {
    const { rules } = read(HEADER + RONIN)[0]!;
    expect(Object.entries(rules).map(([key, rule]) => `${key}=${rule.default}`)).toEqual([
      ...['iron_ronin.count=12', 'iron_ronin.cost=4', 'iron_ronin.attack=9'],
      ...['iron_ronin.defence=1', 'iron_ronin.honour=3'],
    ]);
  });

  it('may come from a spreadsheet, with a dash or a 0 where a number does not apply', () => {
    const text = `\ufeffMy cards\r\n${HEADER.toUpperCase().replaceAll(',', ';')}Inn;Holding;1;2;-;0;;3,0\r\n`;
    expect(read(text)[0]!.rules['inn.harvest']!.default).toBe(3);
  });

  it.each([
    ['inn,tavern,1,2', '2:5: unknown type "tavern"; expected personality, holding, follower or item'],
    ['inn,holding,1,2,7,,,3', '2:17: a card of the type holding has no attack'],
    ['inn,holding,1,2', 'harvest must be a whole number from 0 to 1,000, not empty'],
    ['inn,holding,41,2,,,,3', '2:13: count must be a whole number from 0 to 40'],
    ['a.b,holding,1,2,,,,3', '2:1: id must be up to 40 letters'],
    [`${RONIN}iron_ronin,holding,1,2,,,,3`, '3:1: "iron_ronin" is already on line 2'],
    ['', 'mine.csv: there are no cards'],
  ])('refuses %j', (rows, message) => {
    expect(() => read(HEADER + rows)).toThrow(message);
  });

  it('is what a report replays with, together with the changes to it', () => {
    const files = { 'c.csv': STANDARD_CARDS.text + RONIN };
    const fields = 'cards: c.csv\nrules: { iron_ronin.attack: 11, iron_ronin.cost: 4 }';
    const report = play(fields, files, '[{ bot: greedy }, { bot: greedy }]');
    expect(JSON.parse(report)).toHaveProperty('rules', { 'iron_ronin.attack': 11 });
    const story = playText(rings, report, { files });
    expect(story).toMatch(/buys iron_ronin1 [^]*Game over \(last_standing\)/);
  });

  it('takes away the keys of the cards that it lacks', () => {
    const files = { 'c.csv': HEADER + RONIN };
    expect(() => play('cards: c.csv\nrules: { shogun.cost: 1 }', files)).toThrow(
      'unknown rule "shogun.cost"',
    );
    expect(() => play('cards: c.csv\nrules: { iron_ronn.cost: 1 }', files)).toThrow(
      'did you mean "iron_ronin.cost"?',
    );
  });

  it.each([
    ['no fate cards', RONIN],
    ['no dynasty cards', 'fan,item,9,0,1,1,,,0,0,0,1'],
    [
      'names that end in digits',
      'n,personality,30,0,1,1,1\nn1,personality,30,0,1,1,1\nf,follower,9,0,1,1,,,0,0,0',
    ],
    [
      'a mine that is no holding',
      'mine,personality,9,0,4,1,1\ngold_mine,holding,9,0,,,,2\ncrystal_mine,holding,9,0,,,,2',
    ],
  ])('keeps the contract, and the bots playing, with %s', (_, rows) => {
    const files = { 'c.csv': HEADER + rows };
    checkContract(rings, { options: { cards: 'c.csv' }, files, rules: { max_rounds: 9 }, games: 1 });
  });
});

describe('a deck for each seat', () => {
  const files = { 'a.csv': 'id,count\nShogun,2\nmine,1', 'b.csv': 'id,count\nchampion,1' };

  it('holds just the cards that its file counts', () => {
    expect(dealt('decks: [a.csv, b.csv]', files)).toEqual([['mine', 'shogun', 'shogun'], ['champion']]);
  });

  it("may be the card file's own", () => {
    expect(dealt('decks: [standard, b.csv]', files)[0]).toHaveLength(25 + 17);
    expect(playJson(rings, 'game: rings\ndecks: [standard, standard]\nseats: [{}, {}]').details).toEqual(
      playJson(rings, 'game: rings\nseats: [{}, {}]').details,
    );
  });

  it('has a key for the count of every card', () => {
    const rules = 'rules: { seat1.shogun.count: 0, seat2.plain.count: 1 }';
    expect(dealt(`decks: [a.csv, b.csv]\n${rules}`, files)).toEqual([['mine'], ['champion', 'plain']]);
  });

  it.each([
    ['decks: [a.csv]', 'decks takes one value for each of the 2 seats, not 1 value'],
    ['decks: [a.csv, x.csv]', 'x.csv:2:1: unknown card "shogn"; did you mean "shogun"?'],
    ['decks: [a.csv, b.csv]\nrules: { shogun.count: 1 }', 'write "seat1.shogun.count"'],
    ['rules: { seat1.shogun.count: 1 }', 'needs a deck for each seat'],
  ])('refuses %j', (fields, message) => {
    expect(() => play(fields, { ...files, 'x.csv': 'id,count\nshogn,1' })).toThrow(message);
  });
});

describe('inspecting', () => {
  const [cards, decks] = SIDE_FILES;

  it('the cards counts both decks, under the settings', () => {
    expect(cards!.inspect(STANDARD_CARDS, memoryHost(), [{ key: 'bow.count', value: 5 }])).toContain(
      '22 cards, whose copies make a dynasty deck of 42 and a fate deck of 43.',
    );
  });

  it('a deck warns of a card that is not a standard one', () => {
    const host = memoryHost();
    expect(decks!.inspect({ name: 'd', text: `${decks!.standard.text}iron_ronin,3` }, host, [])).toContain(
      '85 cards.',
    );
    expect(host.warnings).toEqual(['d:24:1: unknown card "iron_ronin"; the option "cards" must bring it']);
  });
});
