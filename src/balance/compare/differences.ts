// Matches the figures of two variants, and chooses how each two are to be compared.
import { isDeepStrictEqual } from 'node:util';
import { sumBy } from '../../core/lists.ts';
import type { MeasureName } from '../../core/sampler.ts';
import { measureId, type Blocks } from '../statistics/aggregator.ts';
import { nameEffect, nameRate, SPREAD_NAME } from '../statistics/estimates.ts';
import { studentInterval, widenIfAlike, withoutInterval, type Estimate } from '../statistics/intervals.ts';
import type { SavedVariant } from './saved-run.ts';

/** A figure that fewer blocks count is better judged by its own interval, which allows for rare events. */
const FEWEST_BLOCKS = 30;

/** Makes an interval that is wide enough for `together` such intervals to hold at once. */
export type IntervalMaker = (together: number) => Estimate;

/** A figure, and each block's part in its error, by the delta method. */
export interface BlockedFigure {
  readonly mean: number;
  readonly errors: readonly number[];
  /** How many blocks count towards the figure. */
  readonly blocks: number;
}

function toBlockedFigure({ amounts, bases }: Blocks): BlockedFigure | undefined {
  const blocks = bases.filter((base) => base !== 0).length;
  if (blocks < FEWEST_BLOCKS) return undefined;
  const base = sumBy(bases, Number);
  const mean = sumBy(amounts, Number) / base;
  return { mean, errors: amounts.map((amount, at) => (amount - mean * bases[at]!) / base), blocks };
}

const subtract = (one: BlockedFigure, other: BlockedFigure): BlockedFigure => ({
  mean: one.mean - other.mean,
  errors: one.errors.map((error, at) => error - other.errors[at]!),
  blocks: Math.min(one.blocks, other.blocks),
});

/** A game falls in the same block in both runs, so shared luck cancels, however many games the runs share. */
function pairedDifference(before: BlockedFigure, after: BlockedFigure): IntervalMaker {
  const { mean, errors, blocks } = subtract(after, before);
  const variance = sumBy(errors, (error) => error ** 2);
  return (together) => studentInterval(mean, variance, blocks, together);
}

/**
 * The spread is the largest gap between two rivals, and in either run it may be unclear which gap that is. So this
 * takes the change from every earlier gap to every later gap. The spread's change is the largest, over the later gaps,
 * of the smallest over the earlier ones, and the same holds for each end of its interval.
 */
function pairedSpreadDifference(
  before: readonly BlockedFigure[],
  after: readonly BlockedFigure[],
): IntervalMaker {
  const listGaps = (rates: readonly BlockedFigure[]): BlockedFigure[] =>
    rates.flatMap((upper) => rates.filter((lower) => lower !== upper).map((lower) => subtract(upper, lower)));
  const [earlier, later] = [listGaps(before), listGaps(after)];
  const changes = later.map((gap) => earlier.map((old) => pairedDifference(old, gap)));
  return (together) => {
    const table = changes.map((row) =>
      row.map((change) => change(together * Math.max(earlier.length, later.length))),
    );
    const bound = (end: keyof Estimate): number =>
      Math.max(...table.map((row) => Math.min(...row.map((cell) => cell[end]!))));
    return { mean: bound('mean'), low: bound('low'), high: bound('high') };
  };
}

/** For independent runs, Newcombe's method combines the two intervals, and keeps their asymmetry. */
function unpairedDifference(before: Estimate, after: Estimate, games: number): IntervalMaker {
  if (before.mean === null || after.mean === null) return () => withoutInterval(null);
  const mean = after.mean - before.mean;
  if (before.low === null || before.high === null || after.low === null || after.high === null || games < 2)
    return () => withoutInterval(mean);
  const below = Math.hypot(after.mean - after.low, before.high - before.mean);
  const above = Math.hypot(after.high - after.mean, before.mean - before.low);
  const countErrors = (together: number): number => studentInterval(0, 1, games, together).high!;
  return (together) => {
    const widening = countErrors(together) / countErrors(1);
    return { mean, low: mean - widening * below, high: mean + widening * above };
  };
}

/** The work of pairing a spread grows with the fourth power of the rivals. */
const MOST_RIVALS_PAIRED = 12;

export interface FigurePair extends MeasureName {
  readonly before: Estimate;
  readonly after: Estimate;
  readonly paired: boolean;
  readonly difference: IntervalMaker;
}

type NamedFigure = readonly [MeasureName, Estimate];

/** Every figure of a variant, by its `measureId`. */
export function collectFigures(variant: SavedVariant): Map<string, NamedFigure> {
  const { rates, rateUnit, spread, strengths, figures } = variant;
  const all: NamedFigure[] = [
    ...Object.entries(rates).map(([name, rate]): NamedFigure => [nameRate(name, rateUnit), rate]),
    ...(spread ? [[{ ...SPREAD_NAME, unit: rateUnit }, spread] as const] : []),
    ...strengths.map(({ name, effect }): NamedFigure => [nameEffect(name, rateUnit), effect]),
    ...figures.map(({ table, row, column, unit, ...rest }): NamedFigure => [
      { table, row, column, unit },
      rest,
    ]),
  ];
  return new Map(all.map(([name, { mean, low, high }]) => [measureId(name), [name, { mean, low, high }]]));
}

/** How many games the two have in common. */
export function countSharedGames(before: SavedVariant, after: SavedVariant): number {
  if (!before.isReproducible || !after.isReproducible) return 0;
  const end = Math.min(before.firstGame + before.games, after.firstGame + after.games);
  return before.seed === after.seed ? Math.max(0, end - Math.max(before.firstGame, after.firstGame)) : 0;
}

function findBlockedFigure({ blocks }: SavedVariant, name: MeasureName): BlockedFigure | undefined {
  const own = blocks?.[measureId(name)];
  return own && toBlockedFigure(own);
}

function findBlockedRivals(variant: SavedVariant): BlockedFigure[] | undefined {
  const rates = variant.spread!.ranking.map((name) => findBlockedFigure(variant, nameRate(name)));
  return rates.length <= MOST_RIVALS_PAIRED && rates.every((rate) => rate !== undefined) ? rates : undefined;
}

function tryToPair(before: SavedVariant, after: SavedVariant, name: MeasureName): IntervalMaker | undefined {
  if (name.table !== SPREAD_NAME.table) {
    const [earlier, later] = [findBlockedFigure(before, name), findBlockedFigure(after, name)];
    return earlier && later && pairedDifference(earlier, later);
  }
  const [earlier, later] = [findBlockedRivals(before), findBlockedRivals(after)];
  if (!earlier || !later) return undefined;
  // If no game came out differently, the spread has not changed, whichever gap is truly the largest.
  return isDeepStrictEqual(earlier, later)
    ? () => ({ mean: 0, low: 0, high: 0 })
    : pairedSpreadDifference(earlier, later);
}

/** The figures that both variants have. */
export function pairFigures(before: SavedVariant, after: SavedVariant): FigurePair[] {
  const laterFigures = collectFigures(after);
  const games = Math.min(before.games, after.games);
  return [...collectFigures(before)].flatMap(([key, [name, earlier]]) => {
    const [, later] = laterFigures.get(key) ?? [];
    if (!later) return [];
    const inPairs = countSharedGames(before, after) > 0 ? tryToPair(before, after, name) : undefined;
    const estimate = inPairs ?? unpairedDifference(earlier, later, games);
    const difference: IntervalMaker = (together) => widenIfAlike(estimate(together), games);
    return [{ ...name, before: earlier, after: later, paired: inPairs !== undefined, difference }];
  });
}
