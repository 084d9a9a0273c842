// The headline of a tournament. A ladder puts the bots in one order, so the headline says where the pairs deny it.
import { given, groupBy, sumBy } from '../../core/lists.ts';
import { capitalised, counted, grouped, listed, listFirst } from '../../core/wording.ts';
import { MOST_MOVES } from '../../turns/match.ts';
import { MOST_DRAWN } from '../results/goals.ts';
import { describeLopsided } from '../results/rival-headline.ts';
import { describeUnreproducible, formatFigure, formatPercent, formatPoints } from '../results/wording.ts';
import type { Estimate } from '../statistics/intervals.ts';
import type { Matchup } from '../statistics/matchups.ts';
import type { Rating, Standings } from './standings.ts';

type Victory = readonly [winner: string, loser: string];

/** The shortest chain of victories that leads from a bot back to itself, for the first of the bots that has one. */
export function findCycle(bots: readonly string[], victories: readonly Victory[]): Victory[] {
  const byWinner = groupBy(victories, ([winner]) => winner);
  for (const start of bots) {
    // A breadth-first search, since a map's iterator also visits the entries that are added on the way.
    const chains = new Map<string, Victory[]>([[start, []]]);
    for (const [bot, chain] of chains) {
      for (const victory of byWinner.get(bot) ?? []) {
        const [, loser] = victory;
        if (loser === start) return [...chain, victory];
        if (!chains.has(loser)) chains.set(loser, [...chain, victory]);
      }
    }
  }
  return [];
}

const listNames = (bots: readonly Pick<Rating, 'bot'>[]): string => listFirst(bots.map(({ bot }) => bot));

function describeTop(
  { ratings, games, unit }: Standings,
  lead: Estimate,
  victories: readonly Victory[],
): string {
  const [first, second] = ratings as [Rating, Rating];
  const contenders = ratings.filter(({ place }) => place.best === 1);
  const isBeaten = ({ bot }: Rating): boolean => victories.some(([, loser]) => loser === bot);
  if (contenders.length > 1) {
    return ratings.every(isBeaten)
      ? 'No bot is the strongest, since each loses to another.'
      : `No bot is clearly the strongest after ${counted(games, 'game')} a pair: ${listNames(contenders)} may each ${contenders.some(isBeaten) ? 'have the best score' : 'be'}.`;
  }
  const title = isBeaten(first) ? 'does best against this field' : 'is clearly the strongest';
  const score = `${formatFigure(first.score, unit)}${unit === 'mean' ? ' a game' : ''}`;
  return `${first.bot} ${title}: it scores ${score}, which is ${formatPoints(lead, unit)} points more than the next, ${second.bot}.`;
}

/** Names a cycle, and the highest bot that loses to one below it. `lead` is the first bot's over the second. */
function describeOrder(standings: Standings, lead: Estimate): (string | undefined)[] {
  const { ratings, pairs, unit } = standings;
  const victories = pairs.flatMap(({ bots, winner }): Victory[] =>
    winner === null ? [] : [winner === bots[0] ? bots : [bots[1], bots[0]]],
  );
  const cycle = findCycle(
    ratings.map(({ bot }) => bot),
    victories,
  );
  const isApart = (one: string, other: string): boolean => {
    const [upper, lower] = [one, other].map((name) => ratings.find(({ bot }) => bot === name)!.place);
    return upper!.best !== lower!.best || upper!.worst !== lower!.worst;
  };
  // Between bots that share their places, a victory within the cycle has been told and upsets no order.
  const [upset, ...more] = pairs.filter(
    ({ bots, winner }) =>
      winner === bots[1] &&
      (isApart(...bots) || !cycle.some(([one, other]) => one === bots[1] && other === bots[0])),
  );
  const links = cycle.map(([winner, loser]) => `${winner} beats ${loser}`);
  const others = more.length > 0 ? ` The same goes for ${counted(more.length, 'other pair')}.` : '';
  return [
    describeTop(standings, lead, victories),
    cycle.length > 0 ? `There is a cycle, which no rating can show: ${listed(links, 'and')}.` : undefined,
    upset &&
      `The ratings mislead where ${upset.bots[0]} meets ${upset.bots[1]}: it stands higher, but loses, scoring ${formatFigure(upset.score, unit)} to ${formatFigure(upset.opponentScore, unit)}.${others}`,
  ];
}

/** What the headline needs beside the standings. */
interface Evidence {
  /** The first bot's score minus the second's. */
  readonly lead: Estimate;
  readonly matchups: readonly Matchup[];
  /** Given if many games were cut short. */
  readonly capAdvice: string | undefined;
}

export function writeHeadline(standings: Standings, { lead, matchups, capAdvice }: Evidence): string {
  const { ratings, unfinished, unreproducible, unit, absent = [] } = standings;
  const faulty = ratings.filter(({ forfeits }) => forfeits > 0);
  const forfeits = sumBy(faulty, (rating) => rating.forfeits);
  const drawn = sumBy(ratings, ({ draws }) => draws) / sumBy(ratings, ({ games }) => games);
  const hasManyDraws = unit === 'share' && (drawn > MOST_DRAWN || capAdvice !== undefined);
  const limit = `the limit of ${grouped(MOST_MOVES)} moves`;
  return given(
    unreproducible && describeUnreproducible(unreproducible),
    ...describeOrder(standings, lead),
    matchups.length > 1 && matchups[0]!.isClear
      ? `${capitalised(describeLopsided(matchups, unit))}.`
      : undefined,
    hasManyDraws ? `${formatPercent(drawn)} of the games are drawn.` : undefined,
    capAdvice,
    forfeits > 0 ? `${listNames(faulty)} forfeited ${counted(forfeits, 'game')}.` : undefined,
    absent.length > 0 ? `${listNames(absent)} had no bot that could play.` : undefined,
    unfinished > 0
      ? `${counted(unfinished, 'game')} ${unit === 'mean' ? `reached ${limit}, and scored as random moves finished them` : `ended in a draw at ${limit}`}.`
      : undefined,
  ).join(' ');
}
