import { describe, expect, it } from 'vitest';
import { fight, knight, pyromancer, rogue, wizard } from '../../testing.ts';

describe('a Knight', () => {
  it.each([
    [knight(), 200, 120],
    [pyromancer(), 220, 90],
    [rogue(), 230, 80],
    [wizard(), 160, 105],
  ])('deals Execute and Slam by the class of its victim: %o', (victim, execute, slam) => {
    expect(fight(knight(), victim).hits).toMatchObject({ '0.execute': execute, '0.slam': slam });
  });

  it('grows by 30 and 40 damage and 80 HP a level', () => {
    const { hits, first } = fight(knight({ level: 2 }), knight());
    expect(hits).toMatchObject({ '0.execute': 260, '0.slam': 216 });
    expect(first.maxHp).toBe(1060);
  });

  it('hits 15% harder on land', () => {
    expect(fight(knight(), knight(), 'land').hits).toMatchObject({ '0.execute': 230, '0.slam': 138 });
  });

  it('stuns for a round with Slam', () => {
    expect(fight(knight(), rogue()).second.effect).toMatchObject({ damage: 0, rounds: 1, stuns: true });
  });
});

describe('Execute', () => {
  it('kills outright below a fifth of the maximum HP', () => {
    expect(fight(knight(), knight({ level: 10, hp: 339 }), 'desert').second.hp).toBe(-120);
  });

  it('is an ordinary hit at the limit itself', () => {
    expect(fight(knight(), knight({ level: 10, hp: 340 }), 'desert').second.hp).toBe(20);
  });

  it.each([
    [5, 425],
    [20, 680],
    [30, 680],
  ])('has a limit that grows 1%% a level up to 40%%: at level %i it is %i of 1700', (level, limit) => {
    const execute = (hp: number) => fight(knight({ level }), knight({ level: 10, hp })).hits['0.execute'];
    expect(execute(limit - 1)).toBe(limit - 1);
    expect(execute(limit)).toBe(200 + 30 * level);
  });

  it('rounds its limit', () => {
    // 0.21 x 430 is 90.3, so 90 HP is not below it.
    expect(fight(knight({ level: 1 }), wizard({ level: 1, hp: 90 })).hits['0.execute']).toBe(184);
  });

  it('never shifts against a Knight, though Slam does', () => {
    expect(fight(knight({ shift: 0.5 }), knight()).hits).toMatchObject({ '0.execute': 200, '0.slam': 170 });
    expect(fight(knight({ shift: 0.5 }), rogue()).hits['0.execute']).toBe(330);
  });

  it('shifts against a Knight under reading.execute_on_knight=shifts', () => {
    const rules = { 'reading.execute_on_knight': 'shifts' };
    expect(fight(knight({ shift: 0.5 }), knight(), 'desert', rules).hits['0.execute']).toBe(300);
  });
});
