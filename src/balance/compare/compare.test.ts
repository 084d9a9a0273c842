import { describe, expect, it } from 'vitest';
import type { Sampler } from '../../core/sampler.ts';
import { playGames } from '../play/play-games.ts';
import { Aggregator, measureId } from '../statistics/aggregator.ts';
import { Estimates } from '../statistics/estimates.ts';
import { measureMargin } from '../statistics/intervals.ts';
import { toy } from '../testing.ts';
import { compareRuns, type FigureChange } from './compare.ts';
import type { SavedRun } from './saved-run.ts';

const SEEDS = 600;

/** The heroes of each class share their game's luck. A class's rate is 0.4 plus its bonus. */
const arena = (...bonuses: number[]) =>
  toy(['a', 'b', 'c'], (random) =>
    [0, 1, 2].map((side) => {
      const chance = 0.8 * random.fraction() + (bonuses[side] ?? 0);
      const heroes = Array.from({ length: random.between(2, 6) }, () => random.fraction() < chance);
      return [heroes.filter(Boolean).length, heroes.length];
    }),
  );

function run(sampler: Sampler, seed: number, { games = 100, keepsBlocks = true } = {}): SavedRun {
  const aggregator = new Aggregator([sampler], { keepsBlocks });
  const estimates = new Estimates(aggregator, playGames(aggregator, seed, { first: 1, last: games }));
  const spread = estimates.estimateSpread(0);
  const blocks = [...aggregator.readBlocks(estimates.sums)].map(
    ([slot, { amounts, bases }]) =>
      [measureId(sampler.measures[slot]!), { amounts: amounts.slice(), bases: bases.slice() }] as const,
  );
  const variant = {
    ...{ name: 'baseline', set: {}, options: {}, defaults: {}, rateMeaning: 'toys', exact: false },
    rateUnit: 'share' as const,
    ...{
      seed,
      games,
      firstGame: 1,
      isReproducible: true,
      figures: [],
      strengths: [],
      blocks: Object.fromEntries(blocks),
    },
    rates: Object.fromEntries(estimates.listRates(0).map((rate) => [rate.row, rate])),
    spread: spread && { ...spread, ranking: [...spread.ranking] },
  };
  return { folder: 'toy', game: 'toy', variants: [variant], record: undefined };
}

const changes = (before: SavedRun, after: SavedRun) => compareRuns(before, after).variants[0]!.figures;

const overSeeds = (runs: (seed: number) => [SavedRun, SavedRun]) =>
  Array.from({ length: SEEDS }, (_, seed) => changes(...runs(seed)));

function coverage(trials: (readonly FigureChange[])[], row: string, truth: number) {
  const differences = trials.map((figures) => figures.find((figure) => figure.row === row)!.difference);
  return differences.filter(({ low, high }) => low! <= truth && truth <= high!).length / SEEDS;
}

describe('a 95% interval of a change, over 600 seeds,', () => {
  it.each([
    ['the same games', 0, 100, true],
    ['games of which half are shared', 0, 200, true],
    ['other games', SEEDS, 100, false],
  ])('covers a rate and the spread on %s', { tags: ['slow'] }, (_, shift, games, paired) => {
    const trials = overSeeds((seed) => [run(arena(), seed), run(arena(0.1), seed + shift, { games })]);
    expect(trials[0]!.map((figure) => figure.paired)).toEqual([paired, paired, paired, paired]);
    expect(coverage(trials, 'a', 0.1)).toBeGreaterThan(0.925);
    expect(coverage(trials, 'a', 0.1)).toBeLessThan(0.975);
    expect(coverage(trials, 'rivals', 0.1)).toBeGreaterThan(0.94);
  });

  it('covers a spread that stays as it was while another class takes the lead', () => {
    const trials = overSeeds((seed) => [run(arena(0.15), seed), run(arena(0, 0.15), seed)]);
    expect(coverage(trials, 'rivals', 0)).toBeGreaterThan(0.94);
  });
});

it('claims any change between two seeds of one game in no more than a twentieth of the comparisons', () => {
  const trials = overSeeds((seed) => [run(arena(), seed), run(arena(), seed + SEEDS)]);
  expect(trials.filter((figures) => figures.some(({ changed }) => changed)).length).toBeLessThan(
    0.06 * SEEDS,
  );
});

it('sees on the same games a change that it cannot see without their blocks', () => {
  const [paired, unpaired] = [true, false].map((keepsBlocks) => {
    const size = { games: 1000, keepsBlocks };
    return changes(run(arena(), 1, size), run(arena(0.015), 1, size))[0]!;
  });
  expect([paired!.changed, unpaired!.changed]).toEqual([true, false]);
  expect(measureMargin(paired!.difference)).toBeLessThan(measureMargin(unpaired!.difference)! / 4);
});

it('claims no change from two of three games', () => {
  const always = (wins: number) =>
    run(
      toy(['a'], () => [[wins, 1]]),
      1,
      { games: 3 },
    );
  const once = toy(['a'], (_, number) => [[Number(number === 1), 1]]);
  expect(changes(run(once, 1, { games: 3 }), always(1))[0]).toMatchObject({ paired: false, changed: false });
});
