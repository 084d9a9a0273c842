import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Game } from '../core/game.ts';
import type { Place } from '../core/input-error.ts';
import { readShardData } from '../core/shards.ts';
import { findGameByName } from '../games/registry.ts';
import { createOwnBot } from '../turns/bots.ts';
import { withBots } from '../turns/descriptor.ts';
import { adapt } from './adapter.ts';
import { CheckedModule } from './checked-module.ts';
import { addSheetRules, OBJECT_MODULE, readSheetFiles, readSheets, type SheetFile } from './content.ts';
import { readOutline, type LoadedModule, type Outline } from './game-module.ts';
import { tryOut } from './trial.ts';

export interface OwnGame {
  readonly game: Game;
  readonly outline: Outline;
  readonly sheetFiles: readonly SheetFile[];
  /** Plays the module at random, and throws its first fault. Returns a digest of those games and of its sheets. */
  tryOut(): string;
}

/** `file` is what errors call the module, and its sheets lie beside it. */
export function loadOwnGame(module: unknown, file: string): OwnGame {
  const own = readOutline(module, { file });
  const sheetFiles = readSheetFiles(module, file);
  const sheets = readSheets(sheetFiles);
  const outline = { ...own, rules: addSheetRules(own.rules, sheets) };
  const checked = new CheckedModule(module as LoadedModule, file, sheets);
  const game = adapt(outline, checked);
  let digest: string | undefined;
  return { game, outline, sheetFiles, tryOut: () => (digest ??= tryOut(game.turns, checked)) };
}

const known = new WeakMap<object, OwnGame>();

/**
 * Loads a module that a library call passes as an object. It is tested once, however many games are played with it,
 * and again if a sheet has changed.
 */
export function loadGameObject(module: object): OwnGame {
  const earlier = known.get(module);
  const isCurrent = earlier && isDeepStrictEqual(earlier.sheetFiles, readSheetFiles(module, OBJECT_MODULE));
  const own = isCurrent ? earlier : loadOwnGame(module, OBJECT_MODULE);
  own.tryOut();
  known.set(module, own);
  return own;
}

const userCodeSchema = z.object({
  game: z
    .object({ outline: z.custom<Outline>((outline) => outline instanceof Object), digest: z.string() })
    .optional(),
  bots: z.array(z.object({ name: z.string(), digest: z.string() })),
});

/** What a shard keeps of the user's code. */
export type UserCodeSummary = z.infer<typeof userCodeSchema>;

function refuseToPlay(): never {
  throw new Error('a game that was read from a shard cannot be played');
}

/**
 * Builds a shard's game from its outline. It can be reported on but not played, so merging runs no code that a file
 * names.
 */
export function restoreShardGame(name: string, summary: unknown, place: Place): Game {
  if (summary === undefined) return findGameByName(name, place);
  const { game: own, bots } = readShardData(userCodeSchema, summary, place.file);
  const game = own
    ? adapt(own.outline, new CheckedModule({} as LoadedModule, place.file))
    : findGameByName(name, place);
  return withBots(
    game,
    bots.map((bot) => createOwnBot(bot.name, refuseToPlay)),
  );
}
