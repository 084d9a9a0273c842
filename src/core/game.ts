import type * as z from 'zod';
import type { Assignment } from './assignment.ts';
import type { ExperimentDesign } from './experiment.ts';
import type { Place } from './input-error.ts';
import type { RuleTable, Setting } from './rule-table.ts';
import type { TextFile } from './text-file.ts';

export const FORMATS = ['text', 'json', 'csv', 'html'] as const;
export type Format = (typeof FORMATS)[number];

/** The version of every JSON report's layout. New fields do not raise it. */
export const FORMAT_VERSION = 1;

/** What a game needs of the outside world, since it does no I/O of its own. */
export interface Host {
  /** Reads a side file, by a path relative to the scenario or experiment that names it. */
  read(path: string): TextFile;
  warn(message: string, place?: Place): void;
}

export interface RunOptions {
  readonly format: Format;
  /** Rule changes that win over the input's own. */
  readonly settings: readonly Setting[];
  readonly explain?: boolean | undefined;
  readonly stage?: 1 | 2 | undefined;
  readonly seed?: number | undefined;
}

/** One of the separate files that together make an input. */
export interface InputPart {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
}

/** An input as one file, or as separate files by the names of their parts. */
export type GameInput = TextFile | { readonly parts: Readonly<Partial<Record<string, TextFile>>> };

/** A file of a game's content, such as a map or a deck, that an option of the same name replaces. */
export interface SideFile {
  readonly option: string;
  readonly description: string;
  /** The content that ships with the game, under the name it is written out as. */
  readonly standard: TextFile;
  /** Checks a file without playing, and tells what it holds. */
  inspect(file: TextFile, host: Host, settings: readonly Setting[]): string;
}

/** All that the commands know of a game. */
export interface Game {
  readonly name: string;
  readonly title: string;
  readonly rules: RuleTable;
  readonly parts: readonly InputPart[];
  readonly sideFiles: readonly SideFile[];
  /** The shape of its scenarios, for a game whose inputs are YAML or JSON. */
  readonly scenarioSchema?: z.ZodObject;
  /** Plays one input and returns the report. An option that the game has no use for is an input error. */
  run(input: GameInput, options: RunOptions, host: Host): string;
  readonly experiments: ExperimentDesign;
  readonly assignment?: Assignment;
}
