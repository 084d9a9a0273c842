import * as z from 'zod';
import type { Fields } from '../core/fields.ts';
import { isModulePath, isScenarioPath, type GameInput, type Host, type Options } from '../core/game-input.ts';
import type { Game, RunRequest } from '../core/game.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { shellWord } from '../core/shell-word.ts';
import { listed, nearMiss, unknown } from '../core/wording.ts';
import { readYaml } from '../core/yaml.ts';
import { duel } from './duel/game.ts';
import { koltsina } from './koltsina/game.ts';
import { league } from './league/game.ts';
import { quest } from './quest/game.ts';
import { rings } from './rings/game.ts';

export const GAMES: readonly Game[] = [league, koltsina, rings, quest, duel];

/** The game of every input that does not name one. */
export const DEFAULT_GAME: Game = league;

/** Refuses a module's path in a file. Files never load code, so a file from anywhere is safe to play. */
export function refuseCode(name: string, place: Place | undefined): void {
  if (!isModulePath(name)) return;
  const reason = `a file never loads code; pass --game ${shellWord(name)}, and give only the game's name here`;
  throw new InputError(reason, place);
}

const OWN_GAME = 'the path of your module, as in --game ./game.mjs';

export function findGameByName(name: string, place?: Place, offered = GAMES): Game {
  const game = GAMES.find((candidate) => candidate.name === name.toLowerCase());
  if (game) return game;
  refuseCode(name, place);
  const names = offered.map((known) => known.name);
  const hint = nearMiss(name, names) ? '' : `, or ${OWN_GAME}`;
  throw new InputError(unknown('game', name, names) + hint, place);
}

/** The game that an experiment's fields name. */
export function readGameField(fields: Fields): Game {
  const { game } = fields.read(z.object({ game: z.string().optional() }));
  return game === undefined ? DEFAULT_GAME : findGameByName(game, fields.placeOf(['game']));
}

const EXPERIMENT_FIELDS = ['games', 'variants', 'sweep', 'tune', 'sensitivity', 'precision'];

export function detectGame(input: GameInput): Game {
  if ('parts' in input || !isScenarioPath(input.name)) return DEFAULT_GAME;
  const scenario = readYaml(input);
  const fields = scenario.read(z.looseObject({}));
  const experimentField = EXPERIMENT_FIELDS.find((field) => field in fields);
  if (experimentField && !('seats' in fields)) {
    throw new InputError(
      'this is an experiment, not a scenario; pass it to "sim balance"',
      scenario.placeOf([experimentField], 'key'),
    );
  }
  const place = scenario.placeOf(['game']);
  const turnGames = GAMES.filter(({ scenarioSchema }) => scenarioSchema);
  if (fields.game === undefined) {
    const names = turnGames.map(({ name }) => name);
    throw new InputError(`game is missing; expected ${listed(names)}, or ${OWN_GAME}`, place);
  }
  const game = findGameByName(scenario.read(z.object({ game: z.string() })).game, place, turnGames);
  if (turnGames.includes(game)) return game;
  throw new InputError(`${game.title} is played from a text input, not a scenario`, place);
}

/** Refuses the first flag that was given and is not among those that a game takes. */
export function refuseOtherFlags(game: Game, flags: Options, taken: object): void {
  const stray = Object.keys(flags).find(
    (flag) => flags[flag] !== undefined && flags[flag] !== false && !Object.hasOwn(taken, flag),
  );
  if (stray !== undefined) throw new InputError(`${game.title} takes no --${stray}`);
}

/** Plays an input of any game, and returns the report. */
export function runInput(
  input: GameInput,
  request: RunRequest,
  host: Host,
  game = detectGame(input),
): string {
  refuseOtherFlags(game, request.options, { ...game.inputOptions, ...game.runOptions });
  return game.run(input, request, host);
}
