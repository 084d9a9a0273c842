import { describe, expect, it } from 'vitest';
import { copies, inMarket, setOut, type Fixture } from '../testing.ts';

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

/** What the bot does in the Market before it walks on. */
function visit(level: number, money: number, fixture?: Fixture) {
  const { heroes, play, advice } = inMarket({ rules: { goal_level: 100 }, ...fixture });
  for (const hero of heroes) Object.assign(hero, { level, money });
  const commands = [];
  for (let command = advice(); !command.startsWith('move'); command = advice()) {
    commands.push(command);
    play(command);
  }
  return commands;
}

const purchases = (commands: string[]) => commands.filter((command) => command.startsWith('buy'));

describe('the naive bot in the Market', () => {
  it('buys a weapon, an armour and a potion, equips the upgrades and sells what they displace', () => {
    expect(visit(3, 1000)).toEqual([
      ...['buy 1 ward_blade', 'equip 1 ward_blade 1', 'sell 1 twig'],
      ...['buy 1 quilt_robe', 'equip 1 quilt_robe 2', 'sell 1 pot_lid'],
      'buy 1 mend_2',
    ]);
  });

  it('goes hero by hero, buys the best that each can afford, and gives a Sorcerer ice', () => {
    expect(purchases(visit(1, 100, { party: ['paladin', 'sorcerer'] }))).toEqual([
      ...['buy 1 reed_shiv', 'buy 1 hide_targe'],
      ...['buy 2 rime_2', 'buy 2 hide_targe'],
    ]);
  });

  it('buys nothing that fails to beat what is held', () => {
    const options = { equipped: ['willow_arc', 'horn_buckler'], carried: ['rime_2', 'mend_2'] };
    expect(visit(1, 1000, { party: ['warrior', 'sorcerer'], options })).toEqual([]);
  });

  it('goes by the damage of a spell, not by its tier', () => {
    expect(visit(8, 150, { party: ['sorcerer'] })).toEqual(['buy 1 rime_6']);
  });

  it('pays for the armour with what the old weapon fetched', () => {
    const options = { equipped: ['willow_arc', 'pot_lid'] };
    expect(purchases(visit(2, 70, { options }))).toEqual(['buy 1 bark_biter', 'buy 1 hide_targe']);
  });

  it('sells nothing when the slot was empty', () => {
    const options = { equipped: [], carried: ['ember'] };
    expect(visit(1, 50, { options })).toEqual(['buy 1 reed_shiv', 'equip 1 reed_shiv 1']);
  });

  it('does not drop a two-handed weapon for an armour', () => {
    expect(visit(1, 100, { options: { equipped: ['oak_cleaver'] } })).toEqual(['buy 1 mend_2']);
  });

  it('passes over a purchase for which the bag has no room', () => {
    expect(purchases(visit(1, 50, { options: { carried: copies(10, 'twig') } }))).toEqual([
      'buy 1 hide_targe',
    ]);
  });

  it('buys the potion that the option "remedy" names', () => {
    expect(visit(1, 10, { options: { remedy: 'mend_1' } })).toEqual(['buy 1 mend_1']);
  });
});
