import { describe, expect, it } from 'vitest';
import { fight, knight, pyromancer, rogue, scene, wizard } from '../testing.ts';

describe('a fight', () => {
  it('lands both attacks, even that of a hero who dies', () => {
    const { first, second, log } = fight(knight(), rogue({ hp: 200 }));
    expect([first.hp, second.alive]).toEqual([900 - 180 - 32, false]);
    expect(log).toEqual(['Player Rogue 1 was killed by Knight 0']);
  });

  it('kills at exactly 0 HP', () => {
    expect(fight(rogue(), knight({ hp: 212 })).second.alive).toBe(false);
    expect(fight(rogue(), knight({ hp: 213 })).second.alive).toBe(true);
  });

  it('replaces an effect whole, also on a hero that it kills', () => {
    const effect = { ability: 'paralysis', damage: 50, rounds: 6, stuns: true } as const;
    const { second } = fight(pyromancer(), rogue({ hp: 1, effect }));
    expect(second).toMatchObject({ effect: { damage: 40, stuns: false }, effectRoundsLeft: 2 });
  });

  it('heals past the maximum when modifiers are below 0', () => {
    expect(fight(rogue({ shift: -1.75 }), wizard()).second.hp).toBe(400 + 100 + 20);
  });
});

describe('a kill', () => {
  it.each([
    [0, 0, 200],
    [1, 0, 160],
    [6, 0, 0],
    [0, 1, 240],
  ])('by level %i of level %i gives %i XP', (level, victimLevel, xp) => {
    expect(fight(knight({ level, xp: 0 }), wizard({ level: victimLevel, hp: 1 })).first.xp).toBe(xp);
  });

  it('brings each level that the XP reaches, with full HP, and ends no effect', () => {
    const { first, log } = fight(knight({ xp: 150 }), rogue({ hp: 1 }));
    expect(first).toMatchObject({ level: 3, xp: 350, hp: 1140, effectRoundsLeft: 3 });
    expect(log.slice(1)).toEqual([1, 2, 3].map((level) => `Knight 0 reached level ${level}`));
  });

  it('brings no level one XP short of it', () => {
    expect(fight(knight({ xp: 49 }), rogue({ hp: 1 })).first).toMatchObject({ level: 0, xp: 249 });
  });

  it('is refused when changed rules would take a hero past the level limit', () => {
    const rules = { 'xp.kill_per_level': 1_000_000, 'xp.per_level': 1 };
    const { round } = scene([knight(), wizard({ level: 5, hp: 1 })], { rules });
    expect(round).toThrow('past the limit of 1,000,000 levels');
  });
});

describe('a mutual kill', () => {
  const both = (reading: string) =>
    fight(knight({ hp: 1, xp: 50 }), rogue({ hp: 1, level: 1, xp: 250 }), 'desert', {
      'reading.mutual_kill': reading,
    });
  const deaths = ['Player Rogue 1 was killed by Knight 0', 'Player Knight 0 was killed by Rogue 1'];
  const levels = ['Knight 0 reached level 1', ...[2, 3, 4].map((level) => `Rogue 1 reached level ${level}`)];

  it('gives both XP by the levels before the fight, and leaves both dead', () => {
    const { heroes, log } = both('xp');
    expect(heroes.map(({ xp, alive }) => [xp, alive])).toEqual([
      [290, false],
      [410, false],
    ]);
    expect(log).toEqual([...deaths, ...levels]);
  });

  it('gives no XP under reading.mutual_kill=no_xp', () => {
    const { heroes, log } = both('no_xp');
    expect(heroes.map(({ xp }) => xp)).toEqual([50, 250]);
    expect(log).toEqual(deaths);
  });

  it('is undone by a level-up under reading.mutual_kill=revives', () => {
    const { heroes, log } = both('revives');
    expect(heroes.map(({ hp }) => hp)).toEqual([980, 760]);
    expect(log).toEqual([...deaths, ...levels]);
  });
});
