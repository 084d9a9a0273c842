import { describe, expect, it } from 'vitest';
import { inMarket, type Fixture } from '../testing.ts';
import { monsterName } from './monster.ts';

function encounter(level: number, rolls: number[], fixture?: Fixture) {
  const { hero, state, play, draws } = inMarket({ rules: { goal_level: 100 }, ...fixture });
  hero.level = level;
  play('move down', 1, ...rolls);
  return { monsters: state.battle!.monsters, draws };
}

describe('an encounter', () => {
  it('draws the count, then the kind, level, damage, defence and agility of each monster', () => {
    const monster = ['1..3', '-3..1', '5..7', '5..7', '5..7'];
    expect(encounter(1, [2]).draws).toEqual(['1..100', '1..5', ...monster, ...monster]);
  });

  it.each([
    [1, 'Cindermaw 1', { damage: 20, defence: 12, agility: 14 }],
    [2, 'Shellgrinder 1', { damage: 10, defence: 22, agility: 14 }],
    [3, 'Palewisp 1', { damage: 10, defence: 12, agility: 24 }],
  ])('gives kind %i, %s, its bonus', (kind, name, stats) => {
    const monster = encounter(2, [1, kind, 0, 5, 6, 7]).monsters[0]!;
    expect(monsterName(monster)).toBe(name);
    expect(monster).toMatchObject({ ...stats, level: 2, hp: 40, maxHp: 40 });
  });

  it('has no monster below level 1', () => {
    expect(encounter(1, [1, 1, -3]).monsters[0]!.level).toBe(1);
  });

  it('caps agility at 80, and nothing else', () => {
    expect(encounter(20, [1, 3, 0, 5, 5, 5]).monsters).toMatchObject([
      { damage: 100, defence: 100, agility: 80 },
    ]);
  });

  it('draws even from a range of one number', () => {
    const { draws } = encounter(1, [], { rules: { 'encounter.monsters_max': 1 } });
    expect(draws[1]).toBe('1..1');
  });
});
