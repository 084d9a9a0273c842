import { sumBy } from '../../core/lists.ts';
import { findRateUnit, type MeasureName, type Unit } from '../../core/sampler.ts';
import { CAPPED, GAMES_A_DEAL, UNFINISHED, type PairTable } from '../../turns/tournament.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { NOTABLE_SHARE } from '../results/headline.ts';
import { listUnreproducible } from '../results/measure.ts';
import type { Estimates } from '../statistics/estimates.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';
import { estimateMatchups, type Matchup } from '../statistics/matchups.ts';
import { estimateElo } from './elo.ts';
import { writeHeadline } from './headline.ts';
import {
  reversePair,
  type PairResult,
  type Rating,
  type Standings,
  type TournamentResults,
} from './standings.ts';

/** A bot's score against all the others, and the slot that counts it. */
interface RankedBot {
  readonly bot: string;
  readonly slot: number;
  readonly score: Estimate;
}

const toPairKey = (bots: readonly string[]): string => JSON.stringify(bots.toSorted());

/** Reads a tournament's figures from its sums. */
class Scoreboard {
  readonly unit: Unit;
  readonly matchups: readonly Matchup[];
  /** The clear winner of each pair that has one. */
  private readonly winners: ReadonlyMap<string, string>;

  constructor(
    private readonly estimates: Estimates,
    private readonly deals: number,
  ) {
    this.unit = findRateUnit(estimates.aggregator.samplers[0]!);
    this.matchups = estimateMatchups(estimates, 0);
    const clear = this.matchups.filter(({ isClear }) => isClear);
    this.winners = new Map(clear.map(({ rivals }) => [toPairKey(rivals), rivals[0]]));
  }

  /** The best score comes first. */
  rankBots(): RankedBot[] {
    const { aggregator } = this.estimates;
    return aggregator.samplers[0]!.rivals.map((bot) => {
      const slot = aggregator.findRateSlot(0, bot)!;
      return { bot, slot, score: this.estimateScore(slot) };
    }).sort((a, b) => b.score.mean! - a.score.mean!);
  }

  readPair(one: string, other: string): PairResult {
    const readBothWays = <Value>(table: PairTable, read: (slot: number) => Value): [Value, Value] => [
      read(this.findSlot({ table, row: one, column: other, unit: 'mean' })),
      read(this.findSlot({ table, row: other, column: one, unit: 'mean' })),
    ];
    const [wins, losses] = readBothWays('wins', (slot) => this.count(slot));
    const [score, opponentScore] = readBothWays('score', (slot) => this.estimateScore(slot));
    return {
      bots: [one, other],
      score,
      opponentScore,
      winner: this.winners.get(toPairKey([one, other])) ?? null,
      wins,
      draws: GAMES_A_DEAL * this.deals - wins - losses,
      losses,
      forfeits: readBothWays('forfeits', (slot) => this.count(slot)),
    };
  }

  /** Elo stands for a chance to win, so a game that is played for the score has none. */
  rate(ranked: readonly RankedBot[], games: number): Estimate[] {
    if (this.unit === 'mean') return ranked.map(() => withoutInterval(null));
    const { aggregator, sums } = this.estimates;
    return estimateElo({
      shares: ranked.map(({ score }) => score.mean!),
      covariances: ranked.map((one) =>
        ranked.map((other) => aggregator.covariance(sums, one.slot, other.slot)),
      ),
      deals: this.deals,
      games,
    });
  }

  findSlot(name: MeasureName): number {
    return this.estimates.aggregator.findBaselineSlot(name)!;
  }

  count(slot: number): number {
    return Number(this.estimates.aggregator.totals(this.estimates.sums, slot).amount);
  }

  private estimateScore(slot: number): Estimate {
    const score = this.estimates.estimate(slot, this.unit);
    return this.deals > 1 ? score : withoutInterval(score.mean);
  }
}

/** `leads` holds a bot's score minus each bot's, its own included. */
const findPlaces = (leads: readonly Estimate[]): Rating['place'] => ({
  best: 1 + leads.filter(({ high }) => high !== null && high < 0).length,
  worst: leads.length - leads.filter(({ low }) => low !== null && low > 0).length,
});

function sumOutcomes(
  bot: string,
  pairs: readonly PairResult[],
): Pick<Rating, 'wins' | 'draws' | 'losses' | 'forfeits'> {
  const own = pairs
    .filter(({ bots }) => bots.includes(bot))
    .map((pair) => (pair.bots[0] === bot ? pair : reversePair(pair)));
  return {
    wins: sumBy(own, ({ wins }) => wins),
    draws: sumBy(own, ({ draws }) => draws),
    losses: sumBy(own, ({ losses }) => losses),
    forfeits: sumBy(own, ({ forfeits }) => forfeits[0]),
  };
}

export function buildTournamentResults(
  { game, seed, games: deals, variants, absent }: Experiment,
  estimates: Estimates,
): TournamentResults {
  const { aggregator, sums } = estimates;
  const board = new Scoreboard(estimates, deals);
  const { unit } = board;
  const ranked = board.rankBots();
  const games = deals * GAMES_A_DEAL;
  const gamesOfBot = games * (ranked.length - 1);
  const pairCount = (ranked.length * (ranked.length - 1)) / 2;
  const elo = board.rate(ranked, gamesOfBot);
  const pairs = ranked.flatMap(({ bot }, at) =>
    ranked.slice(at + 1).map((other) => board.readPair(bot, other.bot)),
  );
  // Places come from scores, whose differences are known better than those of ratings, and which give the same order.
  // The data picks that order, so the intervals of all pairs must hold at once.
  const leads = ranked.map((one) =>
    ranked.map((other) => estimates.difference(one.slot, other.slot, unit, pairCount)),
  );
  const ratings = ranked.map(({ bot, score }, at): Rating => {
    const fault = sums.notes.get(bot)?.text;
    return {
      bot,
      elo: elo[at]!,
      place: findPlaces(leads[at]!),
      score,
      games: gamesOfBot,
      ...sumOutcomes(bot, pairs),
      ...(fault !== undefined && { fault }),
    };
  });
  const standings: Standings = {
    game: game.name,
    seed,
    games,
    set: variants[0]!.set,
    unit,
    unfinished: board.count(board.findSlot(UNFINISHED)),
    ...listUnreproducible(sums),
    ratings,
    pairs,
    ...(absent && { absent }),
  };
  const isOftenCapped = board.count(board.findSlot(CAPPED)) >= NOTABLE_SHARE * games * pairCount;
  const capAdvice = isOftenCapped ? aggregator.samplers[0]!.capAdvice : undefined;
  return {
    finding: writeHeadline(standings, { lead: leads[0]![1]!, matchups: board.matchups, capAdvice }),
    ...standings,
  };
}
