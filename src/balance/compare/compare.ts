import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import { RATES, type MeasureName, type Unit } from '../../core/sampler.ts';
import { unknown } from '../../core/wording.ts';
import { SPREAD_NAME, STRENGTHS } from '../statistics/estimates.ts';
import { isClear, type Estimate } from '../statistics/intervals.ts';
import { countSharedGames, collectFigures, pairFigures, type FigurePair } from './differences.ts';
import type { SavedRun, SavedVariant } from './saved-run.ts';

export interface FigureChange extends Omit<FigurePair, 'difference'> {
  /** After minus before. */
  readonly difference: Estimate;
  /** True when the difference is more than chance would give any of so many figures. */
  readonly changed: boolean;
}

export interface VariantComparison {
  readonly before: ComparedVariant;
  readonly after: ComparedVariant;
  readonly rateMeaning: string;
  readonly rateUnit: Unit;
  readonly exact: boolean;
  readonly sharedGames: number;
  readonly settings: readonly SettingChange[];
  readonly figures: readonly FigureChange[];
  /** The figures that only one of the two has. */
  readonly unmatched: readonly MeasureName[];
}

interface ComparedVariant {
  readonly name: string;
  readonly games: number;
  readonly seed: number;
}

/** What `sim compare --format json` prints. */
export interface RunComparison {
  readonly game: string;
  readonly notes: readonly string[];
  readonly variants: readonly VariantComparison[];
  /** The names of the variants that have no counterpart. */
  readonly unmatched: { readonly before: readonly string[]; readonly after: readonly string[] };
}

/** If either name is given, only that pair is compared. The other name defaults to the baseline. */
export interface VariantChoice {
  readonly beforeVariant?: string | undefined;
  readonly afterVariant?: string | undefined;
}

export type FigureGroup = 'rates' | 'strengths' | 'tables';

export const classifyFigure = ({ table }: MeasureName): FigureGroup =>
  table === RATES || table === SPREAD_NAME.table ? 'rates' : table === STRENGTHS ? 'strengths' : 'tables';

type VariantPair = readonly [before: SavedVariant, after: SavedVariant];

export function findVariant({ folder, variants }: SavedRun, name = 'baseline'): SavedVariant {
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

function listUnmatchedFigures([before, after]: VariantPair): MeasureName[] {
  const [earlier, later] = [collectFigures(before), collectFigures(after)];
  return [...earlier, ...later].flatMap(([key, [name]]) =>
    earlier.has(key) && later.has(key) ? [] : [name],
  );
}

const toComparedVariant = ({ name, games, seed }: SavedVariant): ComparedVariant => ({ name, games, seed });

function compareVariants(pairs: readonly VariantPair[]): VariantComparison[] {
  const isExact = (pair: VariantPair): boolean => pair.every(({ exact }) => exact);
  const figures = pairs.map((pair) => pairFigures(...pair));
  // Each group gets an equal part of the risk of a false claim, so that long tables do not drown the few rates.
  const groups = figures.flatMap((own, at) => (isExact(pairs[at]!) ? [] : own.map(classifyFigure)));
  const kinds = distinct(groups);
  const together = new Map(
    kinds.map((kind) => [kind, kinds.length * groups.filter((one) => one === kind).length]),
  );

  return pairs.map((pair, at) => ({
    before: toComparedVariant(pair[0]),
    after: toComparedVariant(pair[1]),
    rateMeaning: pair[0].rateMeaning,
    rateUnit: pair[0].rateUnit,
    exact: isExact(pair),
    sharedGames: isExact(pair) ? 0 : countSharedGames(...pair),
    settings: listSettingChanges(...pair),
    figures: figures[at]!.map(({ difference, ...figure }) => ({
      ...figure,
      difference: difference(1),
      changed: isClear(difference(together.get(classifyFigure(figure)) ?? 1), isExact(pair)),
    })),
    unmatched: listUnmatchedFigures(pair),
  }));
}

const hasOtherSeats = ([before, after]: VariantPair): boolean =>
  distinct(given(before.seats, after.seats)).length > 1;

const OTHER_SEATS =
  'The number of seats differs, which by itself moves the rates. To compare fair shares, sweep seats in one run.';

/** Compares each variant with the one of the same name, or else the two that are chosen. */
export function compareRuns(before: SavedRun, after: SavedRun, choice: VariantChoice = {}): RunComparison {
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
      : [findVariant(before, beforeVariant), findVariant(after, afterVariant)];
  const pairs = pairVariants(before, after, chosen);
  const unmatched = ({ variants }: SavedRun, side: 0 | 1): string[] =>
    chosen ? [] : variants.filter((one) => pairs.every((pair) => pair[side] !== one)).map(({ name }) => name);
  return {
    game: before.game,
    notes: [...describeOtherChanges(before, after), ...(pairs.some(hasOtherSeats) ? [OTHER_SEATS] : [])],
    variants: compareVariants(pairs),
    unmatched: { before: unmatched(before, 0), after: unmatched(after, 1) },
  };
}

/**
 * A rule or an option that differs. A value is null if the run has no such key, and absent if it is an unknown default.
 */
export interface SettingChange {
  readonly key: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

const NO_RECORD = 'Without compare.json in both folders, changes of defaults, side files or code go unseen.';
const FIRST_RELEASE =
  "sim 0.1 kept no record of defaults or side files, so changes of those go unseen, and its bots were not today's.";

type SettingValues = Readonly<Record<string, unknown>>;

const collectValues = ({ options, defaults, set }: SavedVariant): SettingValues => ({
  ...options,
  ...defaults,
  ...set,
});

/** The keys that may differ from their defaults. sim 0.1 did not record which options do, so all are listed. */
const listChosenKeys = ({ changes, options, set }: SavedVariant): string[] =>
  changes?.map(({ key }) => key) ?? Object.keys({ ...options, ...set });

function listSettingChanges(before: SavedVariant, after: SavedVariant): SettingChange[] {
  const [earlier, later] = [collectValues(before), collectValues(after)];
  const knowsAll = before.defaults !== undefined && after.defaults !== undefined;
  const keys = knowsAll
    ? Object.keys({ ...earlier, ...later })
    : distinct([before, after].flatMap(listChosenKeys));
  const readValue = ({ defaults }: SavedVariant, values: SettingValues, key: string): unknown =>
    Object.hasOwn(values, key) ? values[key] : defaults && null;
  return keys
    .map((key) => ({ key, before: readValue(before, earlier, key), after: readValue(after, later, key) }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
}

/** Describes how the runs may differ besides their rules and options, in a sentence for each difference. */
function describeOtherChanges(before: SavedRun, after: SavedRun): string[] {
  const [earlier, later] = [before.record, after.record];
  if (!earlier || !later) {
    return distinct(
      [before, after]
        .filter(({ record }) => !record)
        .map(({ variants }) => (variants[0]!.changes ? NO_RECORD : FIRST_RELEASE)),
    );
  }
  const files = Object.keys(earlier.files).filter(
    (name) => Object.hasOwn(later.files, name) && later.files[name] !== earlier.files[name],
  );
  // Another version of sim may give the same code another digest.
  const isSameVersion = earlier.version === later.version;
  return [
    ...files.map((name) => `The content of ${name} differs.`),
    ...(earlier.code === later.code
      ? []
      : [`Your own game, its sheets or your bots ${isSameVersion ? 'differ' : 'may differ'}.`]),
    ...(isSameVersion
      ? []
      : [`They were played by sim ${earlier.version} and ${later.version}, whose bots may differ.`]),
  ];
}
