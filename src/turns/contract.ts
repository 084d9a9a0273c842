import type * as z from 'zod';
import type { Measure, Tally } from '../core/experiment.ts';
import type { Host, SideFile } from '../core/game.ts';
import type { Place } from '../core/input-error.ts';
import type { Random } from '../core/random.ts';
import type { RuleTable, RuleValues } from '../core/rule-table.ts';
import type { Sheet } from '../reports/sheet.ts';

/** Hears the story of a game, a line at a time. Call it as `narrate?.(...)`, so that silence builds no text. */
export type Narrator = (line: string) => void;

/** Why a written move cannot be played. The match runner adds its place and some legal moves. */
export class IllegalMove extends Error {
  override readonly name = 'IllegalMove';
}

export type Result = 'win' | 'draw' | 'loss';

export interface Outcome {
  /** One of the table's `ends`. */
  readonly end: string;
  /** One a seat. */
  readonly results: readonly Result[];
  /** One a seat, where the game has points. */
  readonly scores?: readonly number[];
}

/** A game in progress. Seats count from 0 here, and from 1 in all that users read. */
export interface Position<Move> {
  /** Whose turn it is; undefined once the game is over. */
  readonly seat: number | undefined;
  /** In the game's move order, and never empty while the game goes on. */
  legalMoves(): readonly Move[];
  /** Takes only a move that is legal now: from `legalMoves` or `parse`, of this position or of a guess at it. */
  apply(move: Move): void;
  /** Throws `IllegalMove`, and changes nothing, unless the text names a legal move. */
  parse(text: string): Move;
  /** Called before the move is applied. */
  print(move: Move): string;
  /** All that a seat may see, as plain data. */
  view(seat: number): object;
  /** A silent copy, with all that the seat cannot see drawn afresh from `random`, future dice too. */
  guess(seat: number, random: Random): Position<Move>;
  /** A rough worth of an unfinished game to a seat, from 0 (lost) to 1 (won), for a search that cannot see its end. */
  prospect(seat: number): number;
  /** Undefined until the game is over. */
  outcome(): Outcome | undefined;
  /** The whole state, hidden parts too, as plain data: the JSON report's `details`. */
  details(): object;
  /** The ids of all cards, gathered from wherever they lie: no move makes or loses one. Empty if there are none. */
  cards(): readonly string[];
  /** The game's CSV report. */
  sheet(): Sheet;
  /** The closing lines of the text report, whether or not the game is over. */
  summary(): string;
}

/** Chooses for one seat of one game, and may remember. It must use only what that seat may see. */
export type Strategy<Move, State extends Position<Move> = Position<Move>> = (position: State) => Move;

/** A game with its rules, options and side files settled: all that is shared by many matches. */
export interface Table<Move, State extends Position<Move> = Position<Move>> {
  /** Every reason for which a game can end, in snake case. */
  readonly ends: readonly string[];
  /** Where seats play as partners: how many sides there are. The first seats are each on another one. */
  readonly sides?: number;
  start(random: Random, narrate?: Narrator): State;
  /** The game's own heuristic. It may be seated in mid-game: after a script, and on each guess of a search. */
  greedy(seat: number, random: Random): Strategy<Move, State>;
  /** The game's own figures in an experiment, beside the rates, lengths and end reasons that every game gets. */
  readonly measures: readonly Measure[];
  /** The size of an experiment that names none and has no `search`, if the common one is too small for `measures`. */
  readonly usualGames?: number;
  /** Adds a finished game to those figures, by their index in `measures`. */
  measure(position: State, tally: Tally): void;
}

export interface TableOrder<Rules, Options> {
  readonly rules: Rules;
  readonly options: Options;
  /** One name a seat. */
  readonly seats: readonly string[];
  /** Where the user set an option, one entry of a list, or the `seats`, for errors. */
  placeOf(option: string, entry?: number): Place | undefined;
}

/** What a turn game's folder provides. `describeTurnGame` makes the game's descriptor from it. */
export interface TurnGame<
  Rules extends RuleValues,
  Options extends z.ZodObject,
  Move,
  State extends Position<Move>,
> {
  readonly name: string;
  readonly title: string;
  readonly rules: RuleTable<Rules>;
  /**
   * The game's own fields of a scenario or an experiment. Each is optional or has a default, and is described.
   * Reports and exports repeat the parsed values, so those must be valid as input too.
   */
  readonly options: Options;
  readonly sideFiles: readonly SideFile[];
  /** How many may play. An experiment that names no bots seats the fewest. */
  seats(rules: Rules): { readonly min: number; readonly max: number };
  /** Reads side files, and throws an input error for what cannot be played. */
  setTable(order: TableOrder<Rules, z.output<Options>>, host: Host): Table<Move, State>;
}

/** Any game, for the code that hands moves and positions back to the game that made them without looking inside. */
export type AnyTurnGame = TurnGame<RuleValues, z.ZodObject, unknown, Position<unknown>>;
export type AnyPosition = Position<unknown>;
export type AnyStrategy = Strategy<unknown>;
export type AnyTable = Table<unknown>;
