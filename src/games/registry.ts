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

export function gameNamed(name: string, place?: Place): Game {
  const game = GAMES.find((candidate) => candidate.name === name.toLowerCase());
  if (!game)
    throw new InputError(
      unknown(
        'game',
        name,
        GAMES.map((known) => known.name),
      ),
      place,
    );
  return game;
}

export function gameOf(input: GameInput): Game {
  if ('parts' in input || !isScenarioPath(input.name)) return MAIN_GAME;
  const scenario = new DataFile(input);
  const place = scenario.placeOf(['game']);
  const game = gameNamed(scenario.read(z.object({ game: z.string() })).game, place);
  if (!game.scenarioSchema)
    throw new InputError(`${game.title} is played from a text input, not a scenario`, place);
  return game;
}
