import * as z from 'zod';
import type { GameInput, Host } from '../core/game-input.ts';
import type { Game, RunRequest } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { SEEDS } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { readYaml } from '../core/yaml.ts';
import { formatCsv } from '../reports/csv.ts';
import { formatJson } from '../reports/json.ts';
import { listStandardBots, type Bot } from './bots.ts';
import type { TurnGame } from './contract.ts';
import { runTraced } from './match.ts';
import { buildGameReport, formatTextReport } from './report.ts';
import { buildBotsOption, createSampler, PAIRED_OPTION, SEATS_OPTION } from './sampler.ts';
import {
  buildScenarioSchema,
  overrideScenario,
  playScenario,
  readScenario,
  type PlayedGame,
} from './scenario.ts';
import { createPairingSampler } from './tournament.ts';

export interface TurnDescriptor<Turns = TurnGame> extends Game {
  readonly turns: Turns;
  /** The bots that a seat can name. */
  readonly bots: readonly Bot[];
}

export const isTurnGame = (game: Game): game is TurnDescriptor => 'turns' in game;

const REPORTS = new Map<string, (played: PlayedGame) => string>([
  ['text', formatTextReport],
  ['json', (played) => formatJson(buildGameReport(played))],
  ['csv', ({ game, state }) => formatCsv(game.sheet(state))],
]);

function run(
  game: TurnGame,
  bots: readonly Bot[],
  input: GameInput,
  { format, settings, options }: RunRequest,
  host: Host,
): string {
  const report = REPORTS.get(format);
  if (!report) throw new InputError(`${game.title} has no ${format} report; use --format text, json or csv`);
  if ('parts' in input) throw new InputError(`${game.title} is played from one scenario, not separate files`);
  const scenario = readScenario(game, readYaml(input), bots);
  const played = playScenario(
    game,
    overrideScenario(scenario, options.seed as number | undefined, settings),
    host,
  );
  return runTraced(played.deal, played.log, () => report(played));
}

/** Makes the descriptor through which every command serves a turn game. */
export function describeTurnGame<Rules extends RuleValues, Schema extends z.ZodObject, Setup, State, Move>(
  turns: TurnGame<Rules, Schema, Setup, State, Move>,
  bots: readonly Bot[] = listStandardBots(turns),
): TurnDescriptor<TurnGame<Rules, Schema, Setup, State, Move>> {
  // Sound, since a game is only ever handed the rules, options, states and moves that it made itself.
  const game = turns as unknown as TurnGame;
  return {
    name: game.name,
    title: game.title,
    rules: game.rules,
    parts: [],
    sideFiles: game.sideFiles,
    scenarioSchema: buildScenarioSchema(game),
    inputOptions: {},
    runOptions: { seed: { description: 'The seed of all chance', range: SEEDS } },
    run: (input, request, host) => run(game, bots, input, request, host),
    experimentOptions: z.strictObject({
      bots: buildBotsOption(game),
      seats: SEATS_OPTION,
      paired: PAIRED_OPTION,
      ...game.options.shape,
    }),
    sampler: (config, host) =>
      ('entrants' in config.options ? createPairingSampler : createSampler)(game, bots, config, host),
    turns,
    bots,
  };
}

/** Adds bots to a game. They win over the game's own bots of the same names. */
export function withBots(game: Game, bots: readonly Bot[]): Game {
  if (bots.length === 0) return game;
  if (!isTurnGame(game)) throw new InputError(`${game.title} has no seats for bots`);
  return { ...game, ...describeTurnGame(game.turns, [...bots, ...game.bots]) };
}
