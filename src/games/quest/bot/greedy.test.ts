import { describe, expect, it } from 'vitest';
import { samplerOf } from '../../../testing/sampling.ts';
import { quest } from '../game.ts';
import { listBags, inMarket, setOut, listSlots, type Fixture } from '../testing.ts';
import { greedy } from './greedy.ts';

/** The commands of the first visit to the Market, and the hero after it. */
function shopping(fixture: Fixture = {}) {
  const { hero, play, advice } = inMarket({ ...fixture, bot: greedy });
  const commands: string[] = [];
  for (let command = advice(); !command.startsWith('move'); command = advice()) {
    commands.push(command);
    play(command);
  }
  return { hero, commands };
}

describe('the greedy bot in the Market', () => {
  it.each([
    ['flint_tooth', { 'flint_tooth.damage': 40 }],
    ['log_splitter', { 'log_splitter.damage': 40, 'log_splitter.level': 1 }],
    ['gilt_sash', { 'gilt_sash.protection': 40 }],
    ['jolt_1', { 'jolt_1.damage': 60 }],
    ['brawn_1', { 'brawn_1.amount': 40 }],
    ['mend_3', { 'mend_3.price': 5 }],
  ])('buys %s only under %j', (id, rules) => {
    expect(shopping().commands).not.toContain(`buy 1 ${id}`);
    expect(shopping({ rules }).commands).toContain(`buy 1 ${id}`);
  });

  it("equips a designer's weapon, and sells what it replaces", () => {
    const files = { 'w.csv': 'id,price,level,damage,hands\ntwig,0,1,1,1\npike,90,1,30,2\nstick,1,1,0,1\n' };
    const { hero, commands } = shopping({ options: { weapons: 'w.csv' }, files });
    expect(listSlots(hero)).toEqual(['pike', undefined]);
    expect(commands).toContain('sell 1 twig');
    expect(commands).not.toContain('buy 1 stick');
  });

  it('takes the cheaper of two items that are as strong', () => {
    const rules = { 'reed_shiv.damage': 40, 'flint_tooth.damage': 40 };
    expect(listSlots(shopping({ rules }).hero)).toContain('flint_tooth');
    expect(listSlots(shopping({ rules: { ...rules, 'reed_shiv.price': 39 } }).hero)).toContain('reed_shiv');
  });

  it('buys no spell that it lacks the MP for', () => {
    const rules = { 'jolt_1.damage': 60, 'jolt_1.mana': 51 };
    expect(listBags(shopping({ rules }).hero)).not.toContain('jolt_1');
  });
});

describe('the greedy bot on the map', () => {
  it.each([
    ['oak_cleaver', 'equip 1 oak_cleaver 1'],
    ['brawn_3', 'drink 1 brawn_3'],
    ['mend_3', 'move right'],
  ])('starts a run that hands it %s with "%s"', (id, command) => {
    expect(setOut({ options: { carried: [id] }, bot: greedy }).advice()).toBe(command);
  });
});

describe('the greedy bot in a battle', () => {
  const carrying = (...carried: string[]) => setOut({ options: { carried }, bot: greedy });

  it('goes for the monster that does most harm, though another has less HP', () => {
    const { meet, advice } = carrying();
    meet({ hp: 20, damage: 2 }, { damage: 30 });
    expect(advice()).toBe('attack 2');
  });

  it('leaves a monster that it cannot hurt for last', () => {
    const { meet, advice } = carrying();
    meet({ hp: 5, defence: 18 }, {});
    expect(advice()).toBe('attack 2');
  });

  it('casts fire to open a defence that stops its weapon, though the spell itself hits for less', () => {
    const { meet, advice } = carrying('cinder_5');
    meet({ maxHp: 60, defence: 18 });
    expect(advice()).toBe('cast cinder_5 1');
  });

  it.each([
    [120, 'attack 1'],
    [40, 'drink mend_3'],
  ])('at %i HP, against hits of 50, plays "%s"', (hp, command) => {
    const { hero, meet, advice } = carrying('mend_2', 'mend_3');
    hero.hp = hp;
    meet({ damage: 50 });
    expect(advice()).toBe(command);
  });
});

it('wins more runs than the naive bot, on the same seeds', () => {
  const measureRate = (bot: string) =>
    samplerOf(quest, { party: ['paladin'], bots: [bot] }).means(1, 400)['rates/seat1/rate']!;
  expect(measureRate('greedy')).toBeGreaterThan(measureRate('naive') + 0.05);
});
