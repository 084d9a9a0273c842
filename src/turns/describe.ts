import type * as z from 'zod';
import { DataFile } from '../core/document.ts';
import type { Game, GameInput, Host, RunOptions } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { formatCsv } from '../reports/csv.ts';
import { formatJson } from '../reports/json.ts';
import type { AnyTurnGame, Position, TurnGame } from './contract.ts';
import { experimentDesign } from './experiment.ts';
import { playScenario, type PlayedGame } from './play-scenario.ts';
import { gameReport, textReport } from './report.ts';
import { overridden, readScenario, scenarioSchema } from './scenario.ts';

export interface TurnDescriptor extends Game {
  readonly turns: AnyTurnGame;
}

export const isTurnGame = (game: Game): game is TurnDescriptor => 'turns' in game;

const REPORTS = new Map<string, (played: PlayedGame) => string>([
  ['text', textReport],
  ['json', (played) => formatJson(gameReport(played))],
  ['csv', ({ position }) => formatCsv(position.sheet())],
]);

function run(game: AnyTurnGame, input: GameInput, options: RunOptions, host: Host): string {
  const { format, settings, seed, stage, explain } = options;
  const report = REPORTS.get(format);
  if (!report) throw new InputError(`${game.title} has no ${format} report; use --format text, json or csv`);
  if ('parts' in input) throw new InputError(`${game.title} is played from one scenario, not separate files`);
  if (stage !== undefined) throw new InputError(`${game.title} has no stages, so it takes no --stage`);
  if (explain) throw new InputError(`${game.title} takes no --explain; its text report tells every move`);

  const scenario = overridden(readScenario(game, new DataFile(input)), seed, settings);
  return report(playScenario(game, scenario, host));
}

/** Makes the descriptor through which every command serves a turn game. */
export function describeTurnGame<
  Rules extends RuleValues,
  Options extends z.ZodObject,
  Move,
  State extends Position<Move>,
>(definition: TurnGame<Rules, Options, Move, State>): TurnDescriptor {
  // Sound, since a game is only ever handed the rules, options, positions and moves that it made itself.
  const game = definition as unknown as AnyTurnGame;
  return {
    name: game.name,
    title: game.title,
    rules: game.rules,
    parts: [],
    sideFiles: game.sideFiles,
    scenarioSchema: scenarioSchema(game),
    run: (input, options, host) => run(game, input, options, host),
    experiments: experimentDesign(game),
    turns: game,
  };
}
