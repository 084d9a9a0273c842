import type { RuleValues } from '../../core/rule-table.ts';
import type { SeatedBot, Unit } from '../../core/sampler.ts';
import type { Axis, Nudge, Variant } from '../experiment/experiment.ts';
import type { Bin } from '../statistics/distribution.ts';
import type { Equilibrium } from '../statistics/equilibrium.ts';
import type { Figure, Spread } from '../statistics/estimates.ts';
import { overlap, type Estimate } from '../statistics/intervals.ts';
import type { Matchup } from '../statistics/matchups.ts';
import { MOST_DRAWN, type GoalResult } from './goals.ts';

export interface ChangedSetting {
  readonly key: string;
  readonly value: unknown;
  /** Null for an option that has no default. */
  readonly default: unknown;
}

export interface VariantResult extends Omit<Variant, 'strength'> {
  /** What was played, as a phrase: its setup, or its bots. */
  readonly description: string;
  /** Each rule and option that is not at its default. */
  readonly changes: readonly ChangedSetting[];
  readonly games: number;
  /** Present if a bot that may remember games has a seat. No other variant plays with this seed. */
  readonly seed?: number;
  /** What a rate counts, to complete "the share of ..." or "the mean ...". */
  readonly rateMeaning: string;
  /** The rates are means in a game that is played for the score. */
  readonly rateUnit: Unit;
  /** Present if one bot has every seat. */
  readonly bot?: SeatedBot;
  /** True when nothing was left to chance, so that no figure has an interval. */
  readonly exact: boolean;
  /** What to call a rate, where its name says too little. */
  readonly labels: Readonly<Record<string, string>>;
  /** The share of games that were cut short by a limit on their length. */
  readonly capped: number;
  /** A sentence on the rule to change, if any game was cut short. */
  readonly capAdvice?: string;
  /** The share of games that nobody won. */
  readonly drawn: number;
  readonly rates: Readonly<Record<string, Estimate>>;
  /** Each rate minus the baseline's, in the same games unless the variant has its own `seed`. */
  readonly differences: Readonly<Record<string, Estimate>>;
  readonly spread: Spread | null;
  /** How many sides meet in one game, if that is fixed. */
  readonly seats?: number;
  /** Each pair of rivals, the most lopsided first. Absent unless the rivals are factions or the like. */
  readonly matchups?: readonly Matchup[];
  /** Present with the matchups of a game of two sides, once every pair has met. */
  readonly equilibrium?: Equilibrium;
  /** The cells of the game's own tables. */
  readonly figures: readonly Figure[];
  /** The histogram of each row of the table `game_length`. */
  readonly lengths: Readonly<Record<string, readonly Bin[]>>;
  /** How each game of an exact experiment ends. */
  readonly outcomes?: readonly Readonly<Record<string, string | number | null>>[];
}

/** A nudge, with the rate that it moves furthest and by how much. */
export interface Sensitivity extends Nudge, Estimate {
  readonly rate: string | null;
}

/** What a card, an item or an angel causes. */
export interface ComponentStrength {
  readonly name: string;
  /** A side's rate minus its rate without the component. */
  readonly effect: Estimate;
  /** The share of games in which that side used the component. */
  readonly used: number;
}

export interface PrecisionResult {
  readonly asked: number;
  readonly reached: number;
  /** False when the cap on games came first. */
  readonly met: boolean;
}

export interface FlipSide {
  /** The rule's value. */
  readonly value: number;
  /** The figure or, if there is a `leader`, how far that rival is ahead. */
  readonly estimate: Estimate;
  readonly leader?: string;
}

/** Two neighbouring values of a rule that miss a goal or an aim on opposite sides, in the search's own games. */
export interface Flip {
  readonly key: string;
  readonly variant: string;
  /** The figure in words. Absent if it is the lead that flips. */
  readonly label?: string;
  readonly unit: Unit;
  /** The lower value comes first. */
  readonly sides: readonly FlipSide[];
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
  /** The indexes of some goals that the search found no values to meet together. */
  readonly conflict: readonly number[];
  /** The search's best change, if fresh games could not tell it from none. The rules then keep today's values. */
  readonly rejected?: RuleValues;
  readonly flip?: Flip;
}

/** All that an experiment measured. */
export interface Measurements {
  readonly game: string;
  readonly seed: number;
  /** What the baseline's rates count. */
  readonly rateMeaning: string;
  /** True when every variant is exact. */
  readonly exact: boolean;
  /** The baseline comes first. */
  readonly variants: readonly VariantResult[];
  readonly sweep?: readonly Axis[];
  /** The largest effect comes first. */
  readonly sensitivity?: readonly Sensitivity[];
  readonly goals?: readonly GoalResult[];
  /** The strongest comes first. */
  readonly strengths?: readonly ComponentStrength[];
  readonly precision?: PrecisionResult;
  readonly tuning?: TuningResult;
  /** Present if the seed does not reproduce these results. It holds the evidence for each bot at fault. */
  readonly unreproducible?: readonly string[];
}

/** The content of `results.json`. */
export interface Results extends Measurements {
  /** The headline: the answer, in a sentence or two. */
  readonly finding: string;
}

export const measureChange = ({ mean }: Estimate): number => Math.abs(mean ?? 0);

/** Users name the rates, so a name such as `constructor` must not find what every object inherits. */
export const readRate = (rates: VariantResult['rates'], name: string): Estimate | undefined =>
  Object.hasOwn(rates, name) ? rates[name] : undefined;

/** The rate that a variant moves furthest from the baseline's. */
export const findLargestDifference = ({ differences }: VariantResult): [string, Estimate] | undefined =>
  Object.entries(differences).sort(([, a], [, b]) => measureChange(b) - measureChange(a))[0];

export const isMostlyDrawn = ({ drawn }: VariantResult): boolean => drawn > MOST_DRAWN;

export const differInSeats = (variants: readonly VariantResult[]): boolean =>
  variants.some(({ seats }) => seats !== variants[0]!.seats);

export const listTunedChanges = ({ rules }: TuningResult): TuningResult['rules'] =>
  rules.filter(({ from, to }) => from !== to);

export const hasTunedChanges = ({ tuning }: Measurements): boolean =>
  tuning !== undefined && listTunedChanges(tuning).length > 0;

/**
 * The variant with the smallest spread, followed by those whose intervals overlap its own. A variant without a spread,
 * or whose games are mostly drawn, is never among them. Spreads shrink as seats are added, so variants that differ in
 * their seats have no such order.
 */
export function findMostEven(variants: readonly VariantResult[]): VariantResult[] {
  if (differInSeats(variants)) return [];
  const ranked = variants
    .filter((variant) => variant.spread && !isMostlyDrawn(variant))
    .sort((a, b) => a.spread!.mean! - b.spread!.mean!);
  return ranked.filter(({ spread }) => overlap(spread!, ranked[0]!.spread!));
}

/** The value of a swept rule or option in one variant. A swept list has one entry. */
export const readSweptValue = ({ set, options }: Variant, key: string): RuleValues[string] =>
  set[key] ?? ([options[key]].flat()[0] as RuleValues[string]);
