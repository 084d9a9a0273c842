import { describe, expect, it } from 'vitest';
import { fight, knight, pyromancer, rogue, wizard } from '../../testing.ts';

describe('a Rogue', () => {
  it.each([
    [knight(), 180, 32],
    [pyromancer(), 250, 48],
    [rogue(), 240, 36],
    [wizard(), 250, 50],
  ])('deals Backstab and Paralysis by the class of its victim: %o', (victim, backstab, paralysis) => {
    const { hits, second } = fight(rogue(), victim);
    expect(hits).toMatchObject({ '0.backstab': backstab, '0.paralysis': paralysis });
    expect(second.effect).toMatchObject({ damage: paralysis, rounds: 3, stuns: true });
  });

  it('grows by 20 and 10 damage and 40 HP a level', () => {
    const { hits, first } = fight(rogue({ level: 2 }), wizard({ level: 9 }));
    expect(hits).toMatchObject({ '0.backstab': 300, '0.paralysis': 75 });
    expect(first.maxHp).toBe(680);
  });

  it('paralyses 15% harder and for six rounds in woods', () => {
    expect(fight(rogue(), knight(), 'woods').second.effect).toMatchObject({ damage: 37, rounds: 6 });
  });

  it('counts its fights on any terrain', () => {
    expect(fight(rogue({ fights: 1 }), knight(), 'land').first.fights).toBe(2);
  });
});

describe('Backstab', () => {
  const inWoods = (rules = {}) =>
    [0, 1, 2, 3, 4, 5].map((fights) => fight(rogue({ fights }), rogue(), 'woods', rules).hits['0.backstab']);

  it('is half as strong again in woods on every third fight, from the first', () => {
    expect(inWoods()).toEqual([414, 276, 276, 414, 276, 276]);
  });

  it('waits for the third fight under reading.first_critical=third_fight', () => {
    expect(inWoods({ 'reading.first_critical': 'third_fight' })).toEqual([276, 276, 414, 276, 276, 414]);
  });
});
