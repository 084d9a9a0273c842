// The text and tables of a tournament, which are the same on the terminal and in the page.
import type { Game } from '../../core/game.ts';
import { counted, grouped, listed } from '../../core/wording.ts';
import { findBot } from '../../turns/bots.ts';
import { isTurnGame } from '../../turns/descriptor.ts';
import { GAMES_A_DEAL } from '../../turns/tournament.ts';
import type { MatchupCell, MatchupGrid } from '../report/matchup-table.tsx';
import type { ReportTable } from '../report/tables.ts';
import { formatFigure, formatMargin, formatNumber } from '../results/wording.ts';
import { measureMargin, type Estimate } from '../statistics/intervals.ts';
import {
  reversePair,
  type AbsentBot,
  type PairResult,
  type Rating,
  type TournamentResults,
} from './standings.ts';

/** `+120 ±35`. */
export function formatElo(elo: Estimate): string {
  const [whole, margin] = [Number(elo.mean!.toFixed(0)), measureMargin(elo)];
  return `${whole > 0 ? '+' : ''}${whole}${margin === null ? '' : ` ±${Math.ceil(margin)}`}`;
}

const formatPlace = ({ best, worst }: Rating['place']): string =>
  best === worst ? String(best) : `${best} to ${worst}`;

/** Whether some bots took every point from all the rest, which leaves the gap between them open. */
function hasOpenGap({ ratings, games }: TournamentResults): boolean {
  let margin = 0;
  return ratings.slice(0, -1).some(({ wins, losses }, at) => {
    margin += wins - losses;
    return margin === games * (at + 1) * (ratings.length - at - 1);
  });
}

/** What was played, and what a reader must know to trust the figures. */
export function listNotes(game: Game, results: TournamentResults): string[] {
  const { ratings, games, seed, set, unit } = results;
  const changes = Object.entries(set).map(([key, value]) => `${key}=${value}`);
  const deals = games / GAMES_A_DEAL;
  const hasFreshDeals =
    isTurnGame(game) && ratings.some(({ bot }) => findBot(bot, undefined, game.bots).mayRemember);
  const played = hasFreshDeals
    ? `${counted(deals, 'game')} from each seat, and no bot of your own met a deal twice`
    : `${counted(deals, 'deal')} from both seats`;
  return [
    `${game.title}${changes.length > 0 ? ` with ${listed(changes, 'and')}` : ''}: ${grouped(ratings.length)} bots, seed ${seed}. Each pair played ${played}.`,
    unit === 'share'
      ? 'An Elo of 0 is the mean of these bots, and a lead of 100 stands for a score of 64%. A draw scores half a win.'
      : "The game is played for the score, so each bot's mean score a game ranks it, and not its wins.",
    deals > 1
      ? 'Each ± spans a 95% interval. A place is a range where the scores do not settle the order.'
      : 'One deal is too few for intervals, or to settle any order.',
    ...(unit === 'share' && hasOpenGap(results)
      ? [
          'Some bots won every game against all below them, so the true gap there may be far wider than shown.',
        ]
      : []),
  ];
}

/** A column of counts is left out if it has only zeros. */
export function buildRatingTable({ ratings, unit }: TournamentResults): ReportTable {
  const counts = (['wins', 'draws', 'losses', 'forfeits'] as const).filter((count) =>
    ratings.some((rating) => rating[count] > 0),
  );
  const hasElo = unit === 'share';
  return {
    title: 'Ratings',
    header: ['bot', 'place', ...(hasElo ? ['Elo'] : []), 'score', ...counts],
    rows: ratings.map((rating) => [
      rating.bot,
      formatPlace(rating.place),
      ...(hasElo ? [formatElo(rating.elo)] : []),
      formatFigure(rating.score, unit),
      ...counts.map((count) => grouped(rating[count])),
    ]),
  };
}

/** Scores are in whole percent, since a class has many columns. */
export function buildMatchupGrid({ ratings, pairs, unit }: TournamentResults): MatchupGrid {
  const measureLead = ({ score, opponentScore }: PairResult): number => score.mean! - opponentScore.mean!;
  const widest =
    unit === 'share' ? 1 : pairs.reduce((most, pair) => Math.max(most, Math.abs(measureLead(pair))), 0) || 1;
  const toEntry = (pair: PairResult, percent: number): [string, MatchupCell] => [
    JSON.stringify(pair.bots),
    {
      score: unit === 'share' ? `${percent}%` : formatNumber(pair.score.mean!, unit),
      margin: formatMargin(pair.score, unit, unit === 'share' ? 0 : undefined),
      lead: measureLead(pair) / widest,
      isClear: pair.winner !== null,
      detail: `${pair.wins}–${pair.draws}–${pair.losses}`,
    },
  ];
  const cells = new Map(
    pairs.flatMap((pair) => {
      // If both were rounded, 62.5 and 37.5 would add up to 101.
      const percent = Math.round(100 * pair.score.mean!);
      return [toEntry(pair, percent), toEntry(reversePair(pair), 100 - percent)];
    }),
  );
  const rivals = ratings.map(({ bot }) => bot);
  return {
    title: 'Matchups',
    meaning: `A cell is the row's ${unit === 'share' ? 'score' : 'mean score'} against the column.`,
    detailMeaning: 'Under it are its wins–draws–losses.',
    rivals,
    cells: rivals.map((bot) => rivals.map((opponent) => cells.get(JSON.stringify([bot, opponent])))),
  };
}

/** The first line of a fault, without a last sentence that only leads to the next lines. */
export const withoutLeadIn = (line: string): string => line.replace(/\. [^.]*:$/, '');

export const describeAbsence = ({ bot, reason }: AbsentBot): string =>
  `${bot} did not play. ${reason.split('\n')[0]!}`;

export const describeForfeits = ({ bot, forfeits, games }: Rating): string =>
  `${bot} forfeited ${grouped(forfeits)} of its ${counted(games, 'game')}`;
