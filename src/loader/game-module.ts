import type { RuleValues } from '../core/rule-table.ts';
import type { BotFunction } from '../turns/turn.ts';

/** One key of a game's rule table. A bare number is a rule with that value and a wide range. */
export type ModuleRule =
  | number
  | {
      readonly value: number;
      readonly min?: number;
      readonly max?: number;
      /** Default: whether the value and its bounds are whole. */
      readonly whole?: boolean;
      readonly description?: string;
    }
  | { readonly value: string; readonly choices: readonly string[]; readonly description?: string };

/** The last argument of a game's functions. */
export interface GameContext<Rules = RuleValues> {
  readonly rules: Rules;
  /** How many play. */
  readonly seats: number;
}

/** That of the functions which may leave something to chance. */
export interface ChanceContext<Rules = RuleValues> extends GameContext<Rules> {
  /** Draws from 0 up to 1. All chance must come from here. */
  readonly random: () => number;
}

/** A game with a rule of `choices` gives a type of its own. */
type NumberRules = Readonly<Record<string, number>>;

/** A turn game of your own. Seats count from 1, moves are strings, and a state is plain data. */
export interface GameModule<State = unknown, Rules = NumberRules, View = State> {
  /** What scenarios call it. */
  readonly name: string;
  /** What reports call it. */
  readonly title?: string;
  readonly seats: number | { readonly min: number; readonly max: number };
  readonly rules?: Readonly<Record<keyof Rules & string, ModuleRule>>;

  start(context: ChanceContext<Rules>): State;
  /** Undefined or null once the game is over. */
  turn(state: State, context: GameContext<Rules>): number | undefined | null;
  /** Never empty while the game goes on. */
  moves(state: State, context: GameContext<Rules>): readonly string[];
  /** Changes the state. */
  apply(state: State, move: string, context: ChanceContext<Rules>): void;
  /** Empty for a draw, or for the loss of a lone seat. */
  winners(state: State, context: GameContext<Rules>): readonly number[];

  /** One a seat, at the end. */
  scores?(state: State, context: GameContext<Rules>): readonly number[];
  /** All that a seat may see. Default: the whole state. */
  view?(state: State, seat: number, context: GameContext<Rules>): View;
  /** Changes a copy of the state, by drawing afresh all that the seat cannot see. `search` needs it beside a `view`. */
  guess?(state: State, seat: number, context: ChanceContext<Rules>): void;
  /** An unfinished game's worth to a seat, from 0 (lost) to 1 (won). Without it, `search` plays to the end. */
  evaluate?(state: State, seat: number, context: GameContext<Rules>): number;
  /** One that is called `greedy` is the default of experiments, and guides `search`. */
  readonly bots?: Readonly<Record<string, BotFunction<View, Rules>>>;
  /** Figures of a finished game, whose means an experiment reports. True counts as 1, and undefined not at all. */
  readonly measures?: Readonly<
    Record<string, (state: State, context: GameContext<Rules>) => number | boolean | undefined>
  >;
  /** The cards or items that `--strength` measures. Each tells whether a legal move, not yet applied, uses it. */
  readonly components?: Readonly<
    Record<string, (state: State, move: string, context: GameContext<Rules>) => boolean>
  >;
  /** Tells a move that has just been applied. */
  story?(
    state: State,
    played: { seat: number; name: string; move: string },
    context: GameContext<Rules>,
  ): string;
  /** The closing lines of the text report. Default: the state. */
  summary?(state: State, context: GameContext<Rules>): string;
}

/** A module as `sim` calls it, knowing nothing of its state or its rules. */
export type LoadedModule = GameModule<unknown, RuleValues>;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A module both takes and gives these, so `unknown` fits none.
export type AnyGameModule = GameModule<any, any, any>;
