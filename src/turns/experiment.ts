import { stringify } from 'yaml';
import * as z from 'zod';
import {
  rate,
  type Experiment,
  type ExperimentDesign,
  type Measure,
  type Tally,
  type Variant,
} from '../core/experiment.ts';
import type { Host } from '../core/game.ts';
import { MAX_SEED, Random } from '../core/random.ts';
import { changesIn } from '../core/rule-table.ts';
import { BOT_CHOICES, botNamed, type Bot } from './bots.ts';
import type { AnyTurnGame } from './contract.ts';
import { botStream, gameStream, playMatch } from './match.ts';
import { seatName, setTable } from './seating.ts';

const USUAL_GAMES = 5000;
const USUAL_GAMES_WITH_SEARCH = 100;

const BOTS_OPTION = z
  .array(z.string())
  .min(1)
  .default(['greedy'])
  .describe(`One bot a seat, or one for the fewest seats that can play: ${BOT_CHOICES}`);

/** The scenario seed of an experiment's game. Counting on from one draw means that no two games share it. */
const seedOfGame = (seed: number, number: number): number =>
  (new Random(seed).between(0, MAX_SEED) + number) % (MAX_SEED + 1);

/** Each game moves every bot one seat on. */
const lineUp = (bots: readonly Bot[], number: number): Bot[] =>
  bots.map((_, seat) => bots.at((seat - number + 1) % bots.length)!);

function botsOf(game: AnyTurnGame, variant: Variant): Bot[] {
  const bots = BOTS_OPTION.parse(variant.options.bots).map((name, at) =>
    botNamed(name, variant.placeOf('bots', at)),
  );
  return bots.length > 1 ? bots : Array<Bot>(game.seats(variant.rules).min).fill(bots[0]!);
}

function prepare(game: AnyTurnGame, variant: Variant, host: Host): Experiment {
  const { rules } = variant;
  const bots = botsOf(game, variant);
  const options = Object.fromEntries(Object.entries(variant.options).filter(([option]) => option !== 'bots'));
  const table = setTable(
    game,
    {
      rules,
      options,
      seats: bots.map((_, seat) => seatName(seat)),
      placeOf: (option, entry) => variant.placeOf(option === 'seats' ? 'bots' : option, entry),
    },
    host,
  );

  const measures: Measure[] = [];
  const list = (measure: Measure): number => measures.push(measure) - 1;
  const seatRates = bots.map((_, seat) => `seat${seat + 1}`);
  const seatWins = seatRates.map((name) => list(rate(name)));
  const draws = list(rate('draw'));
  const botNames = [...new Set(bots.map(({ name }) => name))];
  const botWins = new Map(botNames.length > 1 ? botNames.map((name) => [name, list(rate(name))]) : []);
  const length = list({ table: 'game_length', row: 'moves', column: 'mean', unit: 'mean' });
  const ends = table.ends.map((row) => list({ table: 'end_reasons', row, column: 'share', unit: 'share' }));
  const firstOwnMeasure = measures.length;

  function play(seed: number, number: number, tally: Tally): void {
    const gameSeed = seedOfGame(seed, number);
    const seated = lineUp(bots, number);
    const position = table.start(gameStream(gameSeed));
    const players = seated.map((bot, seat) => bot.sit(table, seat, botStream(gameSeed, seat)));
    tally.add(length, playMatch(position, players), 1);

    const { end, results } = position.outcome()!;
    results.forEach((result, seat) => {
      const won = Number(result === 'win');
      const botRate = botWins.get(seated[seat]!.name);
      tally.add(seatWins[seat]!, won, 1);
      if (botRate !== undefined) tally.add(botRate, won, 1);
    });
    tally.add(draws, Number(results.includes('draw')), 1);
    ends.forEach((measure, at) => tally.add(measure, Number(table.ends[at] === end), 1));
    table.measure(position, { add: (own, amount, base) => tally.add(firstOwnMeasure + own, amount, base) });
  }

  return {
    measures: [...measures, ...table.measures],
    rateMeaning: 'games won',
    // Whoever seats different bots is asking which of them is stronger.
    rivals: botNames.length > 1 ? botNames : seatRates.slice(0, table.sides),
    usualGames: bots.some(({ searches }) => searches)
      ? USUAL_GAMES_WITH_SEARCH
      : (table.usualGames ?? USUAL_GAMES),
    play,
    export: (seed, number) => ({
      extension: 'yaml',
      text: stringify({
        game: game.name,
        seed: seedOfGame(seed, number),
        rules: changesIn(game.rules, rules),
        ...options,
        seats: lineUp(bots, number).map(({ name }) => ({ bot: name })),
      }),
    }),
  };
}

export const experimentDesign = (game: AnyTurnGame): ExperimentDesign => ({
  options: z.strictObject({ bots: BOTS_OPTION, ...game.options.shape }),
  prepare: (variant, host) => prepare(game, variant, host),
});
