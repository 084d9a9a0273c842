import type { SideFile } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { listed } from '../core/wording.ts';
import { gameNamed, GAMES } from '../games/registry.ts';

const NAMES = GAMES.filter(({ sideFiles }) => sideFiles.length > 0).map(({ name }) => name);

export const GAME_WITH_FILES = { type: 'string', demandOption: true, describe: listed(NAMES) } as const;

export function sideFilesOf(name: string): readonly SideFile[] {
  const { title, sideFiles } = gameNamed(name);
  if (sideFiles.length > 0) return sideFiles;
  throw new InputError(
    `${title} has no files of content, as ${listed(NAMES, 'and')} do; "sim rules" lists its numbers`,
  );
}
