import * as z from 'zod';
import type { Config, Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { sumBy } from '../core/lists.ts';
import { deriveSeed } from '../core/random.ts';
import {
  countFraction,
  mean,
  measureMatchups,
  rate,
  type Count,
  type Sampler,
  type Unit,
} from '../core/sampler.ts';
import { quote } from '../core/wording.ts';
import { findBot, type Bot } from './bots.ts';
import type { TurnGame } from './contract.ts';
import { findForfeiter, Referee, type Entrant, type EntrantPair, type RefereedGame } from './referee.ts';
import { deriveGameSeed } from './sampler.ts';

/** A pair plays each deal twice, and swaps seats in between. */
export const GAMES_A_DEAL = 2;

/** The tables, beside the matchups, whose row is a bot and whose column is its opponent. */
export type PairTable = 'score' | 'wins' | 'forfeits';

/** The figure that counts, over all pairs, the games that never ended. */
export const UNFINISHED = { table: 'unfinished', row: 'games', column: 'all', unit: 'mean' } as const;

/** The figure that counts, over all pairs, the games that a limit of the game's own cut short. */
export const CAPPED = { ...UNFINISHED, table: 'capped' } as const;

/** All the games of one deal. */
interface PlayedDeal {
  /** Indexed by the bot in the first seat, and then by its opponent. */
  readonly results: readonly (readonly (RefereedGame | undefined)[])[];
  /** Each bot's first fault, by its name, unless a fault of an earlier deal has been reported. */
  readonly faults: ReadonlyMap<string, string>;
}

function findEntrants(offered: readonly Bot[], { options, placeOf }: Config): Bot[] {
  const bots = z
    .array(z.string())
    .parse(options.entrants)
    .map((name, at) => findBot(name, placeOf('entrants', at), offered));
  const twice = bots.find(({ name }, at) => bots.findIndex((other) => other.name === name) < at);
  if (twice) throw new InputError(`${quote(twice.name)} is given twice`, placeOf('entrants'));
  return bots;
}

/** A win scores 1 and a draw a half, unless the game is played for scores of its own, whose unit is `mean`. */
function buildMeasures(names: readonly string[], unit: Unit): Sampler<PlayedDeal>['measures'] {
  /** Adds up what a bot got from its two games against an opponent. `side` is its place in the pair. */
  const total =
    (worth: (result: RefereedGame, side: number) => number) =>
    ({ results }: PlayedDeal, bot: number, opponent: number): number =>
      bot === opponent ? 0 : worth(results[bot]![opponent]!, 0) + worth(results[opponent]![bot]!, 1);
  const wins = total(({ winner }, side) => Number(winner === side));
  const points = total(({ winner, scores }, side) =>
    unit === 'mean' ? scores![side]! : winner === undefined ? 0.5 : Number(winner === side),
  );
  const forfeits = total(({ winner, fault }, side) => Number(fault !== undefined && winner !== side));
  const all = [...names.keys()];
  const countScore = (deal: PlayedDeal, bot: number): Count =>
    countFraction(
      sumBy(all, (opponent) => points(deal, bot, opponent)),
      GAMES_A_DEAL * (names.length - 1),
    );
  const countGames =
    (flag: 'isUnfinished' | 'isCapped') =>
    ({ results }: PlayedDeal): Count => [results.flat().filter((result) => result?.[flag]).length, 1];

  return [
    ...names.map((name, bot) => rate<PlayedDeal>(name, (deal) => countScore(deal, bot), unit)),
    { ...UNFINISHED, count: countGames('isUnfinished') },
    { ...CAPPED, count: countGames('isCapped') },
    ...measureMatchups<PlayedDeal>(names, unit, (deal, bot, opponent) =>
      countFraction(
        points(deal, bot, opponent) - (unit === 'mean' ? points(deal, opponent, bot) : 0),
        GAMES_A_DEAL,
      ),
    ),
    ...names.flatMap((row, bot) =>
      names.flatMap((column, opponent) =>
        bot === opponent
          ? []
          : [
              {
                ...mean<PlayedDeal>('score', row, column, (deal) =>
                  countFraction(points(deal, bot, opponent), GAMES_A_DEAL),
                ),
                unit,
              },
              mean<PlayedDeal>('wins', row, column, (deal) => [wins(deal, bot, opponent), 1]),
              mean<PlayedDeal>('forfeits', row, column, (deal) => [forfeits(deal, bot, opponent), 1]),
            ],
      ),
    ),
  ];
}

/**
 * A tournament of the `entrants`. Each of its numbered games is one deal, which every pair plays from both seats. A
 * pair with a bot that may remember is dealt afresh for each of those two games.
 */
export function createPairingSampler(
  game: TurnGame,
  offered: readonly Bot[],
  config: Config,
  host: Host,
): Sampler<PlayedDeal> {
  const referee = new Referee(game, config, host);
  const entrants = findEntrants(offered, config).map((bot) => referee.enter(bot));
  const names = entrants.map(({ bot }) => bot.name);
  let admitted: readonly Entrant[] | undefined;
  /** For each bot's name, the number of the earliest deal in which a fault of the bot has been described. */
  const firstFaults = new Map<string, number>();

  function play(seed: number, number: number): PlayedDeal {
    const all = (admitted ??= entrants.map((entrant) => referee.admit(entrant, seed)));
    const faults = new Map<string, string>();
    // The factions stay in their seats while a pair swaps, so each bot plays each of them.
    const factions = referee.dealer.deal(seed, number);

    function playPair(first: number, second: number): RefereedGame {
      const pair: EntrantPair = [all[first]!, all[second]!];
      const gameNumber = ((number - 1) * all.length + first) * all.length + second;
      const dealSeed = pair.some(({ bot }) => bot.mayRemember)
        ? deriveGameSeed(deriveSeed(seed, 'fresh deals'), gameNumber)
        : deriveGameSeed(seed, number);
      const deal = { seed: dealSeed, factions };
      const result = referee.play(pair, deal, number);
      if (!result.fault) return result;
      const { name } = findForfeiter(pair, result);
      if (number < (firstFaults.get(name) ?? Infinity)) {
        firstFaults.set(name, number);
        faults.set(name, referee.describeForfeit(pair, deal, result));
      }
      return result;
    }

    const results = all.map((_, first) =>
      all.map((__, second) => (first === second ? undefined : playPair(first, second))),
    );
    return { results, faults };
  }

  return {
    capAdvice: game.adviseOnCaps?.(config.rules),
    measures: buildMeasures(names, game.objective === 'score' ? 'mean' : 'share'),
    rateMeaning: 'points taken',
    rivals: names,
    play,
    export() {
      throw new Error('a deal is many games, and no one input');
    },
    listNotes: ({ faults }) => [...faults, ...referee.repeatCheck.takeNotes()],
  };
}
