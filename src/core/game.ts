import type * as z from 'zod';
import type { Assignment } from './assignment.ts';
import type { Config, GameInput, Host, Options } from './game-input.ts';
import type { NumberRange } from './numbers.ts';
import type { RuleTable, Setting } from './rule-table.ts';
import type { Sampler } from './sampler.ts';
import type { TextFile } from './text-file.ts';

export const FORMATS = ['text', 'json', 'csv', 'html'] as const;
export type Format = (typeof FORMATS)[number];

/** An option of a game's own, which the commands offer as a flag. */
export interface GameOption {
  readonly description: string;
  /** The numbers that it takes. Without any, it is a switch. */
  readonly range?: NumberRange;
}

export interface RunRequest {
  readonly format: Format;
  /** Rule changes that win over the input's own. */
  readonly settings: readonly Setting[];
  /** Those of the game's `inputOptions` and `runOptions` that were given. */
  readonly options: Options;
}

/** One of the separate files that together make an input. */
export interface InputPart {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
}

/** A file of a game's content, such as a map or a deck, that an option of the same name replaces. */
export interface SideFile {
  readonly option: string;
  /** Any other options that name files of this kind. */
  readonly otherOptions?: readonly string[];
  readonly description: string;
  /** The content that ships with the game, under the name it is written out as. */
  readonly standard: TextFile;
  /** A word of a file's name that the game reads, and that the name of a copy must therefore keep. */
  meaningOfName?(file: TextFile): string | undefined;
  /** Checks a file without playing, and tells what it holds. */
  inspect(file: TextFile, host: Host, settings: readonly Setting[]): string;
}

/** What goes with a game that a user wrote, or that has bots of theirs. Only the entry points read its data. */
export interface UserCode {
  /** Plain data from which a worker loads the same. There is none if a library call handed over functions. */
  readonly sources: unknown;
  /** The flags that load it for `sim run`. */
  readonly flags: readonly string[];
  /** Plain data for a shard, which holds no path and differs when the code does. */
  readonly summary: unknown;
}

/** All that it takes to play one input of a game. */
export interface Runner {
  readonly title: string;
  readonly parts: readonly InputPart[];
  /** Say what kind of input to expect, so the commands that take a whole suite offer them too. */
  readonly inputOptions: Readonly<Record<string, GameOption>>;
  /** Change how one input is played or reported. */
  readonly runOptions: Readonly<Record<string, GameOption>>;
  /** Plays one input and returns the report. */
  run(input: GameInput, request: RunRequest, host: Host): string;
}

/** All that the commands know of a game. */
export interface Game extends Runner {
  readonly name: string;
  readonly rules: RuleTable;
  readonly sideFiles: readonly SideFile[];
  /** The shape of its scenarios, for a game whose inputs are YAML or JSON. */
  readonly scenarioSchema?: z.ZodObject;

  /** The game's own fields of an experiment and of its variants. Each is optional or has a default. */
  readonly experimentOptions: z.ZodObject;
  /** Reads side files and refuses what cannot be played. It runs once a variant and worker, never once a game. */
  sampler(config: Config, host: Host): Sampler;

  readonly assignment?: Assignment;
  readonly userCode?: UserCode;
}
