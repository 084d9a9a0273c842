import { basename } from 'node:path';
import { RATES } from '../core/experiment.ts';
import type { RuleValues } from '../core/rule-table.ts';
import type { Estimates, Figure, Spread } from './statistics/estimates.ts';
import type { Estimate } from './statistics/intervals.ts';
import { renameFiles, type Axis, type Nudge, type Study, type VariantSpec } from './study.ts';

export interface VariantResult extends VariantSpec {
  readonly games: number;
  readonly rates: Readonly<Record<string, Estimate>>;
  /** Each rate minus the baseline's in the same games. */
  readonly differences: Readonly<Record<string, Estimate>>;
  readonly spread: Spread | null;
  /** The cells of the game's own tables. */
  readonly figures: readonly Figure[];
  /** How each game of an exact experiment ends. */
  readonly outcomes?: readonly Readonly<Record<string, string | number | null>>[];
}

/** A nudge, with the rate that it moves furthest and by how much. */
export interface Sensitivity extends Nudge, Estimate {
  readonly rate: string | null;
}

export interface PrecisionResult {
  readonly asked: number;
  readonly reached: number;
  /** False when the cap on games came first. */
  readonly met: boolean;
}

export interface TuningResult {
  /** The games that the search played, which the figures leave out. */
  readonly searchGames: number;
  /** Empty when the aim was even rates. */
  readonly aims: Readonly<Record<string, number>>;
  readonly rules: readonly {
    readonly key: string;
    readonly from: number;
    readonly to: number;
    readonly low: number;
    readonly high: number;
  }[];
}

/** All that an experiment measured. */
export interface Measurements {
  readonly game: string;
  readonly seed: number;
  /** What a rate counts, to complete "the share of ...". */
  readonly rateMeaning: string;
  /** True when nothing was left to chance, so that no figure has an interval. */
  readonly exact: boolean;
  /** The baseline comes first. */
  readonly variants: readonly VariantResult[];
  readonly sweep?: readonly Axis[];
  /** The largest effect comes first. */
  readonly sensitivity?: readonly Sensitivity[];
  readonly precision?: PrecisionResult;
  readonly tuning?: TuningResult;
}

/** The content of `results.json`. */
export interface BalanceResults extends Measurements {
  /** The answer, in a sentence or two. */
  readonly finding: string;
}

export const sizeOfChange = ({ mean }: Estimate): number => Math.abs(mean ?? 0);

/** The rate that a variant moves furthest from the baseline's. */
export const largestDifference = ({ differences }: VariantResult): [string, Estimate] | undefined =>
  Object.entries(differences).sort(([, a], [, b]) => sizeOfChange(b) - sizeOfChange(a))[0];

/** The value of a swept rule or option in one variant. A swept list has one entry. */
export const sweptValue = ({ set, options }: VariantSpec, key: string): RuleValues[string] =>
  set[key] ?? ([options[key]].flat()[0] as RuleValues[string]);

function variantResult(study: Study, estimates: Estimates, at: number): VariantResult {
  const variant = study.variants[at]!;
  const { census } = estimates.ledger.experiments[at]!;
  const figures = estimates.figuresOf(at);
  const rates = figures.filter(({ table }) => table === RATES);
  return {
    ...variant,
    // The results name no path of the machine.
    options: renameFiles(variant.options, study.files, ({ name }) => basename(name)),
    games: census?.games ?? study.games,
    rates: Object.fromEntries(rates.map(({ row, mean, low, high }) => [row, { mean, low, high }])),
    differences: Object.fromEntries(
      rates.flatMap(({ row, difference }) => (difference ? [[row, difference]] : [])),
    ),
    spread: estimates.spreadOf(at),
    figures: figures.filter(({ table }) => table !== RATES),
    ...(census && {
      outcomes: Array.from({ length: census.games }, (_, game) => census.outcomeOf(game + 1)),
    }),
  };
}

function rank(nudges: readonly Nudge[], variants: readonly VariantResult[]): Sensitivity[] {
  return nudges
    .map((nudge) => {
      const [rate = null, change = { mean: null, low: null, high: null }] =
        largestDifference(variants.find(({ name }) => name === nudge.variant)!) ?? [];
      return { ...nudge, rate, ...change };
    })
    .sort((a, b) => sizeOfChange(b) - sizeOfChange(a));
}

export function measure(study: Study, estimates: Estimates): Measurements {
  const { rateMeaning, census } = estimates.ledger.experiments[0]!;
  const variants = study.variants.map((_, at) => variantResult(study, estimates, at));
  return {
    game: study.game,
    seed: study.seed,
    rateMeaning,
    exact: census !== undefined,
    variants,
    ...(study.sweep.length > 0 && { sweep: study.sweep }),
    ...(study.nudges.length > 0 && { sensitivity: rank(study.nudges, variants) }),
  };
}
