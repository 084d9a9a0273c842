import * as z from 'zod';
import { DataFile } from '../core/document.ts';
import type { Game, GameInput } from '../core/game.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { isScenarioPath } from '../core/scenario-path.ts';
import { unknown } from '../core/wording.ts';
import { duel } from './duel/game.ts';
import { koltsina } from './koltsina/game.ts';
import { league } from './league/game.ts';
import { quest } from './quest/game.ts';
import { rings } from './rings/game.ts';

export const GAMES: readonly Game[] = [league, koltsina, rings, quest, duel];

/** The game of every input that does not name one. */
export const MAIN_GAME: Game = league;

export function gameNamed(name: string, place?: Place, offered = GAMES): Game {
  const game = GAMES.find((candidate) => candidate.name === name.toLowerCase());
  if (game) return game;
  const names = offered.map((known) => known.name);
  throw new InputError(unknown('game', name, names), place);
}

const EXPERIMENT_FIELDS = ['games', 'variants', 'sweep', 'tune', 'sensitivity', 'precision'];

export function gameOf(input: GameInput): Game {
  if ('parts' in input || !isScenarioPath(input.name)) return MAIN_GAME;
  const scenario = new DataFile(input);
  const fields = scenario.read(z.looseObject({}));
  const telltale = EXPERIMENT_FIELDS.find((field) => field in fields);
  if (telltale && !('seats' in fields)) {
    throw new InputError(
      'this is an experiment, not a scenario; pass it to "sim balance"',
      scenario.placeOf([telltale], 'key'),
    );
  }
  const place = scenario.placeOf(['game']);
  const turnGames = GAMES.filter(({ scenarioSchema }) => scenarioSchema);
  const game = gameNamed(scenario.read(z.object({ game: z.string() })).game, place, turnGames);
  if (turnGames.includes(game)) return game;
  throw new InputError(`${game.title} is played from a text input, not a scenario`, place);
}
