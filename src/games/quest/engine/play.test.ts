import { describe, expect, it } from 'vitest';
import { details } from '../report/views.ts';
import { bagsOf, copies, inMarket, setOut, slotsOf } from '../testing.ts';
import { outcome } from './outcome.ts';
import { turn } from './play.ts';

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
    expect([heroes[1]!.money, bagsOf(heroes[1]!), slotsOf(heroes[1]!)[0]]).toEqual([
      0,
      ['rime_1', 'reed_shiv'],
      'twig',
    ]);
    play('buy 1 reed_shiv');
    play('buy 1 reed_shiv');
    expect(bagsOf(hero)).toEqual(['reed_shiv', 'reed_shiv']);
  });

  it('buys one item back at half its price, rounded down', () => {
    const { hero, play } = inMarket({ options: { carried: copies(2, 'world_ender') } });
    play('sell 1 world_ender');
    expect([hero.money, bagsOf(hero)]).toEqual([100 + 4999, ['world_ender']]);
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
