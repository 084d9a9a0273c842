import { describe, expect, it } from 'vitest';
import { setOut } from '../testing.ts';

const TRIO = { party: ['warrior', 'sorcerer', 'paladin'] };
const UNBEATABLE = { defence: 1000, damage: 0 };

describe('a round', () => {
  it('gives each standing hero a turn in party order, and passes over the fallen', () => {
    const { heroes, state, meet, play } = setOut(TRIO);
    meet(UNBEATABLE);
    heroes[1]!.hp = 0;
    play('attack 1');
    expect(state.battle).toMatchObject({ round: 1, actor: 2 });
    play('attack 1');
    expect(state.battle).toMatchObject({ round: 2, actor: 0 });
  });

  it.each(['drink dewdrop', 'equip twig 2', 'cast ember 1'])('counts "%s" as a turn', (command) => {
    const { state, meet, play } = setOut();
    meet(UNBEATABLE);
    play(command);
    expect(state.battle!.round).toBe(2);
  });

  it('has each living monster draw its target among those who still stand', () => {
    const { heroes, state, meet, play, draws } = setOut({ ...TRIO, rules: { 'hero.hp_regen_percent': 0 } });
    meet({ ...UNBEATABLE, damage: 1000 }, { hp: 0 }, { damage: 11 });
    play('attack 1');
    play('attack 1');
    play('attack 1', 100, ...[1, 100], ...[1, 100]);
    expect(draws).toEqual(['1..100', '1..3', '1..100', '1..2', '1..100']);
    expect(heroes.map(({ hp }) => hp)).toEqual([0, 70, 100]);
    expect(state.battle!.actor).toBe(1);
  });

  it('ends with a tenth of HP and MP back for all who are up, rounded down', () => {
    const { hero, heroes, meet, play } = setOut({ party: ['warrior', 'paladin'] });
    Object.assign(hero, { hp: 50, maxHp: 129, mp: 0, maxMp: 59 });
    Object.assign(heroes[1]!, { hp: 0, mp: 0 });
    const monsters = meet({ ...UNBEATABLE, hp: 10, maxHp: 39 }, { hp: 0 }, { ...UNBEATABLE, hp: 29 });
    play('attack 1');
    expect(heroes).toMatchObject([
      { hp: 62, mp: 5 },
      { hp: 0, mp: 0 },
    ]);
    expect(monsters.map(({ hp }) => hp)).toEqual([13, 0, 30]);
  });
});

describe('a battle', () => {
  it('ends the instant the last monster dies, with no further turn, draw or regeneration', () => {
    const { heroes, state, meet, play, draws } = setOut({ ...TRIO, rules: { 'xp.first_level': 100 } });
    heroes[2]!.hp = 10;
    meet({ hp: 1 });
    play('attack 1');
    expect([state.battle, draws, heroes[2]!.hp]).toEqual([undefined, ['1..100'], 10]);
    expect(state.pastBattles).toEqual([{ end: 'victory', rounds: 1, partyLevel: 1 }]);
  });

  it('ends the instant the last hero falls, before the other monsters draw', () => {
    const { state, meet, play, draws } = setOut();
    meet({ damage: 1000 }, {});
    play('attack 1');
    expect(draws).toEqual(['1..100', '1..1', '1..100']);
    expect(state.pastBattles).toMatchObject([{ end: 'defeat' }]);
  });

  it('is a stalemate after the regeneration of round 50', () => {
    const { hero, state, meet, play } = setOut();
    meet(UNBEATABLE);
    for (let round = 1; round < 50; round++) play('attack 1');
    expect(state.battle!.round).toBe(50);
    hero.hp = 50;
    play('attack 1');
    expect(state.pastBattles).toMatchObject([{ end: 'stalemate', rounds: 50 }]);
    expect(hero).toMatchObject({ hp: 62, money: 70 });
  });

  it('keeps the numbers of monsters when one dies', () => {
    const { meet, play, refusal, legal } = setOut();
    meet({ hp: 1 }, {});
    play('attack 1');
    expect(refusal('attack 1')).toBe('Shellgrinder 1 is dead');
    expect(refusal('cast ember 1')).toBe('Shellgrinder 1 is dead');
    expect(legal()).toContain('attack 2');
  });
});
