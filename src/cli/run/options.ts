import type { InferredOptionTypes } from 'yargs';
import type { Options } from '../../core/game-input.ts';
import { FORMATS, type Runner } from '../../core/game.ts';
import { choiceOption, flagsFor, RULE_OPTIONS, textOption, type OptionTable } from '../options.ts';

const OUTPUT_OPTIONS = {
  o: textOption('o', 'The output, as a flag'),
  format: choiceOption('format', 'The form of the report (default: text)', FORMATS),
};

type CommonOptions = typeof OUTPUT_OPTIONS & typeof RULE_OPTIONS;

/** The paths and flags of `sim run`, once they are read. */
export type RunArguments = Options &
  Partial<InferredOptionTypes<CommonOptions> & Record<'input' | 'output', string | undefined>>;

export interface RunOptions {
  /** The one table by which both yargs and `readQuickly` read. */
  readonly table: CommonOptions & OptionTable;
  /** The flags that name the separate files of an input. */
  readonly parts: readonly string[];
  /** Picks out the options that the games declare. */
  valuesIn(args: RunArguments): Options;
}

/** The flags of `sim run` for these games, apart from those that load a user's code. */
export function runOptionsOf(games: readonly Runner[]): RunOptions {
  const { flags, valuesIn } = flagsFor(games.flatMap((game) => [game.inputOptions, game.runOptions]));
  const parts = Object.fromEntries(
    games.flatMap((game) => game.parts.map(({ name, description }) => [name, textOption(name, description)])),
  );
  return {
    table: { ...OUTPUT_OPTIONS, ...flags, ...RULE_OPTIONS, ...parts },
    parts: Object.keys(parts),
    valuesIn,
  };
}
