import type { Warn } from '../core/input-error.ts';
import type { FlagValues, OptionTable } from '../core/options.ts';
import type { TextFile } from '../core/text-file.ts';
import type { Bot } from '../turns/bots.ts';

export type OnProgress = (done: number, total: number) => void;

/** The person at the terminal, in a seat of a turn game. */
export interface HumanPlayer extends Bot {
  /** Whether they broke the game off, which is then saved. */
  readonly hasLeft: boolean;
  /** To be called when play has stopped. */
  finish(): void;
}

/** All that a command may ask of the process that runs it. `cli/` implements it. */
export interface Terminal {
  /** Reads a file, or standard input for `-`. */
  readonly readInput: (path: string) => TextFile;
  /** Writes to a file, or prints for `-` or no path. It refuses to replace one of `inputs`. */
  readonly writeOutput: (path: string | undefined, text: string, inputs: readonly string[]) => void;
  readonly print: (text: string) => void;
  /** Shows text to the user, and keeps it out of the printed result. */
  readonly printAside: (text: string) => void;
  readonly info: (message: string) => void;
  readonly warn: Warn;
  /** Shows how many of the `unit` are done, for as long as the work takes. */
  readonly withProgress: <Result>(
    unit: string,
    work: (onProgress: OnProgress) => Result | Promise<Result>,
  ) => Promise<Result>;
  /** `flags` are those that a saved scenario needs to go on. */
  readonly createHuman: (scenario: string, flags?: readonly string[]) => HumanPlayer;
  /** Records that a check or a goal failed. The command goes on. */
  readonly fail: () => void;
  /** Reports a fault of `sim` or of the machine. The command goes on. */
  readonly reportFault: (message: string) => void;
}

interface CommandHelp {
  readonly name: string;
  readonly summary: string;
  /** Command lines, by what they do. */
  readonly examples: Readonly<Record<string, string>>;
}

export interface Command<Table extends OptionTable = OptionTable> extends CommandHelp {
  readonly options: Table;
  /** No default is filled in yet, since a file may still give the value. */
  run(options: FlagValues<Table>, terminal: Terminal): void | Promise<void>;
}

/** A command such as `sim cases`, whose next word says what to do. */
export interface CommandGroup extends CommandHelp {
  readonly commands: readonly Command[];
}

/** Types a command's `run` by its table, and returns a command that fits in a list with the others. */
export const defineCommand = <const Table extends OptionTable>(command: Command<Table>): Command => command;
