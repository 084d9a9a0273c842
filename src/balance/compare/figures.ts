// Matches the figures of two variants, and chooses how each two are to be compared.
import { isDeepStrictEqual } from 'node:util';
import type { MeasureName } from '../../core/sampler.ts';
import { effectName, rateName, SPREAD_NAME } from '../statistics/figure-names.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { measureId } from '../statistics/ledger.ts';
import {
  blockedFigure,
  pairedDifference,
  pairedSpreadDifference,
  unpairedDifference,
  type BlockedFigure,
  type Difference,
} from './differences.ts';
import type { SavedVariant } from './saved-run.ts';

/** The work of pairing a spread grows with the fourth power of the rivals. */
const MOST_RIVALS_PAIRED = 12;

export interface FigurePair extends MeasureName {
  readonly before: Estimate;
  readonly after: Estimate;
  readonly paired: boolean;
  readonly difference: Difference;
}

type NamedFigure = readonly [MeasureName, Estimate];

/** By key. */
export function figuresOf({ rates, spread, strengths, figures }: SavedVariant): Map<string, NamedFigure> {
  const all: NamedFigure[] = [
    ...Object.entries(rates).map(([name, rate]): NamedFigure => [rateName(name), rate]),
    ...(spread ? [[SPREAD_NAME, spread] as const] : []),
    ...strengths.map(({ name, effect }): NamedFigure => [effectName(name), effect]),
    ...figures.map(({ table, row, column, unit, ...rest }): NamedFigure => [
      { table, row, column, unit },
      rest,
    ]),
  ];
  return new Map(all.map(([name, { mean, low, high }]) => [measureId(name), [name, { mean, low, high }]]));
}

/** How many games the two have in common. */
export function sharedGames(before: SavedVariant, after: SavedVariant): number {
  if (!before.isReproducible || !after.isReproducible) return 0;
  const end = Math.min(before.firstGame + before.games, after.firstGame + after.games);
  return before.seed === after.seed ? Math.max(0, end - Math.max(before.firstGame, after.firstGame)) : 0;
}

function blocked({ blocks }: SavedVariant, name: MeasureName): BlockedFigure | undefined {
  const own = blocks?.[measureId(name)];
  return own && blockedFigure(own);
}

function blockedRivals(variant: SavedVariant): BlockedFigure[] | undefined {
  const rates = variant.spread!.ranking.map((name) => blocked(variant, rateName(name)));
  return rates.length <= MOST_RIVALS_PAIRED && rates.every((rate) => rate !== undefined) ? rates : undefined;
}

function paired(before: SavedVariant, after: SavedVariant, name: MeasureName): Difference | undefined {
  if (name !== SPREAD_NAME) {
    const [earlier, later] = [blocked(before, name), blocked(after, name)];
    return earlier && later && pairedDifference(earlier, later);
  }
  const [earlier, later] = [blockedRivals(before), blockedRivals(after)];
  if (!earlier || !later) return undefined;
  // Doubt about which gap is the largest is no doubt about a change, when no game has come out differently.
  return isDeepStrictEqual(earlier, later)
    ? () => ({ mean: 0, low: 0, high: 0 })
    : pairedSpreadDifference(earlier, later);
}

/** The figures that both variants have. */
export function pairFigures(before: SavedVariant, after: SavedVariant): FigurePair[] {
  const laterFigures = figuresOf(after);
  const games = Math.min(before.games, after.games);
  return [...figuresOf(before)].flatMap(([key, [name, earlier]]) => {
    const [, later] = laterFigures.get(key) ?? [];
    if (!later) return [];
    const inPairs = sharedGames(before, after) > 0 ? paired(before, after, name) : undefined;
    const difference = inPairs ?? unpairedDifference(earlier, later, games);
    return [{ ...name, before: earlier, after: later, paired: inPairs !== undefined, difference }];
  });
}
