// The text and tables of a tournament, which are the same on the terminal and in the page.
import type { Game } from '../../core/game.ts';
import { counted, grouped, listed } from '../../core/wording.ts';
import { findBot } from '../../turns/bots.ts';
import { isTurnGame } from '../../turns/descriptor.ts';
import { GAMES_A_DEAL } from '../../turns/tournament.ts';
import type { ReportTable } from '../report/tables.ts';
import { formatFigure } from '../results/wording.ts';
import { measureMargin, type Estimate } from '../statistics/intervals.ts';
import type { Rating, TournamentResults } from './results.ts';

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
  const { ratings, games, seed, set } = results;
  const changes = Object.entries(set).map(([key, value]) => `${key}=${value}`);
  const deals = games / GAMES_A_DEAL;
  const hasFreshDeals =
    isTurnGame(game) && ratings.some(({ bot }) => findBot(bot, undefined, game.bots).mayRemember);
  const played = hasFreshDeals
    ? `${counted(deals, 'game')} from each seat, and no bot of your own met a deal twice`
    : `${counted(deals, 'deal')} from both seats`;
  return [
    `${game.title}${changes.length > 0 ? ` with ${listed(changes, 'and')}` : ''}: ${grouped(ratings.length)} bots, seed ${seed}. Each pair played ${played}.`,
    'An Elo of 0 is the mean of these bots, and a lead of 100 stands for a score of 64%. A draw scores half a win.',
    deals > 1
      ? 'Each ± spans a 95% interval. A place is a range where the scores do not settle the order.'
      : 'One deal is too few for intervals, or to settle any order.',
    ...(hasOpenGap(results)
      ? [
          'Some bots won every game against all below them, so the true gap there may be far wider than shown.',
        ]
      : []),
  ];
}

export const buildRatingTable = ({ ratings }: TournamentResults): ReportTable => ({
  title: 'Ratings',
  header: ['bot', 'place', 'Elo', 'score', 'wins', 'draws', 'losses', 'forfeits'],
  rows: ratings.map(({ bot, place, elo, score, wins, draws, losses, forfeits }) => [
    bot,
    formatPlace(place),
    formatElo(elo),
    formatFigure(score),
    ...[wins, draws, losses, forfeits].map(grouped),
  ]),
});

export const describeForfeits = ({ bot, forfeits, games }: Rating): string =>
  `${bot} forfeited ${grouped(forfeits)} of its ${counted(games, 'game')}`;
