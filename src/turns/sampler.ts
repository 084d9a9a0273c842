import * as z from 'zod';
import type { Config, Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { distinct } from '../core/lists.ts';
import { MAX_SEED, Random } from '../core/random.ts';
import { listChanges, toSettings } from '../core/rule-table.ts';
import type { Sampler, SeatedBot } from '../core/sampler.ts';
import { counted } from '../core/wording.ts';
import { createAblation } from './ablation.ts';
import { BOT_CHOICES, countEarlierSeats, findBot, type Bot } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { FactionDealer } from './factions.ts';
import {
  checkSeats,
  listFactions,
  MOST_SEATS,
  playMatch,
  runTraced,
  seatName,
  setUpMatch,
  type Deal,
} from './match.ts';
import { describeFigures, type FinishedGame } from './measures.ts';
import { RepeatCheck } from './repeat-check.ts';
import { formatScenario } from './scenario.ts';

const USUAL_SEATS = 2;
const USUAL_GAMES = 5000;
const USUAL_GAMES_WITH_SEARCH = 100;

export const buildBotsOption = (game: TurnGame): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z
    .array(z.string())
    .min(1)
    .default([game.greedy ? 'greedy' : 'random'])
    .describe(`One bot a seat, or one for every seat: ${BOT_CHOICES}`);

export const SEATS_OPTION = z
  .int()
  .min(1)
  .max(MOST_SEATS)
  .optional()
  .describe('The number of players (default: one for each bot, or else two if the rules allow it)');

export const PAIRED_OPTION = z
  .boolean()
  .optional()
  .describe(
    'Deal the same games again to bots of your own, for narrower intervals; they must remember no earlier game',
  );

const NOTHING_TO_PAIR = 'paired has no effect, since these bots always meet the same games in every variant';

/** The scenario seed of an experiment's game. Seeds count up from one draw, so no two games share one. */
export const deriveGameSeed = (seed: number, number: number): number =>
  (new Random(seed).between(0, MAX_SEED) + number) % (MAX_SEED + 1);

/** Rotates a list of seats for a numbered game: each game moves every bot one seat on. */
const rotateSeats = <Item>(items: readonly Item[], number: number): Item[] =>
  items.map((_, seat) => items.at((seat - number + 1) % items.length)!);

/** One bot a seat. With more seats than bots, the bots take the seats in turn. */
function findSeatedBots(game: TurnGame, offered: readonly Bot[], { rules, options, placeOf }: Config): Bot[] {
  const bots = buildBotsOption(game)
    .parse(options.bots)
    .map((name, at) => findBot(name, placeOf('bots', at), offered));
  const { min, max } = game.seats(rules);
  const usual = bots.length > 1 ? bots.length : Math.max(min, Math.min(max, USUAL_SEATS));
  const seats = SEATS_OPTION.parse(options.seats) ?? usual;
  checkSeats(game, rules, seats, placeOf(options.seats === undefined ? 'bots' : 'seats'));
  if (seats < bots.length)
    throw new InputError(
      `${counted(bots.length, 'bot')} do not fit in ${counted(seats, 'seat')}`,
      placeOf('seats'),
    );
  return Array.from({ length: seats }, (_, seat) => bots[seat % bots.length]!);
}

function describeBots(bots: readonly Bot[]): string {
  const names = bots.map(({ name }) => name);
  if (distinct(names).length > 1) return `${names.join(' against ')}, changing seats each game`;
  return `the bot ${names[0]!}${bots.length > 1 ? ` in each of ${bots.length} seats` : ''}`;
}

/** The bots to suggest beside the one in every seat: the game's strongest two, which it offers last. */
function findSeatedBot(bots: readonly Bot[], offered: readonly Bot[]): SeatedBot | undefined {
  const [name, ...rest] = distinct(bots.map((bot) => bot.name)) as [string, ...string[]];
  const others = distinct(offered.map((bot) => bot.name)).filter(
    (other) => other !== name && other !== 'first',
  );
  return rest.length > 0 ? undefined : { name, others: others.slice(-2) };
}

/** One variant's bots at their seats, ready to play its numbered games. */
interface SeatedBots {
  readonly setup: unknown;
  /** The game's own options, without those that only an experiment has. */
  readonly options: Config['options'];
  /** In the seat order of the first game. */
  readonly policies: readonly Policy[];
  readonly repeatCheck: RepeatCheck;
}

function seatBots(game: TurnGame, bots: readonly Bot[], config: Config, host: Host): SeatedBots {
  const { rules, placeOf } = config;
  const options = Object.fromEntries(
    Object.entries(config.options).filter(([option]) => option in game.options.shape),
  );
  const names = bots.map((_, seat) => seatName(seat));
  const setup = setUpMatch(game, { rules, options, seats: names, placeOf }, host);
  const repeatCheck = new RepeatCheck();
  const policies = bots.map((bot, seat) =>
    bot.policy(game, setup, {
      rules,
      names,
      earlierSeats: countEarlierSeats(bots, seat),
      ask: repeatCheck.ask,
    }),
  );
  return { setup, options, policies, repeatCheck };
}

/** `cycle` is the number of games after which every faction has had every seat equally often. */
function chooseUsualGames(game: TurnGame, bots: readonly Bot[], cycle: number): number {
  const games = bots.some(({ searches }) => searches)
    ? USUAL_GAMES_WITH_SEARCH
    : (game.usualGames ?? USUAL_GAMES);
  return cycle > games ? games : Math.ceil(games / cycle) * cycle;
}

/** Makes the sampler through which an experiment plays one variant of a turn game. */
export function createSampler(
  game: TurnGame,
  offered: readonly Bot[],
  config: Config,
  host: Host,
): Sampler<FinishedGame> {
  const { rules } = config;
  const bots = findSeatedBots(game, offered, config);
  const { setup, options, policies, repeatCheck } = seatBots(game, bots, config, host);
  const dealer = new FactionDealer(listFactions(game, setup), bots.length);
  // Bots that differ go once round the seats with each line-up of factions.
  const gamesOfLineUp = bots.every(({ name }) => name === bots[0]!.name) ? 1 : bots.length;
  const dealGame = (seed: number, number: number): Deal => ({
    seed: deriveGameSeed(seed, number),
    factions: dealer.deal(seed, Math.ceil(number / gamesOfLineUp)),
  });
  const mayRemember = bots.some((bot) => bot.mayRemember);
  const isPaired = config.options.paired === true;
  const needsOwnSeed = mayRemember && !isPaired;
  // Printing each move would slow the built-in games, whose faults are not the user's to trace.
  const isLogged = [game, ...bots].some(({ isOwn }) => isOwn);

  /** The repeat check skips a game that is played with other policies than its own. */
  function playGame(seed: number, number: number, otherPolicies?: readonly Policy[]): FinishedGame {
    const deal = dealGame(seed, number);
    const seated = otherPolicies ?? rotateSeats(policies, number);
    return repeatCheck.play(bots, otherPolicies ? undefined : number, () => {
      const log: string[] = [];
      return runTraced(deal, log, () => {
        const { state, length } = playMatch(game, setup, seated, deal, { log: isLogged ? log : undefined });
        return { deal, log, state, length, outcome: game.outcome(state)!, bots: rotateSeats(bots, number) };
      });
    });
  }

  return {
    description:
      describeBots(bots) +
      (dealer.factions.length > 0
        ? `, with ${dealer.factions.length} factions dealt ${dealer.cycleLength > 1 ? 'evenly' : 'at random'}`
        : ''),
    seats: bots.length,
    bot: findSeatedBot(bots, offered),
    ...describeFigures(game, setup, bots, config),
    usualGames: chooseUsualGames(
      game,
      bots,
      dealer.factions.length > 0 ? dealer.cycleLength * gamesOfLineUp : 1,
    ),
    caps: game.caps,
    capAdvice: game.adviseOnCaps?.(rules),
    ablation:
      game.components &&
      createAblation(game.components, setup, {
        seats: bots.length,
        objective: game.objective,
        needsOwnSeed,
        listPolicies: (number) => rotateSeats(policies, number),
        play: (seed, number, seated) => playGame(seed, number, seated).outcome,
      }),
    needsOwnSeed,
    refusals: new Map(isPaired && !mayRemember ? [['paired', NOTHING_TO_PAIR]] : []),
    play: playGame,
    ...(isLogged && { listNotes: () => repeatCheck.takeNotes() }),
    export(experimentSeed, number) {
      const { seed, factions } = dealGame(experimentSeed, number);
      const text = formatScenario(game, {
        seed,
        rules: listChanges(game.rules.forRun({ settings: toSettings(rules), options, host }), rules),
        ...options,
        seats: rotateSeats(bots, number).map(({ name }, seat) => ({ faction: factions[seat], bot: name })),
      });
      return { extension: 'yaml', text };
    },
  };
}
