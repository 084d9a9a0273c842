import type { RuleValues } from './rule-table.ts';

/** A share lies between 0 and 1 and is shown as a percentage. */
export type Unit = 'share' | 'mean';

/** Names one figure of an experiment, as a cell of a table in the report. */
export interface MeasureName {
  /** `RATES`, or another short name in snake case, such as `end_reasons`. */
  readonly table: string;
  readonly row: string;
  readonly column: string;
  readonly unit: Unit;
  /** Marks a column that ranks the rows of its table. The mark is only copied into the results. */
  readonly strength?: true;
}

/**
 * What one game adds to a figure. Both numbers are whole, so the order of adding games cannot change a sum. A game that
 * does not count towards the figure gives two zeros.
 */
export type Count = readonly [amount: number, base: number];

const FRACTION_PARTS = 1000;

/** Counts any number, to three decimals. With `trials`, the value is a sum over so many seats or games. */
export const countFraction = (value: number, trials = 1): Count => [
  Math.round(value * FRACTION_PARTS),
  trials * FRACTION_PARTS,
];

/** A figure that is a sum of amounts over a sum of bases, such as wins over seats or steps over games. */
export interface Measure<Played = unknown> extends MeasureName {
  /** Marks a mean of a user's function. It is reported as a share if every count was of true or false. */
  readonly mayBeShare?: true;
  /** What one finished game adds to the two sums. */
  count(played: Played): readonly [...Count, isTrueOrFalse?: boolean];
}

type Counter<Played> = Measure<Played>['count'];

const defineMeasure =
  (unit: Unit) =>
  <Played>(table: string, row: string, column: string, count: Counter<Played>): Measure<Played> => ({
    table,
    row,
    column,
    unit,
    count,
  });

export const share = defineMeasure('share');
export const mean = defineMeasure('mean');

/** The table of the main rates, such as each seat's wins, or its score in a game that is played for that. */
export const RATES = 'rates';

/** The table of the ways in which a game can end. */
export const END_REASONS = 'end_reasons';

/** The table of a game's length. Each row is a way to measure it, and counts one whole number in every game. */
export const GAME_LENGTH = 'game_length';

/** The table of mean scores, where those are not the rates. It has a row for each rival. */
export const SCORES = 'scores';

/** The table of the shares of games won and drawn, where those are not the rates. */
export const WINS = 'wins';

/**
 * The table of each rival's score against each other, where a draw counts as half a win. In a game that is played for
 * the score, a cell is how far the row's score is above the column's.
 */
export const MATCHUPS = 'matchups';

/** The table of each side's wins as a multiple of its fair share, or of its score minus the mean of all seats. */
export const FAIR_SHARE = 'fair_share';

/** The table of a game module's own measures. */
export const MEASURES = 'measures';

/** The figure of the games that several sides won, though not all. */
export const SHARED_WINS = { table: 'shared_wins', row: 'games', column: 'share', unit: 'share' } as const;

/** Starts the subject of a note that says why the seed does not reproduce a player's games. The name follows. */
export const UNREPRODUCIBLE = 'unreproducible:';

export const rate = <Played>(name: string, count: Counter<Played>, unit: Unit = 'share'): Measure<Played> =>
  defineMeasure(unit)(RATES, name, 'rate', count);

/** A measure for each cell of the table `MATCHUPS`. `count` gets the indexes of the row's rival and the column's. */
export const measureMatchups = <Played>(
  rivals: readonly string[],
  unit: Unit,
  count: (played: Played, rival: number, opponent: number) => Count,
): Measure<Played>[] =>
  rivals.flatMap((row, rival) =>
    rivals.flatMap((column, opponent) =>
      rival === opponent
        ? []
        : defineMeasure(unit)<Played>(MATCHUPS, row, column, (played) => count(played, rival, opponent)),
    ),
  );

export const listMatchupCells = ({ measures }: Pick<Sampler, 'measures'>): MeasureName[] =>
  measures.filter(({ table }) => table === MATCHUPS);

/** The unit of a sampler's rates, which all have the same. */
export const findRateUnit = ({ measures }: Pick<Sampler, 'measures'>): Unit =>
  measures.find(({ table }) => table === RATES)!.unit;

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

export type Correlations = Readonly<Record<string, { readonly column: string; readonly caption: string }>>;

export interface SeatedBot {
  readonly name: string;
  readonly others: readonly string[];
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
  /** What a rate counts, to complete "the share of ..." or, for rates that are means, "the mean ...": `games won`. */
  readonly rateMeaning: string;
  /** The names of the rates that are equal in a balanced game. */
  readonly rivals: readonly string[];
  /** How many sides meet in one game, if that is fixed. A side's fair share of the wins depends on it. */
  readonly seats?: number;
  /** What to call a rate in a sentence, where its name says too little. */
  readonly labels?: ReadonlyMap<string, string>;
  /** By table: what its figures mean. */
  readonly captions?: Readonly<Record<string, string>>;
  /** By table: a column that is only a correlation, and its caption. The terminal leaves such a column out. */
  readonly correlations?: Correlations;
  /** By table: what to call one of its figures in a sentence. */
  readonly phrases?: Readonly<Record<string, (row: string, column: string) => string>>;
  /** Present if one bot has every seat: its name, and some others to try. */
  readonly bot?: SeatedBot;
  /** By table that is drawn as a heat map: what its rows and its columns stand for. */
  readonly axes?: Readonly<Record<string, Axes>>;
  /** The rows of the table `END_REASONS` at which a game is cut short by a limit on its length. */
  readonly caps?: readonly string[];
  /** A sentence on the rule to change if many games reach a cap. */
  readonly capAdvice?: string;
  /** The figures that add up to the share of games that nobody wins. */
  readonly draws?: readonly MeasureName[];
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
