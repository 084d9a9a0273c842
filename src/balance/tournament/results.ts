import { given, sumBy } from '../../core/lists.ts';
import type { RuleValues } from '../../core/rule-table.ts';
import { counted, grouped } from '../../core/wording.ts';
import { MOST_MOVES } from '../../turns/match.ts';
import { GAMES_A_DEAL, UNFINISHED, type PairTable } from '../../turns/tournament.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { listUnreproducible } from '../results/measure.ts';
import { describeUnreproducible, formatFigure, formatPoints, listFew } from '../results/wording.ts';
import type { Estimates } from '../statistics/estimates.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { estimateElo } from './elo.ts';

/** How some games went for a bot. */
interface ScoreCard {
  /** The share of the points, where a draw is half a win. */
  readonly score: Estimate;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface Rating extends ScoreCard {
  readonly bot: string;
  /** The mean of all the bots is 0. */
  readonly elo: Estimate;
  /** The places that the bot may truly have, from 1. All bots' ranges hold together, with 95% confidence. */
  readonly place: { readonly best: number; readonly worst: number };
  readonly games: number;
  /** The losses that the bot's own fault caused. */
  readonly forfeits: number;
  /** The first of those faults. */
  readonly fault?: string;
}

/** The games of two bots, as they went for the first, which stands higher in the ratings. */
export interface PairResult extends ScoreCard {
  readonly bots: readonly [string, string];
  /** The forfeits of each bot. */
  readonly forfeits: readonly [number, number];
}

/** The content of a tournament's `results.json`. */
export interface TournamentResults {
  readonly game: string;
  readonly seed: number;
  /** How many games each pair played. */
  readonly games: number;
  /** The rules that differ from the game's defaults. */
  readonly set: RuleValues;
  /** The games of all pairs that would not end, which count as draws. */
  readonly unfinished: number;
  /** Present if the seed does not reproduce these results. It holds the evidence for each bot at fault. */
  readonly unreproducible?: readonly string[];
  /** The headline: the answer, in a sentence or two. */
  readonly finding: string;
  /** The best comes first. */
  readonly ratings: readonly Rating[];
  readonly pairs: readonly PairResult[];
}

const complement = ({ mean, low, high }: Estimate): Estimate => ({
  mean: 1 - mean!,
  low: high === null ? null : 1 - high,
  high: low === null ? null : 1 - low,
});

function buildPairResult(estimates: Estimates, games: number, one: string, other: string): PairResult {
  const { aggregator, sums } = estimates;
  const findSlot = (table: PairTable, row: string, column: string): number =>
    aggregator.findBaselineSlot({ table, row, column, unit: 'mean' })!;
  const countBothWays = (table: PairTable): [number, number] => [
    Number(aggregator.totals(sums, findSlot(table, one, other)).amount),
    Number(aggregator.totals(sums, findSlot(table, other, one)).amount),
  ];
  const [wins, losses] = countBothWays('wins');
  return {
    bots: [one, other],
    score: estimates.estimate(findSlot('score', one, other), 'share'),
    wins,
    draws: games - wins - losses,
    losses,
    forfeits: countBothWays('forfeits'),
  };
}

/** The same games, as they went for the second bot. */
export const reversePair = ({ bots, score, wins, draws, losses, forfeits }: PairResult): PairResult => ({
  bots: [bots[1], bots[0]],
  score: complement(score),
  wins: losses,
  draws,
  losses: wins,
  forfeits: [forfeits[1], forfeits[0]],
});

function writeHeadline(
  ratings: readonly Rating[],
  lead: Estimate,
  games: number,
  unfinished: number,
): string {
  const [first, second] = ratings as [Rating, Rating];
  const listNames = (some: readonly Rating[]): string => listFew(some.map(({ bot }) => bot));
  const contenders = ratings.filter(({ place }) => place.best === 1);
  const faulty = ratings.filter(({ forfeits }) => forfeits > 0);
  const forfeits = sumBy(faulty, (rating) => rating.forfeits);
  return [
    contenders.length === 1
      ? `${first.bot} is clearly the strongest: it scores ${formatFigure(first.score)}, which is ${formatPoints(lead)} points more than the next, ${second.bot}.`
      : `No bot is clearly the strongest after ${counted(games, 'game')} a pair: ${listNames(contenders)} may each be.`,
    ...(forfeits > 0 ? [`${listNames(faulty)} forfeited ${counted(forfeits, 'game')}.`] : []),
    ...(unfinished > 0
      ? [`${counted(unfinished, 'game')} ended in a draw at the limit of ${grouped(MOST_MOVES)} moves.`]
      : []),
  ].join(' ');
}

/** A bot's score against all the others, and the slot that counts it. */
interface RankedBot {
  readonly bot: string;
  readonly slot: number;
  readonly score: Estimate;
}

/** The best score comes first. */
function rankBots(estimates: Estimates): RankedBot[] {
  const { aggregator } = estimates;
  return aggregator.samplers[0]!.rivals.map((bot) => {
    const slot = aggregator.findRateSlot(0, bot)!;
    return { bot, slot, score: estimates.estimate(slot, 'share') };
  }).sort((a, b) => b.score.mean! - a.score.mean!);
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
  { game, seed, games: deals, variants }: Experiment,
  estimates: Estimates,
): TournamentResults {
  const { aggregator, sums } = estimates;
  const ranked = rankBots(estimates);
  const games = deals * GAMES_A_DEAL;
  const gamesOfBot = games * (ranked.length - 1);
  const elo = estimateElo({
    shares: ranked.map(({ score }) => score.mean!),
    covariances: ranked.map((one) =>
      ranked.map((other) => aggregator.covariance(sums, one.slot, other.slot)),
    ),
    deals,
    games: gamesOfBot,
  });
  const pairs = ranked.flatMap(({ bot }, at) =>
    ranked.slice(at + 1).map((other) => buildPairResult(estimates, games, bot, other.bot)),
  );
  // Places come from scores, whose differences are known better than those of ratings, and which give the same order.
  // The data picks that order, so the intervals of all pairs must hold at once.
  const leads = ranked.map((one) =>
    ranked.map((other) => estimates.difference(one.slot, other.slot, 'share', pairs.length)),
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
  const unfinished = Number(aggregator.totals(sums, aggregator.findBaselineSlot(UNFINISHED)!).amount);
  const { unreproducible } = listUnreproducible(sums);
  const headline = given(
    unreproducible && describeUnreproducible(unreproducible),
    writeHeadline(ratings, leads[0]![1]!, games, unfinished),
  ).join(' ');
  return {
    game: game.name,
    seed,
    games,
    set: variants[0]!.set,
    unfinished,
    ...(unreproducible && { unreproducible }),
    finding: headline,
    ratings,
    pairs,
  };
}
