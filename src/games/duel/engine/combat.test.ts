import { describe, expect, it } from 'vitest';
import { ELEMENTS } from '../content/monsters.ts';
import { battle, FIELD, monster, rulesWith } from '../testing.ts';
import { evaluation, previewHit, sumSurvivingHp } from './combat.ts';

it('hits DEF 31 with ATK 57 for 26, and kills on the fourth hit', () => {
  const { log, play } = battle([{ atk: 57 }], [{ atk: 52, def: 31 }]);
  play('attack 0 0', 'pass', 'attack 0 0', 'pass', 'attack 0 0', 'pass', 'attack 0 0');
  expect(log.filter((line) => line.includes('attack'))).toEqual([
    'T1 P1 attack 0 0 damage 26 hp 74',
    'T3 P1 attack 0 0 damage 26 hp 48',
    'T5 P1 attack 0 0 damage 26 hp 22',
    'T7 P1 attack 0 0 damage 26 hp 0 dead P2.0',
  ]);
});

it('deals 0 against a higher DEF, and draws no counter-hit', () => {
  const { state, play } = battle([{ atk: 57 }], [{ def: 60 }]);
  expect(play('attack 0 0')).toBe('T1 P1 attack 0 0 damage 0 hp 100');
  expect(state.teams[0]!.monsters[0]!.hp).toBe(100);
});

it.each([
  [60, 5],
  [54, 5],
  [31, 26],
])('with a min_damage of 5, hits DEF %i with ATK 57 for %i', (def, damage) => {
  const { play } = battle([{ atk: 57 }], [{ def }], { rules: { min_damage: 5 } });
  expect(play('attack 0 0')).toBe(`T1 P1 attack 0 0 damage ${damage} hp ${100 - damage}`);
});

it('keeps the recoil beside min_damage', () => {
  const { play } = battle([{ atk: 57 }], [{ def: 60 }], { rules: { min_damage: 5, reverse_attack: 1 } });
  expect(play('attack 0 0')).toBe('T1 P1 attack 0 0 damage 5 hp 95 recoil 3');
});

it('with reverse_attack costs the attacker the difference', () => {
  const { state, play } = battle([{ atk: 57 }], [{ def: 60 }], { rules: { reverse_attack: 1 } });
  expect(play('attack 0 0')).toBe('T1 P1 attack 0 0 damage 0 hp 100 recoil 3');
  expect(state.teams[0]!.monsters[0]!.hp).toBe(97);
});

it('lets recoil kill, and takes it from the ATK that the elements leave', () => {
  const rules = { reverse_attack: 1, use_elements: 1 };
  const { play } = battle([{ atk: 57, hp: 5, element: 'Fire' }], [{ def: 45, element: 'Water' }], { rules });
  expect(play('attack 0 0')).toBe('T1 P1 attack 0 0 damage 0 hp 100 recoil 6 dead P1.0');
});

it('with use_elements deals 54 for the five strong pairs, 8 for their reverses and 26 for the rest', () => {
  const chart = (use_elements: number) =>
    ELEMENTS.map((from) =>
      ELEMENTS.map(
        (to) =>
          previewHit(
            monster({ atk: 57, element: from }),
            monster({ def: 31, element: to }),
            rulesWith({ use_elements }),
          ).damage,
      ),
    );
  expect(ELEMENTS).toEqual(['Water', 'Fire', 'Rock', 'Flying', 'Dark']);
  expect(chart(1)).toEqual([
    [26, 54, 54, 26, 26],
    [8, 26, 8, 26, 54],
    [8, 54, 26, 54, 26],
    [26, 26, 8, 26, 26],
    [26, 8, 26, 26, 26],
  ]);
  expect(new Set(chart(0).flat())).toEqual(new Set([26]));
});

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
