import { describe, expect, it } from 'vitest';
import { inMarket, setOut } from '../testing.ts';

describe('the naive bot in a battle', () => {
  it('attacks the living monster with the least HP, the lowest number among equals', () => {
    const { meet, advice } = setOut();
    meet({ hp: 0 }, { hp: 20 }, { hp: 9 }, { hp: 9 });
    expect(advice()).toBe('attack 3');
  });

  it.each([
    [36, ['mend_2'], 'attack 1'],
    [35, ['mend_2'], 'drink mend_2'],
    [1, ['mend_3'], 'attack 1'],
  ])('at %i of 120 HP, with %j, plays "%s"', (hp, carried, command) => {
    const { hero, meet, advice } = setOut({ options: { carried } });
    hero.hp = hp;
    meet({ damage: 1000 });
    expect(advice()).toBe(command);
  });

  it.each([
    [17, 'attack 1'],
    [18, 'cast ember 1'],
  ])('with STR 17 and DEX %i plays "%s": the higher raw damage, or else the weapon', (dex, command) => {
    const { hero, meet, advice } = setOut();
    hero.dex = dex;
    meet({});
    expect(advice()).toBe(command);
  });

  it('casts the strongest spell that is legal', () => {
    const options = { carried: ['ember', 'rime_3', 'jolt_1', 'jolt_10'] };
    const { meet, play, advice } = setOut({ party: ['sorcerer'], options });
    meet({ maxHp: 1000 });
    expect(advice()).toBe('cast rime_3 1');
    play('cast rime_3 1');
    expect(advice()).toBe('cast jolt_1 1');
  });
});

describe('the naive bot on the map', () => {
  const choices = (advice: () => string) => new Set(Array.from({ length: 30 }, advice));

  it('first takes a shortest path to the Market', () => {
    const { state, play, advice } = setOut({ options: { map: 'warren' } });
    while (state.block !== state.setup.map.market) play(advice());
    expect(state.steps).toBe(12);
  });

  it('wanders after shopping, until the level of the party rises', () => {
    const { hero, heroes, play, advice } = inMarket({ party: ['warrior', 'paladin'] });
    play('move down');
    hero.level = 2;
    expect(choices(advice)).toEqual(new Set(['move up', 'move down']));
    heroes[1]!.level = 2;
    expect(choices(advice)).toEqual(new Set(['move up']));
  });

  it('buys nothing when it only wanders into the Market', () => {
    const { play, advice } = inMarket();
    play('move down');
    play('move up');
    expect(choices(advice)).toEqual(new Set(['move down', 'move left']));
  });

  it('never shops when bot.shops is off', () => {
    const { advice } = inMarket({ rules: { 'bot.shops': 0 } });
    expect(choices(advice)).toEqual(new Set(['move down', 'move left']));
  });

  it('wanders where no path leads to the Market', () => {
    const { advice } = setOut({ options: { map: 'm.txt' }, files: { 'm.txt': 'cut 3 ccn cnn nnm' } });
    expect(choices(advice)).toEqual(new Set(['move down', 'move right']));
  });
});
