import { describe, expect, it } from 'vitest';
import { checkContract } from '../../../turns/testing.ts';
import { duel } from '../game.ts';
import { details } from '../report.ts';
import {
  battle,
  cardText,
  loadDeck,
  FIELD,
  catchFirstLine,
  readMonsters,
  newGame,
  buildSetup,
} from '../testing.ts';

const readDefaults = (text: string) =>
  loadDeck(text).flatMap(({ rules }) => Object.entries(rules).map(([key, rule]) => `${key}=${rule.default}`));

describe("a card's numbers", () => {
  it('are keys named after their statements, and numbered where a name comes again', () => {
    const code =
      'Toll = 2; toll = $GetATK(1) * 1.5 + Toll; if (toll > 60) { $DecrementHP(2, 7) } else { $DecrementHP(2, 9) }';
    expect(readDefaults(cardText(code, 'Grim  Reaper!'))).toEqual(
      ['price=0', 'position=-1', 'toll=2', 'toll_2=1.5', 'if=60', 'decrement_hp=7', 'decrement_hp_2=9'].map(
        (setting) => `grim_reaper.${setting}`,
      ),
    );
  });

  it('stay apart for cards whose names differ only in their marks', () => {
    const cards = ['A b', 'a-b', 'a b 2', '?'].map((name) => cardText('', name)).join('');
    expect(readDefaults(cards).filter((key) => key.includes('price'))).toEqual([
      ...['a_b.price=0', 'a_b_2.price=0', 'a_b_2_2.price=0', 'unnamed.price=0'],
    ]);
  });

  it('change what the card does, through its headers too', () => {
    const magics = cardText('price = 3; position = 1; $DecrementHP(2, 0.5 * 10 + price)');
    const rules = { 'x.decrement_hp': 0.25, 'x.decrement_hp_2': 40, 'x.price': 7, 'x.position': 0 };
    expect(battle([FIELD], [FIELD], { magics, rules }).play('cast 0')).toContain('enemy.HP 100->83');
  });

  it('take a fraction only where one is written', () => {
    expect(() => buildSetup({ rules: { 'dewdrop.increment_hp': 1.5 } })).toThrow('must be a whole number');
  });
});

describe("a monster's fixed stats", () => {
  const monsters = 'Orc - Big - o.png - HP 150, atk=70 defence: 5, price 9, element fire\nElf - Slim - e.png';
  const listPublic = (fixture: Parameters<typeof newGame>[0]) => details(newGame(fixture).state).public;

  it('replace the rolls, and leave those of other monsters alone', () => {
    const [orc, elf] = listPublic({ monsters });
    expect(orc).toMatchObject({ hp: 150, maxHp: 150, atk: 70, def: 5, price: 9, element: 'Fire' });
    expect(elf).toEqual(listPublic({ monsters: 'Orc - Big - o.png\nElf - Slim - e.png' })[1]);
  });

  it('are keys, as is any stat that a setting fixes', () => {
    const rules = { 'orc.attack': 71, 'Elf.Defense': 0, 'elf.element': 'Rock' };
    expect(listPublic({ monsters, rules })).toMatchObject([
      { atk: 71 },
      { def: 0, element: 'Rock', hp: 100 },
    ]);
  });

  it('set the maximum that a card heals to and asks for', () => {
    const game = newGame({
      monsters,
      magics: cardText('$DecrementHP(1, $GetMaxHP(1) - 1); $IncrementHP(1, 999)'),
    });
    game.play('done', ...Array<string>(6).fill('pick 0'), 'summon 0', 'pass');
    expect(game.play('cast 0 0')).toContain('own.HP 150->1 own.HP 1->150');
  });

  it('are suggested for a near miss, though they are rolled', () => {
    expect(() => buildSetup({ rules: { 'slate_ram.defence': 1 } })).toThrow(
      'did you mean "slate_ram.defense"?',
    );
  });

  it('stay within stat_max', () => {
    expect(() => buildSetup({ monsters, rules: { stat_max: 60 } })).toThrow(
      'orc.attack (70) must not exceed stat_max (60)',
    );
  });

  it.each([
    ['atack 5', '1:13: unknown stat "atack"; did you mean "attack"?'],
    ['hp 5, hp 6', '1:19: the hp is given twice'],
    ['hp 5, atk', '1:22: expected a value after "atk"'],
    ['hp 0', '1:16: hp must be a whole number from 1 to 1,000,000, not "0"'],
    ['element Air', '1:21: unknown element "Air"; expected Water, Fire, Rock, Flying or Dark'],
  ])('are refused as %j', (stats, message) => {
    expect(catchFirstLine(() => readMonsters(`a - b - c - ${stats}`))).toBe(message);
  });
});

describe('magics_per_player', () => {
  it('is how often each seat may cast, fizzles included', () => {
    const game = battle([FIELD], [FIELD], {
      magics: cardText('$IncrementHP(1, 1 / 0)'),
      rules: { magics_per_player: 1 },
    });
    game.play('cast 0 0');
    expect(details(game.state).castsLeft).toEqual([0, 1]);
    expect(game.legal()).toContain('cast 0 0');
    game.play('pass');
    expect(game.legal()).not.toContain('cast 0 0');
    expect(game.refusal('cast 0 0')).toBe('the seat has no cast left, since magics_per_player is 1');
  });

  it('keeps the contract', () => {
    checkContract(duel, { rules: { magics_per_player: 2, 'cinder_newt.hp': 30 }, games: 2 });
  });
});
