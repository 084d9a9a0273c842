import type { Place } from './input-error.ts';
import type { RuleValues } from './rule-table.ts';
import type { TextFile } from './text-file.ts';

/** An input as one file, or as separate files by the names of their parts. */
export type GameInput = TextFile | { readonly parts: Readonly<Partial<Record<string, TextFile>>> };

/** Values of the options that a game declares, by name. They were checked against its declaration. */
export type Options = Readonly<Record<string, unknown>>;

/** The rules and options under which games are played. */
export interface Config<Rules = RuleValues, GameOptions = Options> {
  /** Every key of the game's rule table. */
  readonly rules: Rules;
  readonly options: GameOptions;
  /** Where the user set an option, or one entry of a list, for errors. */
  readonly placeOf: (option: string, entry?: number) => Place | undefined;
}

/** What a game needs of the outside world, since it does no I/O of its own. */
export interface Host {
  /** Reads a side file, by a path relative to the scenario or experiment that names it. */
  read(path: string): TextFile;
  warn(message: string, place?: Place): void;
}

/** Whether a file is a turn game's scenario, going by its name. */
export const isScenarioPath = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/** Whether a game is given as the path of its module, and not by name. */
export const isModulePath = (game: string): boolean => /[\\/]|\.[cm]?[jt]s$/.test(game);
