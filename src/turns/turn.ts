import type { RuleValues } from '../core/rule-table.ts';

/** All that a bot is told when it must move. */
export interface Turn<View = Readonly<Record<string, unknown>>, Rules = RuleValues> {
  /** From 1. */
  readonly seat: number;
  /** What the seat may see, in the game's own fields. */
  readonly view: View;
  /** The legal moves, in the game's notation and move order. */
  readonly moves: readonly string[];
  /** Every key of the game's rule table. */
  readonly rules: Rules;
  /** Whether this is the first time in a game that the bot moves for this seat. */
  readonly newGame: boolean;
  /** Draws from 0 up to 1, from the seat's own seeded stream. */
  readonly random: () => number;
}

/** Returns the move to play, in the game's notation. */
export type BotFunction<View = Readonly<Record<string, unknown>>, Rules = RuleValues> = (
  turn: Turn<View, Rules>,
) => string;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A bot knows its game's view and rules, and its caller does not.
export type AnyBotFunction = BotFunction<any, any>;
