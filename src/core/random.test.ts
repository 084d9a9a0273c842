import { describe, expect, it } from 'vitest';
import { Random } from './random.ts';

describe('a random stream', () => {
  it('draws what it always has, since stored seeds replay through it', () => {
    const random = new Random(7, 1);
    expect(Array.from({ length: 4 }, () => random.below(1_000_000))).toEqual([
      842646, 110401, 259185, 533174,
    ]);
  });

  it('starts evenly over neighbouring keys', () => {
    const counts = Array<number>(16).fill(0);
    for (let game = 0; game < 16_000; game++)
      counts[4 * new Random(1, game).below(4) + new Random(2, game).below(4)]!++;
    const chiSquared = counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
    expect(chiSquared).toBeLessThan(37.7); // The 99.9th percentile for 15 degrees of freedom.
  });

  it('shuffles into every order equally often', () => {
    const random = new Random(1);
    const counts = new Map<string, number>();
    for (let turn = 0; turn < 6000; turn++) {
      const order = random.shuffle(['a', 'b', 'c']).join('');
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect([...counts.values()].map((count) => Math.abs(count - 1000) < 100)).toEqual(Array(6).fill(true));
  });
});
