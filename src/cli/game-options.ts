import type { PositionalOptions } from 'yargs';
import type { Game } from '../core/game.ts';
import { gameNamed, GAMES } from '../games/registry.ts';
import { flagsFor } from './options.ts';

export const INPUT_OPTIONS = flagsFor(GAMES.map((game) => game.inputOptions));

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
