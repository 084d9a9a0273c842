import * as z from 'zod';
import { SECONDS, within } from '../grading/course/limits.ts';
import type { AnyGameModule } from '../loader/game-module.ts';
import type { AnyBotFunction, BotFunction } from '../turns/turn.ts';
import { callback } from './arguments.ts';

/** A game and bots of your own. Workers can load only paths, so with an object or a function one thread plays. */
export interface SourceOptions {
  /** A built-in game's name, a game module, or the path of one. */
  readonly game?: string | AnyGameModule;
  /** By name: a function, or the path of a module that exports one. */
  readonly botModules?: Readonly<Record<string, string | AnyBotFunction>>;
  /** By name: a shell command. */
  readonly botPrograms?: Readonly<Record<string, string>>;
  /** Seconds that they have for a move. Default 5. */
  readonly botTimeout?: number;
}

export const SOURCE_OPTIONS = {
  game: z.union([z.string(), z.custom<object>((game) => game instanceof Object)]).optional(),
  botModules: z.record(z.string(), z.union([z.string(), callback<BotFunction>()])).optional(),
  botPrograms: z.record(z.string(), z.string()).optional(),
  botTimeout: within(SECONDS).optional(),
};
