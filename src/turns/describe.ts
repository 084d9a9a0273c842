import * as z from 'zod';
import type { GameInput, Host } from '../core/game-input.ts';
import type { Game, RunRequest } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { SEEDS } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { readYaml } from '../core/yaml.ts';
import { formatCsv } from '../reports/csv.ts';
import { formatJson } from '../reports/json.ts';
import type { TurnGame } from './contract.ts';
import { playScenario, type PlayedGame } from './play-scenario.ts';
import { gameReport, textReport } from './report.ts';
import { BOTS_OPTION, turnSampler } from './sampler.ts';
import { overridden, readScenario, scenarioSchema } from './scenario.ts';

export interface TurnDescriptor<Turns = TurnGame> extends Game {
  readonly turns: Turns;
}

export const isTurnGame = (game: Game): game is TurnDescriptor => 'turns' in game;

const REPORTS = new Map<string, (played: PlayedGame) => string>([
  ['text', textReport],
  ['json', (played) => formatJson(gameReport(played))],
  ['csv', ({ game, state }) => formatCsv(game.sheet(state))],
]);

function run(
  game: TurnGame,
  input: GameInput,
  { format, settings, options }: RunRequest,
  host: Host,
): string {
  const report = REPORTS.get(format);
  if (!report) throw new InputError(`${game.title} has no ${format} report; use --format text, json or csv`);
  if ('parts' in input) throw new InputError(`${game.title} is played from one scenario, not separate files`);
  const scenario = readScenario(game, readYaml(input));
  return report(playScenario(game, overridden(scenario, options.seed as number | undefined, settings), host));
}

/** Makes the descriptor through which every command serves a turn game. */
export function describeTurnGame<Rules extends RuleValues, Schema extends z.ZodObject, Setup, State, Move>(
  turns: TurnGame<Rules, Schema, Setup, State, Move>,
): TurnDescriptor<TurnGame<Rules, Schema, Setup, State, Move>> {
  // Sound, since a game is only ever handed the rules, options, states and moves that it made itself.
  const game = turns as unknown as TurnGame;
  return {
    name: game.name,
    title: game.title,
    rules: game.rules,
    parts: [],
    sideFiles: game.sideFiles,
    scenarioSchema: scenarioSchema(game),
    inputOptions: {},
    runOptions: { seed: { description: 'The seed of all chance', range: SEEDS } },
    run: (input, request, host) => run(game, input, request, host),
    experimentOptions: z.strictObject({ bots: BOTS_OPTION, ...game.options.shape }),
    sampler: (config, host) => turnSampler(game, config, host),
    turns,
  };
}
