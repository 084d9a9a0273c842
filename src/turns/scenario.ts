import * as z from 'zod';
import { ruleValuesSchema, type DataFile } from '../core/document.ts';
import { FORMAT_VERSION } from '../core/game.ts';
import type { Place } from '../core/input-error.ts';
import { MAX_SEED } from '../core/random.ts';
import type { Setting } from '../core/rule-table.ts';
import { BOT_CHOICES, botNamed, BOTS, type Bot } from './bots.ts';
import type { AnyTurnGame } from './contract.ts';
import { seatName } from './seating.ts';

export interface ScenarioSeat {
  readonly name: string;
  readonly moves: readonly string[];
  /** Takes over when the moves run out. */
  readonly bot: Bot | undefined;
}

export interface Scenario {
  readonly seed: number;
  readonly settings: readonly Setting[];
  readonly options: Record<string, unknown>;
  readonly seats: readonly ScenarioSeat[];
  placeOf(option: string): Place | undefined;
  placeOfMove(seat: number, index: number): Place | undefined;
}

/** What a scenario is read from: a file, or a library user's data, which has no places. */
export interface ScenarioSource extends Pick<DataFile, 'data' | 'read' | 'settingsAt'> {
  placeOf(path: readonly PropertyKey[]): Place | undefined;
}

const SEAT_FIELDS = {
  name: z
    .string()
    .trim()
    .min(1)
    .max(60)
    .regex(/^\P{Cc}*$/u, 'must be one line of plain text')
    .optional()
    .describe('What reports call the seat (default: Seat 1, Seat 2...)'),
  moves: z.array(z.string()).default([]).describe("The seat's first moves, in the game's notation"),
  bot: z.string().optional().describe(`Who plays once the moves run out: ${BOT_CHOICES}`),
};

const COMMON_FIELDS = {
  game: z.string().describe('The name of the game'),
  seed: z.int().min(0).max(MAX_SEED).default(1).describe('The seed of all chance'),
  rules: ruleValuesSchema.optional().describe('Changes to the rule table, by key'),
  seats: z.array(z.strictObject(SEAT_FIELDS)).describe('One entry a player, in playing order'),
};

export const scenarioSchema = (game: AnyTurnGame): z.ZodObject<typeof COMMON_FIELDS> =>
  z.strictObject({ ...COMMON_FIELDS, ...game.options.shape });

function readFields(game: AnyTurnGame, source: ScenarioSource, bots: readonly Bot[]): Scenario {
  const fields: z.output<z.ZodObject<typeof COMMON_FIELDS>> = source.read(scenarioSchema(game));
  return {
    seed: fields.seed,
    settings: source.settingsAt(['rules'], fields.rules),
    options: Object.fromEntries(Object.entries(fields).filter(([field]) => field in game.options.shape)),
    seats: fields.seats.map(({ name, moves, bot }, seat) => ({
      name: name ?? seatName(seat),
      moves,
      bot: bot === undefined ? undefined : botNamed(bot, source.placeOf(['seats', seat, 'bot']), bots),
    })),
    placeOf: (option) => source.placeOf([option]),
    placeOfMove: (seat, index) => source.placeOf(['seats', seat, 'moves', index]),
  };
}

/** A report's results are passed over, and so are its bots, whose moves are all there. */
function readReport(game: AnyTurnGame, source: ScenarioSource): Scenario {
  const { seed, rules, options, seats } = source.read(
    z.object({
      ...COMMON_FIELDS,
      formatVersion: z.literal(FORMAT_VERSION),
      options: z.strictObject(game.options.shape),
      seats: z.array(z.object(SEAT_FIELDS)),
    }),
  );
  return {
    seed,
    settings: source.settingsAt(['rules'], rules),
    options,
    seats: seats.map(({ name, moves }, seat) => ({ name: name ?? seatName(seat), moves, bot: undefined })),
    placeOf: (option) => source.placeOf(option === 'seats' ? [option] : ['options', option]),
    placeOfMove: (seat, index) => source.placeOf(['seats', seat, 'moves', index]),
  };
}

/** Reads a scenario, or a JSON report as the scenario that replays it. */
export function readScenario(
  game: AnyTurnGame,
  source: ScenarioSource,
  bots: readonly Bot[] = BOTS,
): Scenario {
  const isReport = z.object({ formatVersion: z.number(), end: z.string() }).safeParse(source.data).success;
  return isReport ? readReport(game, source) : readFields(game, source, bots);
}
