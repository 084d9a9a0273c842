import { describe, expect, it } from 'vitest';
import { listBags, setOut, type Fixture } from '../testing.ts';
import { effectiveStat } from './fighters.ts';
import { turn } from './play.ts';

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

const SPELLS = ['cinder_3', 'rime_3', 'jolt_3', 'cinder_1', 'ember'];
const GIANT = { maxHp: 9, hp: 1000, damage: 15, defence: 15, agility: 15 };

/** Two Sorcerers with DEX 20, so that a test can look between their turns. */
const casters = () => setOut({ party: ['sorcerer', 'sorcerer'], rolls: [], options: { carried: SPELLS } });

describe('an attack', () => {
  it('deals nothing, and heals nothing, where the defence is higher', () => {
    const { meet, play } = setOut({ party: ['warrior', 'warrior'] });
    const [monster] = meet({ hp: 20, defence: 50 });
    play('attack 1');
    expect(monster.hp).toBe(20);
  });

  it('draws for the dodge even at agility 0', () => {
    const { meet, play, draws } = setOut({ party: ['warrior', 'warrior'] });
    const [monster] = meet({ agility: 0 });
    play('attack 1', 1);
    expect([draws, monster.hp]).toEqual([['1..100'], 23]);
  });

  it("gives the killer alone 10 XP for each of the monster's levels, at once", () => {
    const { hero, heroes, meet, play } = setOut({ party: ['warrior', 'warrior'] });
    const [monster] = meet({ level: 3, hp: 2 }, {});
    play('attack 1');
    expect(monster.hp).toBe(0);
    expect(hero).toMatchObject({ xp: 30, level: 2, kills: 1 });
    expect(heroes[1]).toMatchObject({ xp: 0, kills: 0 });
  });
});

describe('a spell', () => {
  it('costs its mana, deals DEX plus its damage less the defence before its debuff, and is kept', () => {
    const { hero, meet, play } = casters();
    const [monster] = meet(GIANT);
    play('cast cinder_3 1');
    expect([hero.mp, monster.hp, listBags(hero)]).toEqual([130, 1000 - (20 + 5 - 15), SPELLS]);
  });

  it.each([
    ['cinder_3', [15, 5, 15]],
    ['rime_3', [5, 15, 15]],
    ['jolt_3', [15, 15, 5]],
  ])('%s lowers one figure by flat points, even when it is dodged', (id, stats) => {
    const { hero, meet, play } = casters();
    const [monster] = meet(GIANT);
    play(`cast ${id} 1`, 15);
    expect([hero.mp, monster.hp]).toEqual([130, 1000]);
    expect((['damage', 'defence', 'agility'] as const).map((stat) => effectiveStat(monster, stat))).toEqual(
      stats,
    );
  });

  it('lowers no figure below 0', () => {
    const { meet, play } = casters();
    const [monster] = meet({ ...GIANT, defence: 3 });
    play('cast cinder_3 1');
    expect(effectiveStat(monster, 'defence')).toBe(0);
  });

  it('makes a monster easier to hit with lightning', () => {
    const { meet, play } = casters();
    const [monster] = meet(GIANT);
    play('cast jolt_3 1', 1);
    play('cast ember 1', 6);
    expect(monster.hp).toBe(1000 - 6);
  });

  it('lasts its rounds, of which the casting round is the first', () => {
    const { meet, play } = setOut({ options: { carried: SPELLS } });
    const [monster] = meet(GIANT);
    play('cast rime_3 1');
    play('attack 1');
    expect(effectiveStat(monster, 'damage')).toBe(5);
    play('attack 1');
    expect(effectiveStat(monster, 'damage')).toBe(15);
  });

  it('joins debuffs of the other two elements', () => {
    const { meet, play } = casters();
    const [monster] = meet(GIANT);
    for (const id of ['cinder_3', 'rime_3', 'jolt_3']) play(`cast ${id} 1`);
    expect(monster.debuffs).toHaveLength(3);
  });

  it("blocks its element on that monster for every hero, even with ember's debuff of 0", () => {
    const { meet, play, refusal, legal } = casters();
    meet(GIANT, GIANT);
    play('cast ember 1');
    expect(refusal('cast cinder_1 1')).toBe(
      'Shellgrinder 1 is under the fire spell ember until the end of round 1',
    );
    expect(legal()).toContain('cast cinder_1 2');
  });

  it('needs its mana', () => {
    const { hero, meet, refusal, legal } = casters();
    meet(GIANT);
    hero.mp = 10;
    expect(refusal('cast rime_3 1')).toBe('rime_3 takes 20 MP, and Sorcerer 1 has 10');
    expect(legal()).toContain('cast cinder_1 1');
  });
});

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
    expect([listBags(hero).length, turn(state)]).toEqual([4, 0]);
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
