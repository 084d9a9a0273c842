import * as z from 'zod';
import { DataFile, validate } from '../core/document.ts';
import type { Host } from '../core/game.ts';
import { InputError, located } from '../core/input-error.ts';
import { settingsOf, type RuleValues } from '../core/rule-table.ts';
import { unknown } from '../core/wording.ts';
import { BOTS, type Bot as SeatedBot } from '../turns/bots.ts';
import { isTurnGame } from '../turns/describe.ts';
import { playScenario } from '../turns/play-scenario.ts';
import { gameReport, textReport, type GameReport } from '../turns/report.ts';
import { overridden, readScenario, seedSchema, type ScenarioSource } from '../turns/scenario.ts';
import { legalTexts, readMove } from '../turns/written-move.ts';
import { gameNamed } from './registry.ts';

/** The fields of a scenario file. */
export interface Scenario {
  readonly game: string;
  readonly seed?: number;
  readonly rules?: RuleValues;
  readonly seats: readonly {
    readonly name?: string;
    readonly moves?: readonly string[];
    readonly bot?: string;
  }[];
  /** The game's own options. */
  readonly [option: string]: unknown;
}

/** All that a bot is told when it must move. */
export interface Turn {
  /** From 1. */
  readonly seat: number;
  /** What the seat may see, in the game's own fields. */
  readonly view: Readonly<Record<string, unknown>>;
  /** The legal moves, in the game's notation and move order. */
  readonly moves: readonly string[];
  /** Draws from 0 up to 1, from the seat's own seeded stream. */
  readonly random: () => number;
}

/** Returns the move to play, in the game's notation. */
export type Bot = (turn: Turn) => string;

export interface PlayOptions {
  /** Bots of your own, by the names that seats call them. */
  readonly bots?: Readonly<Record<string, Bot>>;
  /** Wins over the scenario's seed. */
  readonly seed?: number;
  /** Changes to the rule table, which win over the scenario's. */
  readonly rules?: RuleValues;
  /** The text of side files, by the paths that the scenario gives. */
  readonly files?: Readonly<Record<string, string>>;
  readonly onWarning?: (message: string) => void;
}

export interface PlayResult extends GameReport {
  /** What `sim` writes for this game. */
  readonly text: string;
}

const NAMES_A_GAME = z.object({ game: z.string() });
const MAY_HAVE_A_SEED = z.object({ seed: seedSchema.optional() });

const seated = ([name, choose]: [string, Bot]): SeatedBot => ({
  name,
  sit: (_table, seat, random) => (position) => {
    const view = { ...structuredClone(position.view(seat)) };
    const answer: unknown = choose({
      seat: seat + 1,
      view,
      moves: legalTexts(position),
      random: () => random.fraction(),
    });
    return readMove(position, String(answer), `the bot ${name}`);
  },
});

const dataSource = (data: unknown): ScenarioSource => ({
  data,
  read: (schema) => validate(schema, data),
  settingsAt: (_path, values) => settingsOf(values),
  placeOf: () => undefined,
});

const hostOf = ({ files = {}, onWarning }: PlayOptions): Host => ({
  read(name) {
    if (Object.hasOwn(files, name)) return { name, text: files[name]! };
    throw new InputError(
      unknown('side file', name, Object.keys(files), 'pass its text in the option `files`'),
    );
  },
  warn: (message, place) => onWarning?.(located(message, place)),
});

/** Plays a turn game's scenario, given as YAML or JSON text or as data, or replays a result. A fault is an `InputError`. */
export function play(scenario: string | Scenario | GameReport, options: PlayOptions = {}): PlayResult {
  const source =
    typeof scenario === 'string'
      ? new DataFile({ name: '<scenario>', text: scenario })
      : dataSource(scenario);
  const place = source.placeOf(['game']);
  const game = gameNamed(source.read(NAMES_A_GAME).game, place);
  if (!isTurnGame(game)) throw new InputError(`${game.title} is not a turn game; use simulate()`, place);

  const bots = [...Object.entries(options.bots ?? {}).map(seated), ...BOTS];
  const { seed } = validate(MAY_HAVE_A_SEED, options);
  const written = readScenario(game.turns, source, bots);
  const played = playScenario(
    game.turns,
    overridden(written, seed, settingsOf(options.rules)),
    hostOf(options),
  );
  return { ...gameReport(played), text: textReport(played) };
}
