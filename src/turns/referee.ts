import type { Config, Host } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { deriveSeed } from '../core/random.ts';
import type { Bot } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { CodeFault, EndlessGame, Stall, traced } from './faults.ts';
import { playMatch, seatName, setUpMatch } from './match.ts';
import { createBrokenBot } from './own-bot.ts';
import { RepeatCheck } from './repeat-check.ts';
import { deriveGameSeed } from './sampler.ts';
import { createRandomPolicy } from './search.ts';

/** The games that each of the user's bots first plays against random moves, on deals that no rated game has. */
const TRIAL_GAMES = 6;
const BEST_FIRST = ['win', 'draw', 'loss'] as const;

export interface Entrant {
  readonly bot: Bot;
  /** One a seat. */
  readonly policies: readonly Policy[];
}

/** The one that has the first seat, and the other. */
export type EntrantPair = readonly [Entrant, Entrant];

export interface PairResult {
  /** Of the pair; undefined after a draw. */
  readonly winner: number | undefined;
  /** What the other forfeited the game by. */
  readonly fault?: CodeFault;
  /** Whether it is a draw because it would not end. */
  readonly isUnfinished?: true;
}

/** Plays the games of two bots, which take every other seat where the game needs more than two. */
export class Referee {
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

  /** `number` is that of the deal, for a game that is rated. */
  play(pair: EntrantPair, seed: number, number?: number): PairResult {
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
    const { results } = traced(seed, log, () => {
      const { state } = playMatch(game, setup, policies, seed, { log: isLogged ? log : undefined });
      return game.outcome(state)!;
    });
    const rankBestSeat = (side: number): number =>
      BEST_FIRST.findIndex((best) => results.some((result, seat) => seat % 2 === side && result === best));
    return rankBestSeat(0) === rankBestSeat(1) ? undefined : Number(rankBestSeat(1) < rankBestSeat(0));
  }
}
