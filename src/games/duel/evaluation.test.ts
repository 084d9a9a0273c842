import { describe, expect, it } from 'vitest';
import { evaluation, prospect, standing } from './evaluation.ts';
import { battle, DEAD, FIELD, HAND, newGame, type MonsterPlan } from './testing.ts';

describe('the evaluation', () => {
  it.each([0, 1])('of the worked example is -15, with the optional rules at %i', (on) => {
    const { state } = battle(
      [
        { atk: 55, def: 30, hp: 80, element: 'Fire' },
        { atk: 50, def: 38, hp: 10 },
      ],
      [{ atk: 58, def: 26, hp: 60, element: 'Water' }],
      { rules: { use_elements: on, reverse_attack: on } },
    );
    expect([standing(state, 0), standing(state, 1), evaluation(state, 0), evaluation(state, 1)]).toEqual([
      52, 67, -15, 15,
    ]);
  });

  it('counts no gain from a DEF above the ATK', () => {
    expect(standing(battle([{ def: 90 }], [FIELD]).state, 0)).toBe(100);
  });

  it('is 0 when a field is empty', () => {
    expect(evaluation(battle([FIELD, FIELD], []).state, 0)).toBe(0);
  });
});

describe('the prospect', () => {
  const prospectOf = (own: MonsterPlan[], enemy: MonsterPlan[]) => prospect(battle(own, enemy).state, 0);

  it('is even before the battle and between equal teams', () => {
    expect([prospect(newGame().state, 0), prospectOf([FIELD], [FIELD])]).toEqual([0.5, 0.5]);
  });

  it('rises with each kill, also one that empties the field', () => {
    const prospects = [[FIELD], [{ hp: 20 }], [DEAD], [DEAD, DEAD, HAND]].map((enemy) =>
      prospectOf([FIELD], enemy),
    );
    expect(prospects).toEqual([...new Set(prospects)].sort());
  });

  it('is nearly a win behind a DEF that no enemy can pass, and even when both have one', () => {
    expect(prospectOf([{ def: 60 }], [FIELD])).toBeGreaterThan(0.95);
    expect(prospectOf([{ def: 60 }], [{ def: 60 }])).toBe(0.5);
  });
});
