import { expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { evolve } from './evolve.ts';

it.each([1, 2, 3])(
  'learns the direction of a narrow valley, and follows it to its end (seed %i)',
  async (seed) => {
    // Two rules must keep their balance, which costs a hundred times as much to miss as the point along the valley.
    const measureCost = ([a, b]: readonly number[]) => Math.hypot(100 * (a! - b!), a! + b! - 2);
    let least = Infinity;
    await evolve(
      { start: [0, 0], stepSize: 0.1, lastStepSize: 1e-6, budget: 600, random: new Random(seed) },
      (points) => {
        const costs = points.map(measureCost);
        least = Math.min(least, ...costs);
        return Promise.resolve(costs);
      },
    );
    expect(least).toBeLessThan(0.01);
  },
);
