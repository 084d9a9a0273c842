import type { Config, Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { sumBy } from '../core/lists.ts';
import { deriveSeed } from '../core/random.ts';
import { createBrokenBot, createRandomPolicy, type Bot } from './bots.ts';
import type { Outcome, Policy, TurnGame } from './contract.ts';
import { FactionDealer } from './factions.ts';
import {
  CodeFault,
  EndlessGame,
  listFactions,
  playMatch,
  runTraced,
  seatName,
  setUpMatch,
  Stall,
  type Deal,
} from './match.ts';
import { RepeatCheck } from './repeat-check.ts';
import { deriveGameSeed } from './sampler.ts';

/** The games that each of the user's bots first plays against random moves, on deals that no rated game has. */
export const TRIAL_GAMES = 6;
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
  /** Each bot's mean score over its seats, in a game that is played for the score. */
  readonly scores?: readonly number[] | undefined;
  /** True if a limit of the game's own cut it short. */
  readonly isCapped?: boolean;
  /** The fault by which the loser forfeited the game. */
  readonly fault?: CodeFault;
  /** True if the game counts as a draw because it never ended. */
  readonly isUnfinished?: true;
}

export const findForfeiter = (pair: EntrantPair, { winner }: RefereedGame): Bot => pair[1 - winner!]!.bot;

/** Plays the games of two bots, which take every other seat where the game needs more than two. */
export class Referee {
  readonly repeatCheck = new RepeatCheck();
  readonly dealer: FactionDealer;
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
    this.dealer = new FactionDealer(listFactions(game, this.setup), this.names.length);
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
  play(pair: EntrantPair, deal: Deal, number?: number): RefereedGame {
    const bots = pair.map(({ bot }) => bot);
    const log: string[] = [];
    try {
      return this.judge(this.repeatCheck.play(bots, number, () => this.playToEnd(pair, deal, log)));
    } catch (error) {
      // The game ends under random play, so these bots keep it going, though with legal moves.
      if (error instanceof EndlessGame)
        return { winner: undefined, scores: this.scoreAtRandom(deal, log), isUnfinished: true };
      if (!(error instanceof CodeFault) || error.seat === undefined) throw error;
      const winner = 1 - (error.seat % 2);
      // The bot at fault gets the lower score, so that it loses this game too.
      const scores = this.scoreAtRandom(deal, log)?.toSorted((a, b) => (winner === 0 ? b - a : a - b));
      return { winner, scores, fault: error };
    }
  }

  /**
   * Plays a forfeited game again, and describes the fault. A program restarts after a fault, so the stderr in the second
   * message holds nothing of this worker's earlier games, and is the same on any number of workers.
   */
  describeForfeit(pair: EntrantPair, deal: Deal, forfeit: RefereedGame): string {
    const again = this.play(pair, deal);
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
    let stall: Stall | undefined;
    for (const { fault } of this.playTrials(entrant, seed)) {
      if (!(fault instanceof Stall)) return entrant;
      stall ??= fault;
    }
    const { name } = entrant.bot;
    const trials = `all ${TRIAL_GAMES} trial games against random moves`;
    const reason = `the bot ${name} was not asked, since it stalled in ${trials}. In the first, ${stall!.reason}`;
    return this.enter(createBrokenBot(name, new InputError(reason, stall!.place)));
  }

  /** Plays the trial games one at a time, for as long as the caller asks for another. */
  *playTrials(entrant: Entrant, seed: number): Generator<RefereedGame> {
    const opponent = this.enter({ name: 'random', policy: () => createRandomPolicy(this.game) });
    for (let trial = 1; trial <= TRIAL_GAMES; trial++) {
      yield this.play(trial % 2 === 1 ? [entrant, opponent] : [opponent, entrant], {
        seed: deriveGameSeed(deriveSeed(seed, 'trial games'), trial),
        factions: this.dealer.deal(seed, trial),
      });
    }
  }

  private playToEnd(pair: EntrantPair, deal: Deal, log: string[]): Outcome {
    const { game, setup, names } = this;
    const policies = names.map((_, seat) => pair[seat % 2]!.policies[seat]!);
    const isLogged = [game, pair[0].bot, pair[1].bot].some(({ isOwn }) => isOwn);
    // A bot's `watch` may start the game over.
    log.length = 0;
    return runTraced(deal, log, () => {
      const { state } = playMatch(game, setup, policies, deal, { log: isLogged ? log : undefined });
      return game.outcome(state)!;
    });
  }

  private judge({ end, results, scores }: Outcome): RefereedGame {
    const { objective, caps } = this.game;
    const rankBestSeat = (side: number): number =>
      BEST_FIRST.findIndex((best) => results.some((result, seat) => seat % 2 === side && result === best));
    const averageSeats = (side: number): number => {
      const own = scores!.filter((_, seat) => seat % 2 === side);
      return sumBy(own, Number) / own.length;
    };
    return {
      winner: rankBestSeat(0) === rankBestSeat(1) ? undefined : Number(rankBestSeat(1) < rankBestSeat(0)),
      scores: objective === 'score' ? [0, 1].map(averageSeats) : undefined,
      isCapped: caps?.includes(end),
    };
  }

  /**
   * The scores of a game that was broken off, once random moves have finished it, if it is played for the score. Where
   * it is too near the limit of moves for that, the later half of its moves is dropped first.
   */
  private scoreAtRandom(deal: Deal, log: readonly string[]): readonly number[] | undefined {
    const { game, setup, names } = this;
    if (game.objective !== 'score') return undefined;
    let played = 0;
    const policy: Policy = (state, random) =>
      played < log.length ? game.parse(state, log[played++]!) : createRandomPolicy(game)(state, random);
    const policies = names.map(() => policy);
    try {
      return this.judge(game.outcome(playMatch(game, setup, policies, deal).state)!).scores;
    } catch (error) {
      if (!(error instanceof EndlessGame) || log.length === 0) throw error;
      return this.scoreAtRandom(deal, log.slice(0, Math.floor(log.length / 2)));
    }
  }
}
