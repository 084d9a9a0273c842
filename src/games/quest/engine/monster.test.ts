import { describe, expect, it } from 'vitest';
import { inMarket, type Fixture } from '../testing.ts';
import { monsterName } from './monster.ts';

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
