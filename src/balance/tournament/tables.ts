// The text and tables of a tournament, which are the same on the terminal and in the page.
import type { Game } from '../../core/game.ts';
import { counted, grouped, listed } from '../../core/wording.ts';
import { findBot } from '../../turns/bots.ts';
import { isTurnGame } from '../../turns/descriptor.ts';
import { GAMES_A_DEAL } from '../../turns/tournament.ts';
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

/** How a pair's games went for the bot of a cell's row. */
export interface CrossCell extends PairResult {
  /** The score: a share in whole percent, or a mean. */
  readonly text: string;
  /** A space and its `±`, or nothing if there is no interval. */
  readonly margin: string;
}

/** A row and a column for each bot, in the order of the ratings. */
export function listCrossCells({ ratings, pairs, unit }: TournamentResults): (CrossCell | undefined)[][] {
  const toCell = (pair: PairResult, percent: number): CrossCell =>
    unit === 'share'
      ? { ...pair, text: String(percent), margin: formatMargin(pair.score, unit, 0) }
      : { ...pair, text: formatNumber(pair.score.mean!, unit), margin: formatMargin(pair.score, unit) };
  const cells = pairs.flatMap((pair) => {
    // If both were rounded, 62.5 and 37.5 would add up to 101.
    const percent = Math.round(100 * pair.score.mean!);
    return [toCell(pair, percent), toCell(reversePair(pair), 100 - percent)];
  });
  const byBots = new Map(cells.map((cell) => [JSON.stringify(cell.bots), cell]));
  return ratings.map(({ bot }) => ratings.map((opponent) => byBots.get(JSON.stringify([bot, opponent.bot]))));
}

/** With more bots or longer names than these, the cross-table's columns are numbered instead of named. */
const MOST_COLUMNS_NAMED = 8;
const LONGEST_COLUMN_NAME = 16;

/** The headings of the cross-table's columns, and the names of its rows. */
export function labelCrossTable({ ratings }: TournamentResults): { headings: string[]; names: string[] } {
  const bots = ratings.map(({ bot }) => bot);
  return bots.length > MOST_COLUMNS_NAMED || bots.some((bot) => bot.length > LONGEST_COLUMN_NAME)
    ? { headings: bots.map((_, at) => String(at + 1)), names: bots.map((bot, at) => `${at + 1}. ${bot}`) }
    : { headings: bots, names: bots };
}

export const explainCrossTable = ({ unit }: TournamentResults): string =>
  `The ${unit === 'share' ? 'score, in %,' : 'mean score'} of the row against the column`;

/** The first line of a fault, without a last sentence that only leads to the next lines. */
export const withoutLeadIn = (line: string): string => line.replace(/\. [^.]*:$/, '');

export const describeAbsence = ({ bot, reason }: AbsentBot): string =>
  `${bot} did not play. ${reason.split('\n')[0]!}`;

export const describeForfeits = ({ bot, forfeits, games }: Rating): string =>
  `${bot} forfeited ${grouped(forfeits)} of its ${counted(games, 'game')}`;
