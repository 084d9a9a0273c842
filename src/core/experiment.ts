import type * as z from 'zod';
import type { Host } from './game.ts';
import type { Place } from './input-error.ts';
import type { RuleValues } from './rule-table.ts';

/**
 * One figure of an experiment: a sum of amounts over a sum of bases, such as survivors over heroes or steps over
 * games. It is one cell of a table in the report.
 */
export interface Measure {
  /** `RATES`, or another short name in snake case, such as `end_reasons`. */
  readonly table: string;
  readonly row: string;
  readonly column: string;
  /** A share lies between 0 and 1 and is shown as a percentage. */
  readonly unit: 'share' | 'mean';
  /** Marks the one column of a game's tables that tells how strong a row is. The finding names the strongest. */
  readonly strength?: true;
}

/** The table of the headline rates. Its rows name them. */
export const RATES = 'rates';

export const rate = (name: string): Measure => ({ table: RATES, row: name, column: 'rate', unit: 'share' });

/** Collects one game's figures. Both numbers are whole, so the order of adding games cannot change a sum. */
export interface Tally {
  /** `measure` is an index into the experiment's measures. A game may add to one any number of times, or never. */
  add(measure: number, amount: number, base: number): void;
}

/** A game as an input for `sim run`. */
export interface ExportedGame {
  /** Without the dot. */
  readonly extension: string;
  readonly text: string;
  /** For an input that cannot carry its rules: every key of the table that it must be played with. */
  readonly rules?: RuleValues;
}

/** The games of an experiment that leaves nothing to chance. Each is played once, and its figures are exact. */
export interface Census {
  readonly games: number;
  /** How a game ends, as named cells that are the same for every game. */
  outcomeOf(number: number): Readonly<Record<string, string | number | null>>;
}

/** One variant of an experiment, ready to play. */
export interface Experiment {
  readonly measures: readonly Measure[];
  /** What a rate counts, to complete "the share of ...": `heroes alive at the end`. */
  readonly rateMeaning: string;
  /** The names of the rates that are equal in a balanced game. */
  readonly rivals: readonly string[];
  /** How many games to play when the user names no number: about what takes a few seconds. */
  readonly usualGames?: number;
  readonly census?: Census;
  /** Plays game `number`, from 1. Its chance depends on the seed and the number alone. */
  play(seed: number, number: number, tally: Tally): void;
  export(seed: number, number: number): ExportedGame;
}

export interface Variant {
  /** Every key of the game's rule table. */
  readonly rules: RuleValues;
  /** Options that passed the design's schema. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Where the user set an option, or one entry of a list, for errors. */
  placeOf(option: string, entry?: number): Place | undefined;
}

export interface ExperimentDesign {
  /** The game's own fields of an experiment file and of its variants. Each is optional or has a default. */
  readonly options: z.ZodObject;
  /** Reads side files and refuses what cannot be played. It runs once a variant and worker, never once a game. */
  prepare(variant: Variant, host: Host): Experiment;
}
