import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { measureMatchups, type Sampler } from '../../core/sampler.ts';
import { estimate, toy } from '../testing.ts';
import { findEquilibrium } from './equilibrium.ts';
import { estimateHighestScore, estimateMatchups, type Matchup } from './matchups.ts';

/** `scores` has the first rival's score for each pair, as in `ab: 0.6`. A margin of 0 makes the table exact. */
function solve(scores: Record<string, number>, margin = 0) {
  const matchups = Object.entries(scores).map(([[one, other], own]): Matchup => {
    const mean = Math.max(own, 1 - own);
    return {
      rivals: own < 0.5 ? [other!, one!] : [one!, other!],
      score: margin > 0 ? { mean, low: mean - margin, high: mean + margin } : { mean, low: null, high: null },
      isClear: mean - margin > 0.5,
    };
  });
  const rivals = [...new Set(Object.keys(scores).join(''))].sort();
  const found = findEquilibrium(rivals, matchups, { unit: 'share', isExact: margin === 0 })!;
  return { ...found, shares: Object.values(found.mix).map(({ mean }) => mean!) };
}

describe('the equilibrium of an exact table', () => {
  it('gives each of three in a cycle the lead of the pair that it is not in', () => {
    expect(solve({ ab: 0.6, bc: 0.7, ca: 0.7 })).toMatchObject({
      shares: [0.4, 0.4, 0.2],
      dominant: null,
      mayDominate: [],
      neverPicked: [],
    });
  });

  it('has only the rival that beats every other, even if another wins more games', () => {
    expect(solve({ ab: 0.55, ac: 0.55, bc: 1 })).toMatchObject({
      shares: [1, 0, 0],
      dominant: 'a',
      neverPicked: ['b', 'c'],
    });
  });

  it('leaves out a rival that beats one of a cycle, and loses more to the rest', () => {
    const { neverPicked, dominant } = solve({ ab: 1, bc: 1, ca: 1, da: 0.6, db: 0.4, dc: 0.4 });
    expect([neverPicked, dominant]).toEqual([['d'], null]);
  });

  it('shares evenly among equals, and says that any mix of them would do', () => {
    const { mix, mayDominate } = solve({ ab: 0.5, ac: 0.9, bc: 0.9 });
    expect(mix).toEqual({
      a: { mean: 0.5, low: 0, high: 1 },
      b: { mean: 0.5, low: 0, high: 1 },
      c: { mean: 0, low: 0, high: 0 },
    });
    expect(mayDominate).toEqual([]);
  });
});

describe('the equilibrium of a sampled table', () => {
  it('claims nothing from leads within the intervals', () => {
    expect(solve({ ab: 0.51, ac: 0.51, bc: 0.51 }, 0.03)).toMatchObject({
      mix: { a: { mean: 1, low: 0, high: 1 }, c: { mean: 0, high: 1 } },
      dominant: null,
      mayDominate: ['a', 'b', 'c'],
      neverPicked: [],
    });
  });

  it('rules out a rival that clearly loses to all, while the others are too close to call', () => {
    expect(solve({ ab: 0.51, ac: 0.7, bc: 0.7 }, 0.03)).toMatchObject({ dominant: null, neverPicked: ['c'] });
  });
});

it('finds a mix that no rival beats, within its own range, for tables of any size with many ties', () => {
  const random = new Random(1);
  for (let table = 0; table < Number(process.env.SIM_FUZZ_RUNS ?? 150); table++) {
    const names = Array.from({ length: random.between(2, table % 50 === 0 ? 50 : 8) }, (_, at) =>
      String.fromCharCode(65 + at),
    );
    const steps = random.pick([1, 2, 4, 88, 1e6]);
    const scores = Object.fromEntries(
      names.flatMap((one, at) =>
        names.slice(at + 1).map((other) => [one + other, random.between(0, steps) / steps]),
      ),
    );
    const { shares, mix } = solve(scores, random.pick([0, 0, 0.001, 0.05]));
    const score = (one: string, other: string) => scores[one + other] ?? 1 - (scores[other + one] ?? 0.5);
    for (const rival of names)
      expect(names.reduce((sum, one, at) => sum + shares[at]! * score(rival, one), 0)).toBeLessThan(0.502);
    for (const { mean, low, high } of Object.values(mix))
      expect([low! - 0.001 <= mean!, mean! <= high! + 0.001]).toEqual([true, true]);
  }
});

describe('over 300 seeds, with four rivals that are equal,', () => {
  const rivals = ['a', 'b', 'c', 'd'];
  /** Each game has one pair, which draws a fifth of the time. */
  const equals = {
    ...toy(rivals, () => []),
    measures: [
      ...toy(rivals, () => []).measures.map((one) => ({ ...one, count: () => [0, 1] as const })),
      ...measureMatchups(rivals, 'share', ([one, other, halves]: number[], rival, opponent) =>
        rival === one && opponent === other
          ? [halves!, 2]
          : rival === other && opponent === one
            ? [2 - halves!, 2]
            : [0, 0],
      ),
    ],
    play(seed: number, number: number) {
      const random = new Random(seed, number);
      return [...random.shuffle([0, 1, 2, 3]).slice(0, 2), random.pick([0, 0, 1, 2, 2])];
    },
  } as Sampler;
  const runs = Array.from({ length: 300 }, (_, seed) => estimateMatchups(estimate([equals], 240, seed), 0));

  it('at most about one run in twenty names a clear winner of any pair', () => {
    expect(runs.filter((pairs) => pairs.some(({ isClear }) => isClear)).length).toBeLessThanOrEqual(20);
  });

  it("the highest score's interval covers 50%, though the highest is always above it", () => {
    expect(runs.filter((pairs) => estimateHighestScore(pairs, 'share').low === 0.5).length).toBeGreaterThan(
      280,
    );
  });
});
