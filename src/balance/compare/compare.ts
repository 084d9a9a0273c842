import { InputError } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { RATES, type MeasureName } from '../../core/sampler.ts';
import { unknown } from '../../core/wording.ts';
import { SPREAD_NAME, STRENGTHS } from '../statistics/figure-names.ts';
import { isClear, type Estimate } from '../statistics/intervals.ts';
import { figuresOf, pairFigures, sharedGames, type FigurePair } from './figures.ts';
import type { SavedRun, SavedVariant } from './saved-run.ts';
import { otherChanges, settingChanges, type SettingChange } from './settings.ts';

export interface FigureChange extends Omit<FigurePair, 'difference'> {
  /** After minus before. */
  readonly difference: Estimate;
  /** True when the difference is more than chance would give any of so many figures. */
  readonly changed: boolean;
}

export interface VariantComparison {
  readonly before: Side;
  readonly after: Side;
  readonly rateMeaning: string;
  readonly exact: boolean;
  readonly sharedGames: number;
  readonly settings: readonly SettingChange[];
  readonly figures: readonly FigureChange[];
  /** The figures that only one of the two has. */
  readonly unmatched: readonly MeasureName[];
}

interface Side {
  readonly name: string;
  readonly games: number;
  readonly seed: number;
}

/** What `sim compare --format json` prints. */
export interface Comparison {
  readonly game: string;
  readonly notes: readonly string[];
  readonly variants: readonly VariantComparison[];
  /** The names of the variants that have no counterpart. */
  readonly unmatched: { readonly before: readonly string[]; readonly after: readonly string[] };
}

/** With either, only one pair is compared, and the other defaults to the baseline. */
export interface VariantChoice {
  readonly beforeVariant?: string | undefined;
  readonly afterVariant?: string | undefined;
}

export type Group = 'rates' | 'strengths' | 'tables';

export const groupOf = ({ table }: MeasureName): Group =>
  table === RATES || table === SPREAD_NAME.table ? 'rates' : table === STRENGTHS ? 'strengths' : 'tables';

type VariantPair = readonly [before: SavedVariant, after: SavedVariant];

export function variantNamed({ folder, variants }: SavedRun, name = 'baseline'): SavedVariant {
  const variant = variants.find((one) => one.name === name);
  if (variant) return variant;
  const names = variants.map((one) => one.name);
  throw new InputError(unknown('variant', name, names, 'its results.csv lists them'), { file: folder });
}

function pairVariants(before: SavedRun, after: SavedRun, chosen: VariantPair | undefined): VariantPair[] {
  const pairs = chosen
    ? [chosen]
    : before.variants.flatMap((earlier) =>
        after.variants.filter(({ name }) => name === earlier.name).map((later) => [earlier, later] as const),
      );
  const alike = pairs.filter(([earlier, later]) => earlier.rateMeaning === later.rateMeaning);
  if (alike.length > 0) return alike;
  const [earlier, later] = pairs[0] ?? [before.variants[0]!, after.variants[0]!];
  throw new InputError(
    `counts ${later.rateMeaning}, and ${before.folder} counts ${earlier.rateMeaning}; compare runs of one setup`,
    { file: after.folder },
  );
}

function unmatchedFigures([before, after]: VariantPair): MeasureName[] {
  const [earlier, later] = [figuresOf(before), figuresOf(after)];
  return [...earlier, ...later].flatMap(([key, [name]]) =>
    earlier.has(key) && later.has(key) ? [] : [name],
  );
}

const sideOf = ({ name, games, seed }: SavedVariant): Side => ({ name, games, seed });

function compareVariants(pairs: readonly VariantPair[]): VariantComparison[] {
  const isExact = (pair: VariantPair): boolean => pair.every(({ exact }) => exact);
  const figures = pairs.map((pair) => pairFigures(...pair));
  // Each group gets an equal part of the risk of a false claim, so that long tables do not drown the few rates.
  const groups = figures.flatMap((own, at) => (isExact(pairs[at]!) ? [] : own.map(groupOf)));
  const kinds = distinct(groups);
  const together = new Map(
    kinds.map((kind) => [kind, kinds.length * groups.filter((one) => one === kind).length]),
  );

  return pairs.map((pair, at) => ({
    before: sideOf(pair[0]),
    after: sideOf(pair[1]),
    rateMeaning: pair[0].rateMeaning,
    exact: isExact(pair),
    sharedGames: isExact(pair) ? 0 : sharedGames(...pair),
    settings: settingChanges(...pair),
    figures: figures[at]!.map(({ difference, ...figure }) => ({
      ...figure,
      difference: difference(1),
      changed: isClear(difference(together.get(groupOf(figure)) ?? 1), isExact(pair)),
    })),
    unmatched: unmatchedFigures(pair),
  }));
}

/** Compares each variant with the one of the same name, or else the two that are chosen. */
export function compareRuns(before: SavedRun, after: SavedRun, choice: VariantChoice = {}): Comparison {
  if (before.game !== after.game) {
    throw new InputError(
      `holds results of ${after.game}, and ${before.folder} of ${before.game}; compare runs of one game`,
      { file: after.folder },
    );
  }
  const { beforeVariant, afterVariant } = choice;
  const chosen: VariantPair | undefined =
    (beforeVariant ?? afterVariant) === undefined
      ? undefined
      : [variantNamed(before, beforeVariant), variantNamed(after, afterVariant)];
  const pairs = pairVariants(before, after, chosen);
  const unmatched = ({ variants }: SavedRun, side: 0 | 1): string[] =>
    chosen ? [] : variants.filter((one) => pairs.every((pair) => pair[side] !== one)).map(({ name }) => name);
  return {
    game: before.game,
    notes: otherChanges(before, after),
    variants: compareVariants(pairs),
    unmatched: { before: unmatched(before, 0), after: unmatched(after, 1) },
  };
}
