import { describe, expect, it } from 'vitest';
import { battle, DEAD, FIELD, HAND, newGame, type MonsterFixture } from '../testing.ts';
import { evaluate, lookahead } from './evaluate.ts';

describe("a seat's worth", () => {
  const worthOf = (own: MonsterFixture[], enemy: MonsterFixture[]) => evaluate(battle(own, enemy).state, 0);

  it('is even before the battle and between equal teams', () => {
    expect([evaluate(newGame().state, 0), worthOf([FIELD], [FIELD])]).toEqual([0.5, 0.5]);
  });

  it('rises with each kill, also one that empties the field', () => {
    const worths = [[FIELD], [{ hp: 20 }], [DEAD], [DEAD, DEAD, HAND]].map((enemy) =>
      worthOf([FIELD], enemy),
    );
    expect(worths).toEqual([...new Set(worths)].sort());
  });

  it('is nearly a win behind a DEF that no enemy can pass, and even when both have one', () => {
    expect(worthOf([{ def: 60 }], [FIELD])).toBeGreaterThan(0.95);
    expect(worthOf([{ def: 60 }], [{ def: 60 }])).toBe(0.5);
  });
});

describe('the lookahead', () => {
  it('ends after six turns', () => {
    const state = { ...battle([FIELD], [FIELD]).state, turns: 20 };
    const ends = [20, 25, 26].map((turns) => lookahead(state).isFarEnough({ ...state, turns }));
    expect(ends).toEqual([false, false, true]);
  });
});
