import { GAMES } from '../games/registry.ts';
import { gameOption } from './options.ts';

export const GAME_WITH_FILES = {
  ...gameOption(
    GAMES.filter(({ sideFiles }) => sideFiles.length > 0),
    'A game whose content is in files',
  ),
  demandOption: true,
} as const;
