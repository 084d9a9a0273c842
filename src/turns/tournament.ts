import * as z from 'zod';
import type { Config, Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { sumBy } from '../core/lists.ts';
import { deriveSeed } from '../core/random.ts';
import { mean, rate, share, type Count, type Sampler } from '../core/sampler.ts';
import { quote } from '../core/wording.ts';
import { createBrokenBot, findBot, type Bot } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { CodeFault, EndlessGame, playMatch, runTraced, seatName, setUpMatch, Stall } from './match.ts';
import { RepeatCheck } from './repeat-check.ts';
import { deriveGameSeed } from './sampler.ts';
import { createRandomPolicy } from './search.ts';

/** A pair plays each deal twice, and swaps seats in between. */
export const GAMES_A_DEAL = 2;
/** Sums must be whole numbers, so a win is worth 2 points and a draw 1. */
const POINTS_A_WIN = 2;

/** The tables whose row is a bot, and whose column is its opponent. A bot's rate is its score against all. */
export type PairTable = 'score' | 'wins' | 'forfeits';

/** The figure that counts, over all pairs, the games that never ended. */
export const UNFINISHED = { table: 'unfinished', row: 'games', column: 'all', unit: 'mean' } as const;

/** All the games of one deal. */
interface Deal {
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

function buildMeasures(names: readonly string[]): Sampler<Deal>['measures'] {
  /** Adds up what a bot got from its two games against an opponent. `side` is its place in the pair. */
  const total =
    (worth: (result: RefereedGame, side: number) => number) =>
    ({ results }: Deal, bot: number, opponent: number): number =>
      bot === opponent ? 0 : worth(results[bot]![opponent]!, 0) + worth(results[opponent]![bot]!, 1);
  const wins = total(({ winner }, side) => Number(winner === side));
  const points = total(({ winner }, side) =>
    winner === undefined ? 1 : POINTS_A_WIN * Number(winner === side),
  );
  const forfeits = total(({ winner, fault }, side) => Number(fault !== undefined && winner !== side));
  const most = POINTS_A_WIN * GAMES_A_DEAL;
  const all = [...names.keys()];
  const countScore = (deal: Deal, bot: number): Count => [
    sumBy(all, (opponent) => points(deal, bot, opponent)),
    most * (names.length - 1),
  ];

  return [
    ...names.map((name, bot) => rate<Deal>(name, (deal) => countScore(deal, bot))),
    {
      ...UNFINISHED,
      count: ({ results }) => [results.flat().filter((result) => result?.isUnfinished).length, 1],
    },
    ...names.flatMap((row, bot) =>
      names.flatMap((column, opponent) =>
        bot === opponent
          ? []
          : [
              share<Deal>('score', row, column, (deal) => [points(deal, bot, opponent), most]),
              mean<Deal>('wins', row, column, (deal) => [wins(deal, bot, opponent), 1]),
              mean<Deal>('forfeits', row, column, (deal) => [forfeits(deal, bot, opponent), 1]),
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
): Sampler<Deal> {
  const referee = new Referee(game, config, host);
  const entrants = findEntrants(offered, config).map((bot) => referee.enter(bot));
  const names = entrants.map(({ bot }) => bot.name);
  let admitted: readonly Entrant[] | undefined;
  /** For each bot's name, the number of the earliest deal in which a fault of the bot has been described. */
  const firstFaults = new Map<string, number>();

  function play(seed: number, number: number): Deal {
    const all = (admitted ??= entrants.map((entrant) => referee.admit(entrant, seed)));
    const faults = new Map<string, string>();

    function playPair(first: number, second: number): RefereedGame {
      const pair: EntrantPair = [all[first]!, all[second]!];
      const gameNumber = ((number - 1) * all.length + first) * all.length + second;
      const dealSeed = pair.some(({ bot }) => bot.mayRemember)
        ? deriveGameSeed(deriveSeed(seed, 'fresh deals'), gameNumber)
        : deriveGameSeed(seed, number);
      const result = referee.play(pair, dealSeed, number);
      if (!result.fault) return result;
      const { name } = findForfeiter(pair, result);
      if (number < (firstFaults.get(name) ?? Infinity)) {
        firstFaults.set(name, number);
        faults.set(name, referee.describeForfeit(pair, dealSeed, result));
      }
      return result;
    }

    const results = all.map((_, first) =>
      all.map((__, second) => (first === second ? undefined : playPair(first, second))),
    );
    return { results, faults };
  }

  return {
    measures: buildMeasures(names),
    rateMeaning: 'points taken',
    rivals: names,
    play,
    export() {
      throw new Error('a deal is many games, and no one input');
    },
    listNotes: ({ faults }) => [...faults, ...referee.repeatCheck.takeNotes()],
  };
}

/** The games that each of the user's bots first plays against random moves, on deals that no rated game has. */
const TRIAL_GAMES = 6;
const BEST_FIRST = ['win', 'draw', 'loss'] as const;

export interface Entrant {
  readonly bot: Bot;
  /** One for each seat. */
  readonly policies: readonly Policy[];
}

/** The entrant in the first seat, and its opponent. */
export type EntrantPair = readonly [Entrant, Entrant];

export interface RefereedGame {
  /** The winner's index in the pair; undefined after a draw. */
  readonly winner: number | undefined;
  /** The fault by which the loser forfeited the game. */
  readonly fault?: CodeFault;
  /** True if the game counts as a draw because it never ended. */
  readonly isUnfinished?: true;
}

const findForfeiter = (pair: EntrantPair, { winner }: RefereedGame): Bot => pair[1 - winner!]!.bot;

/** Plays the games of two bots, which take every other seat where the game needs more than two. */
class Referee {
  readonly repeatCheck = new RepeatCheck();
  private readonly names: readonly string[];
  private readonly setup: unknown;

  constructor(
    private readonly game: TurnGame,
    private readonly config: Config,
    host: Host,
  ) {
    const { min, max } = game.seats(config.rules);
    if (max < 2)
      throw new InputError(
        `${game.title} has only one seat, so two bots cannot meet; measure each with "sim balance --bots"`,
      );
    this.names = Array.from({ length: Math.max(min, 2) }, (_, seat) => seatName(seat));
    const options = Object.fromEntries(
      Object.entries(config.options).filter(([name]) => name !== 'entrants'),
    );
    this.setup = setUpMatch(game, { ...config, options, seats: this.names }, host);
  }

  enter(bot: Bot): Entrant {
    const { game, setup, names, config } = this;
    const match = { rules: config.rules, names, ask: this.repeatCheck.ask };
    return {
      bot,
      policies: names.map((_, seat) =>
        bot.policy(game, setup, { ...match, earlierSeats: Math.floor(seat / 2) }),
      ),
    };
  }

  /** Plays one game. A rated game has the `number` of its deal, and a trial game has none. */
  play(pair: EntrantPair, seed: number, number?: number): RefereedGame {
    const bots = pair.map(({ bot }) => bot);
    try {
      return { winner: this.repeatCheck.play(bots, number, () => this.findWinner(pair, seed)) };
    } catch (error) {
      // The game ends under random play, so these bots keep it going, though with legal moves.
      if (error instanceof EndlessGame) return { winner: undefined, isUnfinished: true };
      if (!(error instanceof CodeFault) || error.seat === undefined) throw error;
      return { winner: 1 - (error.seat % 2), fault: error };
    }
  }

  /**
   * Plays a forfeited game again, and describes the fault. A program restarts after a fault, so the stderr in the second
   * message holds nothing of this worker's earlier games, and is the same on any number of workers.
   */
  describeForfeit(pair: EntrantPair, seed: number, forfeit: RefereedGame): string {
    const again = this.play(pair, seed);
    if (!again.fault)
      this.repeatCheck.report(
        findForfeiter(pair, forfeit),
        'forfeited a game that it finished when it was played again',
      );
    const { message } = (again.winner === forfeit.winner ? again.fault : undefined) ?? forfeit.fault!;
    return `With ${pair[0].bot.name} in seat 1 and ${pair[1].bot.name} in seat 2:\n${message}`;
  }

  /** A bot that stalls in every trial game is not asked again, since waiting for it in each game would take hours. */
  admit(entrant: Entrant, seed: number): Entrant {
    if (!entrant.bot.isOwn) return entrant;
    const opponent = this.enter({ name: 'random', policy: () => createRandomPolicy(this.game) });
    let stall: Stall | undefined;
    for (let trial = 1; trial <= TRIAL_GAMES; trial++) {
      const pair: EntrantPair = trial % 2 === 1 ? [entrant, opponent] : [opponent, entrant];
      const { fault } = this.play(pair, deriveGameSeed(deriveSeed(seed, 'trial games'), trial));
      if (!(fault instanceof Stall)) return entrant;
      stall ??= fault;
    }
    const { name } = entrant.bot;
    const trials = `all ${TRIAL_GAMES} trial games against random moves`;
    const reason = `the bot ${name} was not asked, since it stalled in ${trials}. In the first, ${stall!.reason}`;
    return this.enter(createBrokenBot(name, new InputError(reason, stall!.place)));
  }

  private findWinner(pair: EntrantPair, seed: number): number | undefined {
    const { game, setup, names } = this;
    const policies = names.map((_, seat) => pair[seat % 2]!.policies[seat]!);
    const log: string[] = [];
    const isLogged = [game, pair[0].bot, pair[1].bot].some(({ isOwn }) => isOwn);
    const { results } = runTraced(seed, log, () => {
      const { state } = playMatch(game, setup, policies, seed, { log: isLogged ? log : undefined });
      return game.outcome(state)!;
    });
    const rankBestSeat = (side: number): number =>
      BEST_FIRST.findIndex((best) => results.some((result, seat) => seat % 2 === side && result === best));
    return rankBestSeat(0) === rankBestSeat(1) ? undefined : Number(rankBestSeat(1) < rankBestSeat(0));
  }
}
