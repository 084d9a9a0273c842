import * as z from 'zod';
import type { Config, Host } from '../core/game-input.ts';
import { distinct } from '../core/lists.ts';
import { MAX_SEED, Random } from '../core/random.ts';
import { listChanges, toSettings } from '../core/rule-table.ts';
import type { Sampler, SeatedBot } from '../core/sampler.ts';
import { createAblation } from './ablation.ts';
import { BOT_CHOICES, countEarlierSeats, findBot, type Bot } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { playMatch, runTraced, seatName, setUpMatch } from './match.ts';
import { describeFigures, type FinishedGame } from './measures.ts';
import { RepeatCheck } from './repeat-check.ts';
import { formatScenario } from './scenario.ts';

const USUAL_GAMES = 5000;
const USUAL_GAMES_WITH_SEARCH = 100;

export const buildBotsOption = (game: TurnGame): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z
    .array(z.string())
    .min(1)
    .default([game.greedy ? 'greedy' : 'random'])
    .describe(`One bot a seat, or one for the fewest seats that can play: ${BOT_CHOICES}`);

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
const lineUp = <Item>(items: readonly Item[], number: number): Item[] =>
  items.map((_, seat) => items.at((seat - number + 1) % items.length)!);

function findSeatedBots(game: TurnGame, offered: readonly Bot[], { rules, options, placeOf }: Config): Bot[] {
  const bots = buildBotsOption(game)
    .parse(options.bots)
    .map((name, at) => findBot(name, placeOf('bots', at), offered));
  return bots.length > 1 ? bots : Array<Bot>(game.seats(rules).min).fill(bots[0]!);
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
  const { rules } = config;
  const options = Object.fromEntries(
    Object.entries(config.options).filter(([option]) => option !== 'bots' && option !== 'paired'),
  );
  const placeOf: Config['placeOf'] = (option, at) => config.placeOf(option === 'seats' ? 'bots' : option, at);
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
  const mayRemember = bots.some((bot) => bot.mayRemember);
  const isPaired = config.options.paired === true;
  const needsOwnSeed = mayRemember && !isPaired;
  // Printing each move would slow the built-in games, whose faults are not the user's to trace.
  const isLogged = [game, ...bots].some(({ isOwn }) => isOwn);

  /** The repeat check skips a game that is played with other policies than its own. */
  function playGame(experimentSeed: number, number: number, otherPolicies?: readonly Policy[]): FinishedGame {
    const seed = deriveGameSeed(experimentSeed, number);
    const seated = otherPolicies ?? lineUp(policies, number);
    return repeatCheck.play(bots, otherPolicies ? undefined : number, () => {
      const log: string[] = [];
      return runTraced(seed, log, () => {
        const { state, length } = playMatch(game, setup, seated, seed, { log: isLogged ? log : undefined });
        return { seed, log, state, length, outcome: game.outcome(state)!, bots: lineUp(bots, number) };
      });
    });
  }

  return {
    description: describeBots(bots),
    bot: findSeatedBot(bots, offered),
    ...describeFigures(game, setup, bots),
    usualGames: bots.some(({ searches }) => searches)
      ? USUAL_GAMES_WITH_SEARCH
      : (game.usualGames ?? USUAL_GAMES),
    caps: game.caps,
    capAdvice: game.adviseOnCaps?.(rules),
    ablation:
      game.components &&
      createAblation(game.components, setup, {
        seats: bots.length,
        objective: game.objective,
        needsOwnSeed,
        listPolicies: (number) => lineUp(policies, number),
        play: (seed, number, seated) => playGame(seed, number, seated).outcome,
      }),
    needsOwnSeed,
    refusals: new Map(isPaired && !mayRemember ? [['paired', NOTHING_TO_PAIR]] : []),
    play: playGame,
    ...(isLogged && { listNotes: () => repeatCheck.takeNotes() }),
    export: (seed, number) => ({
      extension: 'yaml',
      text: formatScenario(game, {
        seed: deriveGameSeed(seed, number),
        rules: listChanges(game.rules.forRun({ settings: toSettings(rules), options, host }), rules),
        ...options,
        seats: lineUp(bots, number).map(({ name }) => ({ bot: name })),
      }),
    }),
  };
}
