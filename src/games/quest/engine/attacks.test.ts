import { describe, expect, it } from 'vitest';
import { bagsOf, setOut } from '../testing.ts';
import { effectiveStat } from './monster.ts';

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
    expect([hero.mp, monster.hp, bagsOf(hero)]).toEqual([130, 1000 - (20 + 5 - 15), SPELLS]);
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
