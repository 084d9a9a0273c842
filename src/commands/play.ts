// The library's function for a turn game's scenario.
import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import type { Host } from '../core/game-input.ts';
import { InputError, located } from '../core/input-error.ts';
import {
  dataOnly,
  functionSchema,
  plainObjectSchema,
  readArgument,
  readOptions,
} from '../core/option-schemas.ts';
import { numberWithin, RULES, type LibraryOptions, type OptionTable } from '../core/options.ts';
import { SEEDS } from '../core/random.ts';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { unknown } from '../core/wording.ts';
import { readYaml } from '../core/yaml.ts';
import { findGameByName } from '../games/registry.ts';
import { refuseOtherGame } from '../loader/loader.ts';
import { loadGameObject } from '../loader/own-game.ts';
import { withMathRandom } from '../loader/user-code.ts';
import { createOwnBot, type AnyBotFunction, type Bot, type BotFunction } from '../turns/bots.ts';
import { isTurnGame } from '../turns/descriptor.ts';
import { runTraced } from '../turns/match.ts';
import { buildGameReport, formatTextReport, type GameReport } from '../turns/report.ts';
import { overrideScenario, playScenario, readScenario } from '../turns/scenario.ts';
import { GAME_MODULE, ON_WARNING_OPTION } from './shared-options.ts';

interface ScenarioWithoutGame {
  readonly seed?: number;
  readonly rules?: RuleValues;
  readonly seats: readonly {
    readonly name?: string;
    readonly faction?: string;
    readonly moves?: readonly string[];
    readonly bot?: string;
  }[];
  /** The game's own options. */
  readonly [option: string]: unknown;
}

/** The fields of a scenario file. Where the option `game` is given, `play` takes one without its own. */
export interface ScenarioFields extends ScenarioWithoutGame {
  readonly game: string;
}

const PLAY_OPTIONS = {
  game: { type: GAME_MODULE, help: 'A game of your own' },
  bots: {
    type: dataOnly(plainObjectSchema<AnyBotFunction>()),
    help: 'Bots of your own, by the names that seats call them',
  },
  seed: { type: numberWithin(SEEDS), help: "Wins over the scenario's seed" },
  rules: { type: RULES, help: "Changes to the rule table, which win over the scenario's" },
  files: {
    type: dataOnly(plainObjectSchema<string>()),
    help: 'The text of side files, by the paths that the scenario gives',
  },
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

export type PlayOptions = LibraryOptions<typeof PLAY_OPTIONS>;

export interface PlayResult extends GameReport {
  /** What `sim` writes for this game. */
  readonly text: string;
}

const NAMES_A_GAME = z.object({ game: z.string() });

/** A bot is checked only once it has a seat. What it throws is the caller's own error, and passes through. */
const toBot = ([name, given]: [string, BotFunction]): Bot => ({
  name,
  policy(...match) {
    const choose = readArgument(`the bot ${name}`, given, functionSchema<BotFunction>());
    return createOwnBot(name, (turn) => withMathRandom(turn.random, () => choose(turn))).policy(...match);
  },
});

const createHost = (files: Readonly<Record<string, string>>, onWarning: PlayOptions['onWarning']): Host => ({
  read(name) {
    if (Object.hasOwn(files, name))
      return { name, text: readArgument(`the file ${name}`, files[name], z.string()) };
    throw new InputError(
      unknown('side file', name, Object.keys(files), 'pass its text in the option `files`'),
    );
  },
  warn: (message, place) => onWarning?.(located(message, place)),
});

/** Plays a turn game's scenario, given as YAML or JSON text or as data, or replays a result. A fault is an `InputError`. */
export function play(
  scenario: string | ScenarioWithoutGame | GameReport,
  options: PlayOptions = {},
): PlayResult {
  const { game: module, bots = {}, seed, rules, files = {}, onWarning } = readOptions(options, PLAY_OPTIONS);
  const fields =
    typeof scenario === 'string'
      ? readYaml({ name: '<scenario>', text: scenario })
      : new Fields(readArgument('the scenario', scenario, plainObjectSchema()));
  const place = fields.placeOf(['game']);
  const game = module ? loadGameObject(module).game : findGameByName(fields.read(NAMES_A_GAME).game, place);
  refuseOtherGame(fields, game);
  if (!isTurnGame(game)) throw new InputError(`${game.title} is not a turn game; use simulate()`, place);

  const written = readScenario(game.turns, fields, [...Object.entries(bots).map(toBot), ...game.bots]);
  const played = playScenario(
    game.turns,
    overrideScenario(written, seed, toSettings(rules)),
    createHost(files, onWarning),
  );
  return runTraced(played.deal, played.log, () => ({
    ...buildGameReport(played),
    text: formatTextReport(played),
  }));
}
