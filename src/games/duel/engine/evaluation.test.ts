import { describe, expect, it } from 'vitest';
import { battle, FIELD } from '../testing.ts';
import { evaluation, sumSurvivingHp } from './evaluation.ts';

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
    expect([
      sumSurvivingHp(state, 0),
      sumSurvivingHp(state, 1),
      evaluation(state, 0),
      evaluation(state, 1),
    ]).toEqual([52, 67, -15, 15]);
  });

  it('counts no gain from a DEF above the ATK', () => {
    expect(sumSurvivingHp(battle([{ def: 90 }], [FIELD]).state, 0)).toBe(100);
  });

  it('is 0 when a field is empty', () => {
    expect(evaluation(battle([FIELD, FIELD], []).state, 0)).toBe(0);
  });
});
