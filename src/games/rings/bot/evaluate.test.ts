import { describe, expect, it } from 'vitest';
import { gameIn, type Seating } from '../testing.ts';
import { evaluate } from './evaluate.ts';

const worth = (own: Seating, rival: Seating = {}) => evaluate(gameIn('economy', [own, rival]).state, 0);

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

  it('is nothing without a province', () => {
    expect(worth({ army: ['champion'], provinces: [] })).toBe(0);
  });
});
