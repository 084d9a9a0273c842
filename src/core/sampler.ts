import type { RuleValues } from './rule-table.ts';

/** Names one figure of an experiment, as a cell of a table in the report. */
export interface MeasureName {
  /** `RATES`, or another short name in snake case, such as `end_reasons`. */
  readonly table: string;
  readonly row: string;
  readonly column: string;
  /** A share lies between 0 and 1 and is shown as a percentage. */
  readonly unit: 'share' | 'mean';
  /** Marks a column that ranks the rows of its table. The mark is only copied into the results. */
  readonly strength?: true;
}

/**
 * What one game adds to a figure. Both numbers are whole, so the order of adding games cannot change a sum. A game that
 * does not count towards the figure gives two zeros.
 */
export type Count = readonly [amount: number, base: number];

/** A figure that is a sum of amounts over a sum of bases, such as wins over seats or steps over games. */
export interface Measure<Played = unknown> extends MeasureName {
  /** What one finished game adds to the two sums. */
  count(played: Played): Count;
}

type Counter<Played> = (played: Played) => Count;

const defineMeasure =
  (unit: MeasureName['unit']) =>
  <Played>(table: string, row: string, column: string, count: Counter<Played>): Measure<Played> => ({
    table,
    row,
    column,
    unit,
    count,
  });

export const share = defineMeasure('share');
export const mean = defineMeasure('mean');

/** The table of the main rates, such as each seat's wins. Each row is one rate. */
export const RATES = 'rates';

/** The table of the ways in which a game can end. */
export const END_REASONS = 'end_reasons';

/** Starts the subject of a note that says why the seed does not reproduce a player's games. The name follows. */
export const UNREPRODUCIBLE = 'unreproducible:';

export const rate = <Played>(name: string, count: Counter<Played>): Measure<Played> =>
  share(RATES, name, 'rate', count);

/** A game as an input for `sim run`. */
export interface ExportedGame {
  /** The file's extension, without the dot. */
  readonly extension: string;
  readonly text: string;
  /** The whole rule table to play the input with, where the input's format cannot hold rules. */
  readonly rules?: RuleValues;
}

export interface Axes {
  readonly row: string;
  readonly column: string;
}

/** How one side did in a game, and how it did in the same game without each component that it used. */
export interface Ablated {
  /** What the game adds to that side's rate. */
  readonly count: Count;
  /** By component: the amount without it, over the same base. A component that is left out changes nothing. */
  readonly without: ReadonlyMap<string, number>;
  /** The components that the side used. Default: the keys of `without`. */
  readonly used?: ReadonlySet<string>;
}

/** Takes a game's cards, items or angels away from one side, one at a time. The sides take turns, game by game. */
export interface Ablation {
  /** What a component is called, in the singular: `card`. */
  readonly kind: string;
  /** A sentence for the report, which says what it means to go without a component. */
  readonly without: string;
  /** The components' names, as the rule keys spell them. */
  readonly components: readonly string[];
  play(seed: number, number: number): Ablated;
}

/** Plays the numbered games of one variant of an experiment. */
export interface Sampler<Played = unknown> {
  /** What is played, as a phrase that names the setup or the bots. */
  readonly description?: string;
  /** By field of an experiment: why it cannot be given for this variant. */
  readonly refusals?: ReadonlyMap<string, string>;
  readonly measures: readonly Measure<Played>[];
  /** What a rate counts, to complete "the share of ...": `games won`. */
  readonly rateMeaning: string;
  /** The names of the rates that are equal in a balanced game. */
  readonly rivals: readonly string[];
  /** What to call a rate in a sentence, where its name says too little. */
  readonly labels?: ReadonlyMap<string, string>;
  /** By table: what its figures mean. */
  readonly captions?: Readonly<Record<string, string>>;
  /** By table that is drawn as a heat map: what its rows and its columns stand for. */
  readonly axes?: Readonly<Record<string, Axes>>;
  /** The rows of the table `END_REASONS` at which a game is cut short by a limit on its length. */
  readonly caps?: readonly string[];
  /** The rows of `END_REASONS` at which nobody wins, in a game that has no rate called `draw`. */
  readonly draws?: readonly string[];
  readonly ablation?: Ablation;
  /** True if a player may remember a game, so that another variant must not deal it the same game again. */
  readonly needsOwnSeed?: boolean;
  /** How many games to play when the user names no number: about what takes a few seconds. */
  readonly usualGames?: number;
  /** Present if nothing is random. Each of these games is then played once, and the figures are exact. */
  readonly exhaustive?: {
    readonly games: number;
    /** How a game ends, as named cells that are the same for every game. */
    describeOutcome(number: number): Readonly<Record<string, string | number | null>>;
  };
  /**
   * Plays game `number`, counted from 1. Its random draws depend only on the seed and the number. The next call may
   * overwrite the object that this one returns.
   */
  play(seed: number, number: number): Played;
  export(seed: number, number: number): ExportedGame;
  /** Notes on a game, by subject. For each subject, only the note of the earliest game is kept. */
  listNotes?(played: Played): Iterable<readonly [subject: string, text: string]>;
}
