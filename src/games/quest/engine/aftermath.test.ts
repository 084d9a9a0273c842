import { describe, expect, it } from 'vitest';
import { bagsOf, setOut, type Fixture } from '../testing.ts';
import { turn } from './play.ts';

/** A standing Warrior and a fallen Paladin. */
function battered(rules?: Fixture['rules']) {
  const game = setOut({ party: ['warrior', 'paladin'], rules });
  return { ...game, fallen: Object.assign(game.heroes[1]!, { hp: 0, mp: 7 }) };
}

describe('after a battle', () => {
  it('a victory revives the fallen with half their HP and the MP that they had', () => {
    const { fallen, meet, play } = battered();
    meet({ hp: 1 });
    play('attack 1');
    expect(fallen).toMatchObject({ hp: 50, mp: 7, xp: 10, money: 120 });
  });

  it('a victory pays by the mean level of all monsters, rounded down, and then checks levels', () => {
    const { fallen, meet, play } = battered();
    meet({ hp: 1 }, { level: 4, hp: 0 });
    play('attack 1');
    expect(fallen).toMatchObject({ xp: 20, money: 140, level: 2, hp: 140 });
  });

  it('a defeat halves money and sets HP and MP to half, takes nothing else, and play goes on', () => {
    const { hero, fallen, state, meet, play } = battered();
    Object.assign(hero, { xp: 10, mp: 500 });
    meet({ damage: 1000 });
    play('attack 1');
    expect(hero).toMatchObject({ hp: 60, mp: 25, money: 50, xp: 10, str: 17 });
    expect(fallen).toMatchObject({ hp: 50, mp: 50, money: 50 });
    expect([bagsOf(hero).length, turn(state)]).toEqual([4, 0]);
  });

  it('a flight draws nothing, costs everyone 30% of their money, revives the fallen and keeps kill XP', () => {
    const { hero, fallen, state, meet, play, draws } = battered();
    meet({ hp: 1 }, { damage: 0 });
    play('attack 1');
    play('flee');
    expect([draws, state.block]).toEqual([[], 0]);
    expect(hero).toMatchObject({ money: 70, xp: 10, hp: 120 });
    expect(fallen).toMatchObject({ money: 70, xp: 0, hp: 50, mp: 7 });
    expect(state.pastBattles).toMatchObject([{ end: 'flight', rounds: 2 }]);
  });

  it('a hero revives with at least 1 HP under any rules', () => {
    const { fallen, meet, play } = battered({ 'hero.revive_hp_percent': 0 });
    meet({});
    play('flee');
    expect(fallen.hp).toBe(1);
  });
});
