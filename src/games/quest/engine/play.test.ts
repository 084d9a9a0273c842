import { describe, expect, it } from 'vitest';
import { details } from '../report.ts';
import { listBags, copies, inMarket, setOut, listSlots } from '../testing.ts';
import { effectiveStat, rawDamage } from './fighters.ts';
import { turn } from './play.ts';
import { outcome } from './state.ts';

describe('walking', () => {
  it('can meet a battle on the first block, before any command', () => {
    expect(setOut({ rolls: [7, 5, 9, 60] }).state).toMatchObject({ steps: 0, battle: { round: 1 } });
  });

  it('goes one block in each direction, and restores nothing', () => {
    const { hero, state, play } = inMarket();
    Object.assign(hero, { hp: 1, mp: 1 });
    const trail = ['down', 'down', 'right', 'right', 'up', 'down', 'left'].map((direction) => {
      play(`move ${direction}`);
      return state.setup.map.label(state.block);
    });
    expect(trail).toEqual(['(1,1)', '(2,1)', '(2,2)', '(2,3)', '(1,3)', '(2,3)', '(2,2)']);
    expect(hero).toMatchObject({ hp: 1, mp: 1 });
  });

  it('draws nothing in the Market, and draws again on a block seen before', () => {
    const { play, draws } = inMarket();
    expect(draws).toEqual([]);
    play('move left');
    expect(draws).toEqual(['1..100']);
  });

  it('stays on the map and off Nonaccessible blocks', () => {
    const { refusal } = setOut();
    expect(refusal('move up')).toBe('up from (0,0) is off the map');
    expect(refusal('move left')).toBe('left from (0,0) is off the map');
    expect(refusal('move down')).toBe('(1,0) is a Nonaccessible block');
  });
});

describe('the Market', () => {
  it("sells into the buyer's bag, for the buyer's money, any class anything, and twice over", () => {
    const { hero, heroes, play } = inMarket({ party: ['paladin', 'warrior'], options: { carried: [] } });
    play('buy 2 rime_1');
    play('buy 2 reed_shiv');
    expect([heroes[1]!.money, listBags(heroes[1]!), listSlots(heroes[1]!)[0]]).toEqual([
      0,
      ['rime_1', 'reed_shiv'],
      'twig',
    ]);
    play('buy 1 reed_shiv');
    play('buy 1 reed_shiv');
    expect(listBags(hero)).toEqual(['reed_shiv', 'reed_shiv']);
  });

  it('buys one item back at half its price, rounded down', () => {
    const { hero, play } = inMarket({ options: { carried: copies(2, 'world_ender') } });
    play('sell 1 world_ender');
    expect([hero.money, listBags(hero)]).toEqual([100 + 4999, ['world_ender']]);
  });

  it.each([
    ['reed_shiv', 10, 'weapons'],
    ['felt_vest', 10, 'armours'],
    ['mend_1', 20, 'potions'],
    ['rime_1', 10, 'spells'],
  ])('sells %s until the bag holds %i %s', (id, size, kind) => {
    const { play, refusal } = inMarket({ options: { carried: copies(size - 1, id) } });
    play(`buy 1 ${id}`);
    expect(refusal(`buy 1 ${id}`)).toBe(`Warrior 1's bag would overflow: it holds at most ${size} ${kind}`);
  });

  it.each([
    ['buy 1 mend_3', 'mend_3 costs 200, and Warrior 1 has 100'],
    ['buy 1 twig', 'twig is not on sale'],
    ['sell 1 mend_1', 'Warrior 1 has no mend_1 in a bag'],
    ['sell 1 pot_lid', 'Warrior 1 has no pot_lid in a bag; what is equipped is in none'],
  ])('refuses "%s"', (command, reason) => {
    expect(inMarket({ options: { carried: [] } }).refusal(command)).toBe(reason);
  });

  it.each(['buy 1 mend_1', 'sell 1 twig'])('is the only place for "%s"', (command) => {
    expect(setOut().refusal(command)).toBe('the party is on (0,0), and the Market is at (0,1)');
  });
});

describe('a run', () => {
  it('is won once every hero has the goal level', () => {
    const { hero, heroes, state, refusal } = setOut({ party: ['warrior', 'paladin'] });
    hero.level = 30;
    heroes[1]!.level = 9;
    expect(outcome(state)).toBeUndefined();
    heroes[1]!.level = 10;
    expect([turn(state), outcome(state)]).toEqual([undefined, { end: 'goal', results: ['win'] }]);
    expect(refusal('move right')).toBe('the run is over');
  });

  it('fights its battle to the end first, and meets the goal before the step cap', () => {
    const { hero, state, meet, play } = setOut({ rules: { goal_level: 2, step_cap: 2 } });
    meet({ level: 2, hp: 1 }, {});
    play('attack 1');
    expect([hero.level, turn(state)]).toEqual([2, 0]);
    play('flee');
    expect(outcome(state)).toEqual({ end: 'goal', results: ['win'] });
  });

  it('is lost at the step cap, where an unfinished battle is not counted', () => {
    const { state, meet, play } = setOut({ rules: { step_cap: 2 } });
    play('drink 1 dewdrop');
    meet({});
    play('attack 1');
    expect(outcome(state)).toEqual({ end: 'step_cap', results: ['loss'] });
    expect(details(state)).toMatchObject({ won: false, steps: 2, rounds: 0, battles: [] });
  });

  it.each([
    [0, 'loss'],
    [1, 'win'],
  ])('that reaches the goal after a defeat, with %i allowed, is a %s', (allowed, result) => {
    const { hero, state, meet, play } = setOut({ rules: { allowed_defeats: allowed } });
    meet({ damage: 1000 });
    play('attack 1');
    hero.level = 10;
    expect(outcome(state)).toEqual({ end: 'goal', results: [result] });
  });
});

const DRAGON = { kind: 'dragon', level: 5, maxHp: 70, damage: 60, defence: 25, agility: 30 } as const;
const SPIRIT = { kind: 'spirit', level: 1, maxHp: 30, damage: 5, defence: 5, agility: 12 } as const;

describe('the worked examples', () => {
  it('1: creates a Warrior from the rolls 7, 5 and 9', () => {
    const { hero } = setOut({ rolls: [7, 5, 9] });
    expect(hero).toMatchObject({ str: 17, dex: 5, agi: 19 });
    expect(rawDamage(hero)).toBe(18);
  });

  it('2: draws a Dragon and a Spirit for a party of levels 4, 5 and 5', () => {
    const { heroes, state, play } = inMarket({ party: ['warrior', 'sorcerer', 'paladin'] });
    for (const hero of heroes) hero.level = hero.number === 1 ? 4 : 5;
    play('move down', 61);
    expect(state.battle).toBeUndefined();
    play('move down', 60, 2, ...[1, 1, 7, 5, 6], ...[3, -3, 5, 5, 7]);
    expect(state.battle).toMatchObject({ partyLevel: 4, monsters: [DRAGON, SPIRIT] });
  });

  it('3: has a weapon attack dodged on a 5, and hit for 7 on a 6', () => {
    const { meet, play } = setOut({ party: ['warrior', 'paladin'] });
    const [monster] = meet({}, {});
    play('attack 1', 5);
    expect(monster.hp).toBe(30);
    play('attack 2');
    play('attack 1', 6);
    expect(monster.hp).toBe(23);
    play('attack 2');
    expect(monster.hp).toBe(26);
  });

  it('4: lets fire open an Exoskeleton to the Warrior for two rounds', () => {
    const game = setOut({ party: ['sorcerer', 'warrior'], rolls: [5, 8, 5, 7, 5, 9] });
    const { hero: sorcerer, heroes, play, state } = game;
    game.give(sorcerer, 'cinder_1');
    const [monster] = game.meet({}, { maxHp: 1000 });

    play('cast cinder_1 1');
    expect([sorcerer.dex, monster.hp, sorcerer.mp, effectiveStat(monster, 'defence')]).toEqual([
      18, 20, 140, 6,
    ]);
    play('attack 1');
    expect([monster.hp, sorcerer.mp]).toEqual([8 + 3, 150]);
    expect(details(state)).toMatchObject({ battle: { monsters: [{ debuffs: [{ timer: 1 }] }, {}] } });

    expect(game.refusal('cast ember 1')).toMatch('under the fire spell cinder_1');
    play('attack 2');
    play('attack 1');
    expect([monster.hp, heroes[1]!.xp]).toEqual([0, 10]);
  });

  it('5: has a Dragon under rime_3 dodged on a 30, and hit for 40 on a 31', () => {
    const options = { equipped: ['ring_coat', 'hide_targe'], carried: ['rime_3'] };
    const { hero, meet, play } = setOut({ options, rules: { 'hero.hp_regen_percent': 0 } });
    hero.agi = 30;
    meet(DRAGON);
    play('cast rime_3 1', 100, 1, 30);
    expect(hero.hp).toBe(120);
    play('attack 1', 100, 1, 31);
    expect(hero.hp).toBe(120 - 40);
  });

  it.each([
    { level: 2, killed: 1, maxHp: 160, maxMp: 70, str: 30, dex: 16, agi: 24 },
    { level: 3, killed: 4, maxHp: 220, maxMp: 99, str: 51, dex: 34, agi: 31 },
  ])('6: raises the Warrior to level $level with one kill', ({ killed, ...stats }) => {
    const { hero, meet, play } = setOut();
    hero.xp = 10;
    meet({ level: killed, hp: 1 }, {});
    play('attack 1');
    expect(hero).toMatchObject(stats);
  });

  it('7: pays every hero for a victory, and revives a fallen Paladin', () => {
    const { hero, heroes, meet, play } = setOut({ party: ['warrior', 'paladin'] });
    const paladin = Object.assign(heroes[1]!, { level: 4, maxHp: 280, hp: 0, xp: 110 });
    meet({ ...DRAGON, hp: 0 }, { ...SPIRIT, hp: 1 });
    play('attack 2');
    expect(hero).toMatchObject({ xp: 10 + 30, money: 100 + 60 });
    expect(paladin).toMatchObject({ level: 4, hp: 140, xp: 140, money: 100 + 60 });
  });

  it.each([
    ['attack 1', { money: 68, hp: 110, mp: 49 }],
    ['flee', { money: 94, hp: 220, mp: 99 }],
  ])('8: takes its toll of 135 money after "%s" against a deadly monster', (command, left) => {
    const { hero, meet, play } = setOut();
    Object.assign(hero, { money: 135, hp: 220, maxHp: 220, mp: 99, maxMp: 99 });
    meet({ damage: 1000 });
    play(command);
    expect(hero).toMatchObject(left);
  });

  it('9: keeps HP above the maximum, and regenerates only up to it', () => {
    const { hero, give, meet, play } = setOut();
    hero.hp = 100;
    give(hero, 'mend_2');
    play('drink 1 mend_2');
    expect(hero.hp).toBe(250);
    meet({ damage: 10 });
    play('attack 1');
    expect(hero.hp).toBe(241);
    hero.hp = 115 + 9;
    play('attack 1');
    expect(hero.hp).toBe(120);
  });

  it('10: buys, equips, displaces and sells a log_splitter', () => {
    const { hero, play, refusal } = inMarket();
    expect(refusal('buy 1 log_splitter')).toBe('log_splitter needs level 2, and Warrior 1 is level 1');
    hero.level = 2;
    play('buy 1 log_splitter');
    expect(hero.money).toBe(40);
    play('equip 1 log_splitter 1');
    expect(listBags(hero)).toEqual(['twig', 'pot_lid', 'dewdrop', 'ember', 'twig', 'pot_lid']);
    expect([rawDamage(hero), hero.inventory.protection]).toEqual([hero.str + 6, 0]);
    play('equip 1 twig 1');
    expect(listSlots(hero)).toEqual(['twig', undefined]);
    play('sell 1 log_splitter');
    expect(hero.money).toBe(70);
  });
});
