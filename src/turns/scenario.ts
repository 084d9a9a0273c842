import { dump } from 'js-yaml';
import * as z from 'zod';
import { toId } from '../core/content.ts';
import { ruleValuesSchema, type Fields, type Path } from '../core/fields.ts';
import type { Config, Host } from '../core/game-input.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { MAX_SEED } from '../core/random.ts';
import { listChanges, type RuleValues, type Setting } from '../core/rule-table.ts';
import { FORMAT_VERSION } from '../core/version.ts';
import { counted, listFirst, unknown } from '../core/wording.ts';
import { BOT_CHOICES, countEarlierSeats, findBot, type Bot } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { listFactions, playMatch, readMove, runTraced, seatName, setUpMatch, type Deal } from './match.ts';

export interface ScenarioSeat {
  readonly name: string;
  readonly faction: string | undefined;
  readonly moves: readonly string[];
  /** The bot that takes over when the moves run out. */
  readonly bot: Bot | undefined;
}

export interface Scenario extends Pick<Config, 'options' | 'placeOf'> {
  readonly seed: number;
  readonly settings: readonly Setting[];
  readonly seats: readonly ScenarioSeat[];
  placeInSeat(seat: number, ...path: Path): Place | undefined;
}

const SEAT_FIELDS = {
  name: z
    .string()
    .trim()
    .min(1)
    .max(60)
    // As a pattern this would reach the JSON Schema, where not every editor knows `\p`.
    .refine((name) => !/\p{Cc}/u.test(name), 'must be one line of plain text')
    .optional()
    .describe('What reports call the seat (default: Seat 1, Seat 2...)'),
  faction: z.string().optional().describe('What the seat plays as, in a game with factions'),
  // A bare `moves:` is how a script begins, and YAML takes a move such as 5 for a number.
  moves: z
    .array(z.union([z.string(), z.int()]))
    .nullish()
    .describe("The seat's first moves, in the game's notation"),
  bot: z.string().optional().describe(`Who plays once the moves run out: ${BOT_CHOICES}`),
};

const seedSchema = z.int().min(0).max(MAX_SEED);

const COMMON_FIELDS = {
  game: z.string().optional().describe('The name of the game'),
  seed: seedSchema.default(1).describe('The seed of all chance'),
  rules: ruleValuesSchema.optional().describe('Changes to the rule table, by key'),
  seats: z.array(z.strictObject(SEAT_FIELDS)).describe('One entry a player, in playing order'),
};

/** Fields that every report has and no scenario may. */
const REPORT_MARKS = z.object({ end: z.string(), winners: z.array(z.number()) });

export const buildScenarioSchema = (game: TurnGame): z.ZodObject<typeof COMMON_FIELDS> =>
  z.strictObject({ ...COMMON_FIELDS, ...game.options.shape });

const toPath = (option: string, entry?: number): Path => (entry === undefined ? [option] : [option, entry]);

function readFields(game: TurnGame, source: Fields, bots: readonly Bot[]): Scenario {
  const fields: z.output<z.ZodObject<typeof COMMON_FIELDS>> = source.read(buildScenarioSchema(game));
  return {
    seed: fields.seed,
    settings: source.settingsAt(['rules'], fields.rules),
    options: Object.fromEntries(Object.entries(fields).filter(([field]) => field in game.options.shape)),
    seats: fields.seats.map(({ name, faction, moves, bot }, seat) => ({
      name: name ?? seatName(seat),
      faction,
      moves: moves?.map(String) ?? [],
      bot: bot === undefined ? undefined : findBot(bot, source.placeOf(['seats', seat, 'bot']), bots),
    })),
    placeOf: (option, entry) => source.placeOf(toPath(option, entry)),
    placeInSeat: (seat, ...path) => source.placeOf(['seats', seat, ...path]),
  };
}

/** Reads a JSON report as a scenario. Its results and bots are ignored, since it lists every move. */
function readReport(game: TurnGame, source: Fields): Scenario {
  const { seed, rules, options, seats } = source.read(
    z.object({
      ...COMMON_FIELDS,
      formatVersion: z.literal(FORMAT_VERSION).optional(),
      options: z.strictObject(game.options.shape),
      seats: z.array(z.object(SEAT_FIELDS)),
    }),
  );
  return {
    seed,
    settings: source.settingsAt(['rules'], rules),
    options,
    seats: seats.map(({ name, faction, moves }, seat) => ({
      name: name ?? seatName(seat),
      faction,
      moves: moves?.map(String) ?? [],
      bot: undefined,
    })),
    placeOf: (option, entry) =>
      source.placeOf(option === 'seats' ? [option] : ['options', ...toPath(option, entry)]),
    placeInSeat: (seat, ...path) => source.placeOf(['seats', seat, ...path]),
  };
}

/** Reads a scenario, or a JSON report as the scenario that replays it. */
export function readScenario(game: TurnGame, source: Fields, bots: readonly Bot[]): Scenario {
  return REPORT_MARKS.safeParse(source.data).success
    ? readReport(game, source)
    : readFields(game, source, bots);
}

/** The scenario with the caller's seed and rule changes, which win over its own. */
export const overrideScenario = (
  scenario: Scenario,
  seed: number | undefined,
  settings: readonly Setting[],
): Scenario => ({
  ...scenario,
  seed: seed ?? scenario.seed,
  settings: [...scenario.settings, ...settings],
});

/** A scenario file, from its fields other than `game`. */
export const formatScenario = (game: TurnGame, fields: object): string =>
  dump({ game: game.name, ...fields });

/** A scenario that has been played as far as it goes. */
export interface PlayedGame {
  readonly game: TurnGame;
  readonly scenario: Scenario;
  readonly deal: Deal;
  /** The rules that differ from the defaults. */
  readonly changes: RuleValues;
  readonly state: unknown;
  /** One list a seat, scripted and chosen moves alike. */
  readonly moves: readonly (readonly string[])[];
  /** The moves of all seats, in the order of play. */
  readonly log: readonly string[];
  readonly story: readonly string[];
}

function warnOfUnplayedMoves({ game, scenario, state, moves }: PlayedGame, host: Host): void {
  const ended = game.outcome(state) ? 'ended' : 'stopped';
  scenario.seats.forEach(({ name, moves: script }, seat) => {
    const played = moves[seat]!.length;
    if (played >= script.length) return;
    const unplayed = counted(script.length - played, 'move');
    host.warn(
      `the game ${ended} with ${unplayed} of ${name} unplayed`,
      scenario.placeInSeat(seat, 'moves', played),
    );
  });
}

/** The faction of each seat, as the game spells it. */
function readFactions(game: TurnGame, known: readonly string[], scenario: Scenario): string[] {
  return scenario.seats.flatMap(({ name, faction }, seat) => {
    if (faction === undefined) {
      if (known.length === 0) return [];
      const reason = `${name} needs a faction, as in "faction: ${known[0]!}"; ${game.title} has ${listFirst(known)}`;
      throw new InputError(reason, scenario.placeInSeat(seat));
    }
    const found = known.find((one) => toId(one) === toId(faction));
    if (found !== undefined) return found;
    const reason = known.length > 0 ? unknown('faction', faction, known) : 'this game has no factions';
    throw new InputError(reason, scenario.placeInSeat(seat, 'faction'));
  });
}

export function playScenario(game: TurnGame, scenario: Scenario, host: Host): PlayedGame {
  const { seed, settings, options, seats, placeOf } = scenario;
  const table = game.rules.forRun({ settings, options, host });
  const rules = table.resolve(settings);
  const names = seats.map(({ name }) => name);
  const setup = setUpMatch(game, { rules, options, seats: names, placeOf }, host);
  const deal = { seed, factions: readFactions(game, listFactions(game, setup), scenario) };
  const moves = seats.map((): string[] => []);
  const changes = listChanges(table, rules);
  const scenarioSoFar = (): string =>
    formatScenario(game, {
      seed,
      rules: changes,
      ...options,
      seats: seats.map(({ name, faction, bot }, seat) => ({
        name,
        faction,
        moves: moves[seat],
        bot: bot?.name,
      })),
    });

  const bots = seats.map(({ bot }) => bot);
  const policies = seats.map(({ name, moves: script, bot }, seat): Policy => {
    const botPolicy = bot?.policy(game, setup, {
      rules,
      names,
      scenarioSoFar,
      earlierSeats: countEarlierSeats(bots, seat),
    });
    const record = moves[seat]!;
    return (state, random) => {
      const text = script[record.length];
      const move =
        text === undefined
          ? botPolicy?.(state, random)
          : readMove(game, state, text, name, () => scenario.placeInSeat(seat, 'moves', record.length));
      if (move !== undefined) record.push(game.print(state, move));
      return move;
    };
  });

  const story: string[] = [];
  const log: string[] = [];
  const narrate = (line: string): void => void story.push(line);
  const { state } = runTraced(deal, log, () => playMatch(game, setup, policies, deal, { narrate, log }));
  const played = { game, scenario, deal, changes, state, moves, log, story };
  runTraced(deal, log, () => warnOfUnplayedMoves(played, host));
  return played;
}
