import { describe, expect, it } from 'vitest';
import { knight, pyromancer, rogue, scene, wizard } from '../testing.ts';

/** The HP after a round alone, and how far the modifiers moved. */
function after(spec: ReturnType<typeof knight>, stage: 1 | 2 = 2) {
  const { first, round } = scene([spec], { stage });
  round();
  return [first.hp, Number((first.modifier(1) - first.kind.modifiers[1]!).toFixed(3))];
}

describe.each([
  { hero: knight, low: 300, high: 450, attack: [241, 360, 0.5], defend: [373, -0.2] },
  { hero: pyromancer, low: 125, high: 166, attack: [95, 124, 0.7], defend: [165, -0.3] },
  { hero: rogue, low: 85, high: 120, attack: [74, 102, 0.4], defend: [126, -0.1] },
  { hero: wizard, low: 100, high: 200, attack: [91, 180, 0.6], defend: [118, -0.2] },
])('the strategies between $low and $high HP', ({ hero, low, high, attack, defend }) => {
  it('attack strictly between the two', () => {
    expect(after(hero({ hp: low + 1 }))).toEqual([attack[0], attack[2]]);
    expect(after(hero({ hp: high - 1 }))).toEqual([attack[1], attack[2]]);
  });

  it('defend below the lower', () => {
    expect(after(hero({ hp: low - 1 }))).toEqual(defend);
  });

  it('do nothing at either threshold', () => {
    expect(after(hero({ hp: low }))).toEqual([low, 0]);
    expect(after(hero({ hp: high }))).toEqual([high, 0]);
  });

  it('do not exist in stage 1', () => {
    expect(after(hero({ hp: low - 1 }), 1)).toEqual([low - 1, 0]);
  });
});

it("takes a strategy's thresholds from the maximum HP of the hero's level", () => {
  expect(after(knight({ level: 10, hp: 800 }))).toEqual([640, 0.5]);
});
