import { describe, expect, it } from 'vitest';
import { RULES } from '../rules.ts';
import { bagsOf, setOut, slotsOf } from '../testing.ts';
import { CEILING } from './arithmetic.ts';
import { gainXp, TOP_LEVEL } from './hero.ts';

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
    expect(slotsOf(hero)).toEqual(['twig', 'pot_lid']);
    expect(bagsOf(hero)).toEqual(['twig', 'pot_lid', 'dewdrop', 'ember']);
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
    expect(bagsOf(hero)).toEqual([]);
    expect([heroes[1], bagsOf(heroes[1]!)]).toEqual([other, [id]]);
  });

  it('raises AGI no further than 80', () => {
    const { hero, play } = setOut({ options: { carried: ['fleet_3'] } });
    hero.agi = 70;
    play('drink 1 fleet_3');
    expect(hero.agi).toBe(80);
  });
});
