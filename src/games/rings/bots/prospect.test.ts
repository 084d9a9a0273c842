import { describe, expect, it } from 'vitest';
import { stage, type Side } from '../testing.ts';

const prospect = (own: Side, rival: Side = {}) => stage('economy', [own, rival]).position.prospect(0);

describe('a prospect', () => {
  it('is even between equals', () => {
    expect(prospect({})).toBe(0.5);
  });

  it("rises with the army, its equipment, the harvest and a rival's lost provinces", () => {
    expect(prospect({ army: ['attacker'] })).toBeGreaterThan(0.5);
    expect(prospect({ army: ['attacker katana'] }, { army: ['attacker'] })).toBeGreaterThan(0.5);
    expect(prospect({ holdings: ['plain'] })).toBeGreaterThan(0.5);
    expect(prospect({}, { provinces: ['plain'] })).toBeGreaterThan(0.5);
  });

  it('is nothing without a province', () => {
    expect(prospect({ army: ['champion'], provinces: [] })).toBe(0);
  });
});
