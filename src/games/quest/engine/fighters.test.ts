import { describe, expect, it } from 'vitest';
import { RULES } from '../rules.ts';
import { listBags, inMarket, setOut, listSlots, type Fixture } from '../testing.ts';
import { CEILING, gainXp, monsterName, TOP_LEVEL } from './fighters.ts';

describe('a new hero', () => {
  it.each([
    { class: 'warrior', maxHp: 120, maxMp: 50, str: 15, dex: 6, agi: 17 },
    { class: 'sorcerer', maxHp: 80, maxMp: 150, str: 5, dex: 16, agi: 17 },
    { class: 'paladin', maxHp: 100, maxMp: 100, str: 15, dex: 16, agi: 7 },
  ])('has the stats of a $class', (stats) => {
    const { hero } = setOut({ party: [stats.class], rolls: [5, 6, 7] });
    expect(hero).toMatchObject({
      ...stats,
      level: 1,
      xp: 0,
      money: 100,
      hp: stats.maxHp,
      mp: stats.maxMp,
    });
  });

  it('holds the starting kit', () => {
    const { hero } = setOut();
    expect(listSlots(hero)).toEqual(['twig', 'pot_lid']);
    expect(listBags(hero)).toEqual(['twig', 'pot_lid', 'dewdrop', 'ember']);
  });

  it('is rolled in party order, before the roll for the first block', () => {
    const { heroes, draws } = setOut({ party: ['warrior', 'warrior'], rolls: [5, 5, 5, 9, 9, 9] });
    expect(heroes.map(({ str }) => str)).toEqual([15, 19]);
    expect(draws).toEqual([...Array<string>(6).fill('5..10'), '1..100']);
  });

  it('starts with no more AGI than the cap', () => {
    expect(setOut({ rules: { 'warrior.agi_bonus': 500 } }).hero.agi).toBe(80);
  });
});

describe('a level check', () => {
  it.each([
    [14, 1],
    [15, 2],
    [49, 2],
    [50, 3],
    [100, 4],
    [399, 9],
    [400, 10],
  ])('turns %i XP into level %i, and spends none', (xp, level) => {
    const { hero } = setOut();
    gainXp(hero, xp, RULES.defaults);
    expect(hero).toMatchObject({ xp, level });
  });

  it('fills HP and MP to the new maxima, but keeps a surplus', () => {
    const { hero } = setOut();
    Object.assign(hero, { hp: 1, mp: 500 });
    gainXp(hero, 15, RULES.defaults);
    expect(hero).toMatchObject({ hp: 160, mp: 500 });
    Object.assign(hero, { hp: 500, mp: 1 });
    gainXp(hero, 35, RULES.defaults);
    expect(hero).toMatchObject({ hp: 500, mp: 99 });
  });

  it('stops AGI at 80', () => {
    const { hero } = setOut();
    hero.agi = 70;
    gainXp(hero, 15, RULES.defaults);
    expect(hero.agi).toBe(80);
  });

  it('reaches the level of the dearest base below the ceiling', () => {
    const { hero } = setOut({ party: ['sorcerer'], rolls: [10, 10, 10] });
    gainXp(hero, 50 * 98, RULES.defaults);
    expect(hero.level).toBe(100);
    expect(Math.max(hero.maxMp, hero.dex)).toBeLessThan(CEILING);
  });

  it('keeps every figure an exact whole number, however much XP comes', () => {
    const { hero } = setOut();
    gainXp(hero, 1e15, RULES.defaults);
    expect(hero).toMatchObject({ level: TOP_LEVEL, xp: CEILING, str: CEILING, mp: CEILING });
  });
});

describe('a potion', () => {
  it.each([
    ['dewdrop', { hp: 121, maxHp: 120 }],
    ['focus_3', { mp: 550, maxMp: 50 }],
    ['brawn_1', { str: 19 }],
    ['knack_2', { dex: 10 }],
    ['fleet_3', { agi: 34 }],
  ])('%s adds its amount in full to its owner alone, and is used up', (id, stats) => {
    const { hero, heroes, play } = setOut({ party: ['warrior', 'warrior'], options: { carried: [id] } });
    const other = { ...heroes[1] };
    play(`drink 1 ${id}`);
    expect(hero).toMatchObject(stats);
    expect(listBags(hero)).toEqual([]);
    expect([heroes[1], listBags(heroes[1]!)]).toEqual([other, [id]]);
  });

  it('raises AGI no further than 80', () => {
    const { hero, play } = setOut({ options: { carried: ['fleet_3'] } });
    hero.agi = 70;
    play('drink 1 fleet_3');
    expect(hero.agi).toBe(80);
  });
});

function encounter(level: number, rolls: number[], fixture?: Fixture) {
  const { hero, state, play, draws } = inMarket({ rules: { goal_level: 100 }, ...fixture });
  hero.level = level;
  play('move down', 1, ...rolls);
  return { monsters: state.battle!.monsters, draws };
}

describe('an encounter', () => {
  it('draws the count, then the kind, level, damage, defence and agility of each monster', () => {
    const monster = ['1..3', '-3..1', '5..7', '5..7', '5..7'];
    expect(encounter(1, [2]).draws).toEqual(['1..100', '1..5', ...monster, ...monster]);
  });

  it.each([
    [1, 'Cindermaw 1', { damage: 20, defence: 12, agility: 14 }],
    [2, 'Shellgrinder 1', { damage: 10, defence: 22, agility: 14 }],
    [3, 'Palewisp 1', { damage: 10, defence: 12, agility: 24 }],
  ])('gives kind %i, %s, its bonus', (kind, name, stats) => {
    const monster = encounter(2, [1, kind, 0, 5, 6, 7]).monsters[0]!;
    expect(monsterName(monster)).toBe(name);
    expect(monster).toMatchObject({ ...stats, level: 2, hp: 40, maxHp: 40 });
  });

  it('has no monster below level 1', () => {
    expect(encounter(1, [1, 1, -3]).monsters[0]!.level).toBe(1);
  });

  it('caps agility at 80, and nothing else', () => {
    expect(encounter(20, [1, 3, 0, 5, 5, 5]).monsters).toMatchObject([
      { damage: 100, defence: 100, agility: 80 },
    ]);
  });

  it('draws even from a range of one number', () => {
    const { draws } = encounter(1, [], { rules: { 'encounter.monsters_max': 1 } });
    expect(draws[1]).toBe('1..1');
  });
});

describe("a designer's monsters", () => {
  const own = (rows: string, rules = {}): Fixture => ({
    options: { monsters: 'm.csv' },
    files: { 'm.csv': `id,name,weight,hp_bonus,damage_bonus,defence_bonus,agility_bonus\n${rows}` },
    rules: { goal_level: 100, ...rules },
  });
  const ROWS = 'rat,Nibbler,3,-50,-9,0,0\nghost,,0,0,0,0,0\nCave Troll,,1,15,2,3,-1';

  it('are drawn by their weights', () => {
    const drawn = [1, 3, 4].map((roll) => encounter(2, [1, roll], own(ROWS)));
    expect(drawn.map(({ monsters }) => monsterName(monsters[0]!))).toEqual([
      'Nibbler 1',
      'Nibbler 1',
      'Cave troll 1',
    ]);
    expect(drawn[0]!.draws[2]).toBe('1..4');
  });

  it('add their bonuses for each level, as the rules change them', () => {
    expect(
      encounter(2, [1, 4, 0, 5, 6, 7], own(ROWS, { 'cave_troll.damage_bonus': 4 })).monsters,
    ).toMatchObject([{ hp: 20 + 2 * 25, damage: 2 * 9, defence: 2 * 9, agility: 2 * 6 }]);
  });

  it('have at least 1 HP, and no figure below 0', () => {
    expect(encounter(2, [1, 1, 0, 5], own(ROWS)).monsters).toMatchObject([{ hp: 1, damage: 0 }]);
  });

  it.each([
    ['', {}, 'm.csv: there are no monsters below the header'],
    ['rat,,0,0,0,0,0', {}, 'm.csv: there is no monster with a weight above 0'],
    ['rat,,1,0,0,0,0', { 'rat.weight': 0 }, 'some monster must have a weight above 0'],
    ['rat,,1,0,0,0,0\nRat,,1,0,0,0,0', {}, 'm.csv:3:1: "rat" is already on line 2'],
    ['rat,,1,0,0,0,0', { 'dragon.damage_bonus': 1 }, 'unknown rule "dragon.damage_bonus"'],
  ])('are refused as %j under %j', (rows, rules, message) => {
    expect(() => inMarket(own(rows, rules))).toThrow(message);
  });
});
