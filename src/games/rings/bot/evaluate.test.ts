import { describe, expect, it } from 'vitest';
import { apply } from '../engine/play.ts';
import { parse } from '../notation.ts';
import { arrangeGame, type Seating } from '../testing.ts';
import { evaluate, lookahead } from './evaluate.ts';

const worth = (own: Seating, rival: Seating = {}) => evaluate(arrangeGame('economy', [own, rival]).state, 0);

describe('the worth of a game', () => {
  it('is even between equals', () => {
    expect(worth({})).toBe(0.5);
  });

  it("rises with the army, its equipment, the harvest and a rival's lost provinces", () => {
    expect(worth({ army: ['attacker'] })).toBeGreaterThan(0.5);
    expect(worth({ army: ['attacker katana'] }, { army: ['attacker'] })).toBeGreaterThan(0.5);
    expect(worth({ holdings: ['plain'] })).toBeGreaterThan(0.5);
    expect(worth({}, { provinces: ['plain'] })).toBeGreaterThan(0.5);
  });

  it('is less where a card that the harvest cannot pay for clogs a province', () => {
    expect(worth({ provinces: ['champion'] }, { provinces: ['plain'] })).toBeLessThan(0.5);
  });

  it('is nothing without a province', () => {
    expect(worth({ army: ['champion'], provinces: [] })).toBe(0);
  });
});

describe('the lookahead', () => {
  it('ends with the second round after the present one', () => {
    const { state } = arrangeGame('economy', [{}]);
    const ahead = lookahead(state);
    const ends = [0, 2, 3].map((rounds) => ahead.isFarEnough({ ...state, round: state.round + rounds }));
    expect(ends).toEqual([false, false, true]);
  });

  it('leaves a payment to greedy', () => {
    const { state } = arrangeGame('economy', [{ provinces: ['plain'] }]);
    apply(state, parse(state, 'buy province1'));
    expect(lookahead(state).isFarEnough(state)).toBe(true);
  });
});
