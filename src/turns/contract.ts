import type * as z from 'zod';
import type { Config, Host, Options } from '../core/game-input.ts';
import type { SideFile } from '../core/game.ts';
import type { Random } from '../core/random.ts';
import type { RuleTable, RuleValues } from '../core/rule-table.ts';
import type { Correlations, Measure } from '../core/sampler.ts';
import type { Sheet } from '../reports/table.ts';

/**
 * Receives a game's story, a line at a time. Call it as `narrate?.(...)`, so that a game without one builds no text.
 */
export type Narrator = (line: string) => void;

/** Why a written move cannot be played. The match runner adds its place and some legal moves. */
export class IllegalMove extends Error {
  override readonly name = 'IllegalMove';
}

export type SeatResult = 'win' | 'draw' | 'loss';

/** A result's worth in halves of a win. */
export const HALF_WINS: Readonly<Record<SeatResult, number>> = { win: 2, draw: 1, loss: 0 };

/** With `score`, each seat plays for the highest score of its own that it can expect. */
export type Objective = 'win' | 'score';

export interface Outcome {
  /** One of the game's `ends`. */
  readonly end: string;
  /** One for each seat. */
  readonly results: readonly SeatResult[];
  /** One for each seat, if the game has points. */
  readonly scores?: readonly number[];
}

/** Chooses for the seat whose turn it is, by what that seat may see. */
export type Policy<State = unknown, Move = unknown> = {
  // Declared as a method, like the members of `TurnGame`, so that any game's policy is a `Policy`.
  choose(state: State, random: Random): Move;
}['choose'];

/** The cards or items of a game. The strength of one is what a seat loses by going without it. */
export interface Components<Setup = unknown, State = unknown, Move = unknown> {
  /** What one component is called: `card`. */
  readonly kind: string;
  /** A sentence for the report, which says what it means to go without a component. */
  readonly without: string;
  /** Lists the components' names, spelt as in the rule keys. */
  listNames(setup: Setup): readonly string[];
  /** Lists the components that a move buys or plays. Called before the move is applied. */
  listUsed(state: State, move: Move): readonly string[];
  /** Stops a seat from using a component, in guesses too. Called on its turn, just before it would first use it. */
  withhold(state: State, seat: number, name: string): void;
}

/**
 * Limits how far and how long `search` looks for one decision. It suits a game whose `evaluate` tells moves apart in a
 * few guesses.
 */
export interface Lookahead<State = unknown> {
  /**
   * Whether a line has gone far enough for `evaluate`. It goes by the game's own time, such as rounds, so that all
   * lines are judged at the same point. If the state of the decision is far enough, the greedy move is played.
   */
  isFarEnough(guess: State): boolean;
  /** How many guesses a move may take to get ahead of the greedy move, for each 100 iterations of the budget. */
  readonly patience: number;
}

/** What a seat may play as, such as a clan or a deck. */
export interface Factions<Setup = unknown> {
  /** Empty if this setup has none. */
  listNames(setup: Setup): readonly string[];
  /** The setup of one game, in which each seat has the faction named. A policy serves all such setups. */
  assign(setup: Setup, names: readonly string[]): Setup;
}

/** One row of a sheet. Its other columns are numbers unless the game gives its own type, as its rules are. */
export type Row = { readonly name: string } & Readonly<Record<string, number>>;

/** The rows of each sheet of a user's game, by the sheet's key in `content`. */
export type Content = Readonly<Record<string, readonly Row[]>>;

/** The rules, options and seats of a turn game. `placeOf('seats')` tells where the seats were set. */
export interface TurnConfig<Rules = RuleValues, GameOptions = Options> extends Config<Rules, GameOptions> {
  /** One name a seat. */
  readonly seats: readonly string[];
}

/**
 * What a turn game provides, in the order of the entries of its folder. A `Setup` is what many games share, and a
 * `State` is one game. Seats count from 0 here, and from 1 in all that users read.
 *
 * Without its type arguments it is any game, for code that only hands back what the game itself made.
 */
export interface TurnGame<
  Rules extends RuleValues = RuleValues,
  Schema extends z.ZodObject = z.ZodObject,
  Setup = unknown,
  State = unknown,
  Move = unknown,
> {
  readonly name: string;
  readonly title: string;
  /** True if a user wrote it, and false for what is built in. */
  readonly isOwn?: boolean;

  // rules
  readonly rules: RuleTable<Rules>;
  /**
   * The game's own fields of a scenario or an experiment. Each is optional or has a default, and is described.
   * Reports and exports repeat the parsed values, so those must be valid as input too.
   */
  readonly options: Schema;
  /** How many may play. */
  seats(rules: Rules): { readonly min: number; readonly max: number };

  // content
  readonly sideFiles: readonly SideFile[];
  /** The rows that a user's bot is given beside the rules, in a game that has sheets. */
  content?(setup: Setup): Content;

  // engine
  /** Every reason for which a game can end, in snake case. */
  readonly ends: readonly string[];
  /** The `ends` at which a limit on the game's length cuts it short. */
  readonly caps?: readonly string[];
  /** A sentence for a report in which many games reach a cap. It names the rule to change. */
  adviseOnCaps?(rules: Rules): string | undefined;
  /** True if experiments report the outcome's `scores`. A game whose `measures` have its points leaves this out. */
  readonly hasScores?: boolean;
  /** What the seats play for, and so what is ranked and searched for. Default: the win. */
  readonly objective?: Objective;
  /** Reads side files, and throws an input error for what cannot be played. */
  setUp(config: TurnConfig<Rules, z.output<Schema>>, host: Host): Setup;
  /** The number of sides, in a game with partners. The first seats are each on a different side. */
  sides?(setup: Setup): number;
  readonly factions?: Factions<Setup>;
  start(setup: Setup, random: Random, narrate?: Narrator): State;
  /** Whose turn it is; undefined once the game is over. */
  turn(state: State): number | undefined;
  /** The legal moves, in the game's move order. Never empty while the game goes on. */
  legalMoves(state: State): readonly Move[];
  /** Takes only a move that is legal now: from `legalMoves` or `parse`, of this state or of a guess at it. */
  apply(state: State, move: Move): void;
  /** Undefined until the game is over. */
  outcome(state: State): Outcome | undefined;
  /** Copies the state without its narrator, and redraws from `random` all that the seat cannot see, future dice too. */
  guess(state: State, seat: number, random: Random): State;
  /** The ids of all cards, wherever they lie, for the test that no move makes or loses one. Empty if there are none. */
  cards(state: State): readonly string[];

  // notation
  /** Throws `IllegalMove`, and changes nothing, unless the text names a legal move. */
  parse(state: State, text: string): Move;
  /** Writes a move as text. Called before the move is applied. */
  print(state: State, move: Move): string;

  // bot
  /** The game's own heuristic. It serves every seat and game of a setup, so it remembers nothing. */
  greedy?(setup: Setup): Policy<State, Move>;
  /** A simpler heuristic, which reads few of the numbers of a card or an item. */
  naive?(setup: Setup): Policy<State, Move>;
  /**
   * A rough worth of an unfinished game to a seat, for a search that cannot see its end: from 0 (lost) to 1 (won), or
   * the score to expect if that is the objective.
   */
  evaluate?(state: State, seat: number): number;
  /** Needs `evaluate`. Without a lookahead, `search` looks a fixed number of moves ahead and spends its whole budget. */
  lookahead?(state: State): Lookahead<State> | undefined;

  // report
  /** All that a seat may see, as plain data. */
  view(state: State, seat: number): object;
  /** The whole state, hidden parts too, as plain data: the JSON report's `details`. */
  details(state: State): object;
  /** The game's CSV report. */
  sheet(state: State): Sheet;
  /** The closing lines of the text report, whether or not the game is over. */
  summary(state: State): string;

  // measures
  /** The game's own figures in an experiment, beside the rates, lengths and end reasons that every game gets. */
  measures(setup: Setup): readonly Measure<State>[];
  /** For each table of `measures`: what its columns mean. */
  readonly captions?: Readonly<Record<string, string>>;
  readonly correlations?: Correlations;
  /** What a designer would call a seat, such as its party or its deck, where its number does not say it all. */
  describeSeat?(setup: Setup, seat: number): string | undefined;
  readonly components?: Components<Setup, State, Move>;
  /** The default number of games of an experiment without `search`, if the common default is too few for `measures`. */
  readonly usualGames?: number;
}
