import type { Options as FlagOptions, PositionalOptions } from 'yargs';
import type { Options } from '../core/game-input.ts';
import type { Game, GameOption } from '../core/game.ts';
import { gameNamed, GAMES } from '../games/registry.ts';
import { numberOption } from './options.ts';

type Declared = Readonly<Record<string, GameOption>>;

const ofAllGames = (kind: 'inputOptions' | 'runOptions'): Declared =>
  Object.fromEntries(GAMES.flatMap((game) => Object.entries(game[kind])));

/** The flags for options that games declare, and a way to pick their values out of the parsed arguments. */
function flagsFor(declared: Declared): {
  flags: Record<string, FlagOptions>;
  valuesIn: (args: Options) => Options;
} {
  const flags = Object.entries(declared).map(([flag, { description, range }]): [string, FlagOptions] => [
    flag,
    range ? numberOption(flag, description, range) : { type: 'boolean', describe: description },
  ]);
  return {
    flags: Object.fromEntries(flags),
    valuesIn: (args) => Object.fromEntries(flags.map(([flag]) => [flag, args[flag]])),
  };
}

export const INPUT_OPTIONS = flagsFor(ofAllGames('inputOptions'));
export const RUN_OPTIONS = flagsFor({ ...ofAllGames('inputOptions'), ...ofAllGames('runOptions') });

/** A positional that names one of these games. */
export const gamePositional = (
  games: readonly Game[],
  describe: string,
): PositionalOptions & { coerce: (name: string) => Game['name'] } => ({
  describe,
  type: 'string',
  choices: games.map(({ name }) => name),
  coerce: (name: string) => gameNamed(name).name,
});

export const GAME_WITH_FILES = {
  ...gamePositional(
    GAMES.filter(({ sideFiles }) => sideFiles.length > 0),
    'A game whose content is in files',
  ),
  demandOption: true,
} as const;
