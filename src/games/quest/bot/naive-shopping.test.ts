import { describe, expect, it } from 'vitest';
import { copies, inMarket, type Fixture } from '../testing.ts';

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
