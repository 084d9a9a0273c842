// The rows that are in the tables of several commands.
import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import { InputError } from '../core/input-error.ts';
import { dataOnly, flagOrData, functionSchema } from '../core/option-schemas.ts';
import {
  LIST,
  numberWithin,
  oneOf,
  PATH,
  SWITCH,
  TEXT,
  type OptionTable,
  type OptionType,
  type OptionValues,
} from '../core/options.ts';
import { quote } from '../core/wording.ts';
import { findGameByName, GAMES } from '../games/registry.ts';
import { SECONDS } from '../grading/course/limits.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { LINE_COMPARISONS, type Comparison } from '../grading/suite/compare.ts';
import type { AnyGameModule } from '../loader/game-module.ts';
import { DEFAULT_BOT_TIMEOUT, type CodeSources } from '../loader/loader.ts';
import type { AnyBotFunction } from '../turns/bots.ts';
import type { OnProgress } from './command.ts';
import { buildGameOptions } from './rule-options.ts';

export const ON_PROGRESS = dataOnly(functionSchema<OnProgress>());

export const ON_WARNING_OPTION = {
  type: dataOnly(functionSchema<(message: string) => void>()),
  help: 'Is called with each warning',
} as const;

/** The options that say what kind of input to expect, such as League's stage. */
export const INPUT_OPTIONS = buildGameOptions(GAMES.map((game) => game.inputOptions));

const { type: STAGE_FLAG, help: STAGE_HELP } = INPUT_OPTIONS.stage!;

/** The row of League's descriptor, with the type that the library promises. */
export const STAGE_OPTION = {
  type: flagOrData(STAGE_FLAG as OptionType<number>, z.literal([1, 2])),
  help: STAGE_HELP,
  dataHelp: 'Makes a League input of the other stage an error',
} as const;

export const INPUTS_OPTION = {
  type: PATH,
  help: 'An input, or a folder of them',
  positional: true,
  required: true,
} as const;

export const COMPARE_OPTION = {
  ...COURSE_OPTIONS.compare,
  type: oneOf<Comparison>(LINE_COMPARISONS),
} as const;

export const OUT_OPTION = {
  type: PATH,
  help: 'The folder for the results',
  required: 'onCommandLine',
} as const;

/** The options of the commands that play many games and can be interrupted. */
export const LONG_RUN_OPTIONS = {
  fresh: { type: SWITCH, help: 'Play again even the games that an interrupted run saved' },
  shard: { ...COURSE_OPTIONS.shard, notInLibrary: true },
} as const satisfies OptionTable;

export const GAME_WITH_FILES_OPTION = {
  type: {
    form: {
      kind: 'choice',
      choices: GAMES.filter(({ sideFiles }) => sideFiles.length > 0).map(({ name }) => name),
      parse: (name) => findGameByName(name).name,
    },
  } as OptionType<string>,
  help: 'A game whose content is in files',
  positional: true,
  required: true,
} as const;

/** A game module as an object. A name is passed over, since the input itself names its game. */
export const GAME_MODULE = dataOnly(
  z.unknown().transform((game) => (game instanceof Object ? (game as AnyGameModule) : undefined)),
);

/** The options that load a game and bots of the user's own. */
export const SOURCE_OPTIONS = {
  game: {
    type: flagOrData(TEXT, z.union([z.string(), z.custom<AnyGameModule>((game) => game instanceof Object)])),
    help: `${GAMES.map(({ name }) => name).join(', ')}, or the path of a game module of your own`,
    dataHelp:
      "A built-in game's name, a game module, or its path. One thread plays a module that has no path",
  },
  botModules: {
    type: flagOrData(LIST, z.record(z.string(), z.union([z.string(), functionSchema<AnyBotFunction>()]))),
    help: 'A bot of your own, as name=file.mjs',
    flag: 'bot',
    dataHelp: 'Your bots by name: a function, which one thread plays, or the path of a module',
  },
  botPrograms: {
    type: flagOrData(LIST, z.record(z.string(), z.string())),
    help: 'A bot in any language, as name=command',
    flag: 'bot-program',
    dataHelp: 'Bots in any language, by name: a shell command',
  },
  botTimeout: {
    type: numberWithin(SECONDS),
    help: `Seconds that your bots have for a move (default: ${DEFAULT_BOT_TIMEOUT})`,
  },
} as const satisfies OptionTable;

function parseBots(flag: string, what: string, texts: readonly string[]): Record<string, string> {
  const bots = new Map<string, string>();
  for (const text of texts) {
    const [, name, source] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (name === undefined) {
      const hint = flag === '--bot' ? '; --bots names those that play' : '';
      throw new InputError(`expected name=${what}, but found ${quote(text)}${hint}`, { file: flag });
    }
    if (bots.has(name)) throw new InputError(`${quote(name)} is given twice`, { file: flag });
    bots.set(name, source!);
  }
  return Object.fromEntries(bots);
}

const isList = (value: unknown): value is readonly string[] => Array.isArray(value);

export function toSources(options: OptionValues<typeof SOURCE_OPTIONS>): CodeSources {
  const { game, botModules = {}, botPrograms = {}, botTimeout } = options;
  return {
    game,
    botModules: isList(botModules) ? parseBots('--bot', 'file.mjs', botModules) : botModules,
    botPrograms: isList(botPrograms) ? parseBots('--bot-program', 'command', botPrograms) : botPrograms,
    botTimeout,
  };
}

/** The values of flags as fields, so that an error about a field names its flag. */
export const toFlagFields = (values: object): Fields =>
  new Fields(values, ([flag]) => ({ file: `--${String(flag)}` }));
