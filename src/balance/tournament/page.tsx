import type { Game } from '../../core/game.ts';
import figureStyle from '../../reports/figures.css?raw';
import { formatPage } from '../../reports/page.tsx';
import { RowChart } from '../../reports/row-chart.tsx';
import { Figures, Folded } from '../report/components.tsx';
import { MatchupTable } from '../report/matchup-table.tsx';
import style from '../report/page.css?raw';
import { formatFigure } from '../results/wording.ts';
import type { TournamentResults } from './standings.ts';
import {
  buildMatchupGrid,
  buildRatingTable,
  describeAbsence,
  describeForfeits,
  formatElo,
  listNotes,
} from './tables.ts';

export function formatTournamentPage(game: Game, results: TournamentResults): string {
  const { finding: headline, ratings, unit, absent = [] } = results;
  const title = `Tournament of ${game.title}`;
  const rows = ratings.map(({ bot, elo, score }) =>
    unit === 'share'
      ? { ...elo, name: bot, text: formatElo(elo) }
      : { ...score, name: bot, text: formatFigure(score, unit) },
  );
  const faulty = ratings.filter(({ fault }) => fault !== undefined);
  const body = (
    <>
      <h1>{title}</h1>
      <p class="lead">{headline}</p>
      <p class="muted">{listNotes(game, results).join(' ')}</p>
      <h2>Ladder</h2>
      <RowChart label={unit === 'share' ? 'Elo' : 'Mean score'} groups={[{ rows }]} />
      <Figures sheet={buildRatingTable(results)} />
      {absent.length > 0 && <h2>Students whose bots did not play</h2>}
      {absent.map((one) => (
        <Folded title={describeAbsence(one)}>
          <pre class="panel">{`${one.reason}\n${one.log}`.trimEnd()}</pre>
        </Folded>
      ))}
      <MatchupTable grid={buildMatchupGrid(results)} />
      {faulty.length > 0 && <h2>The first fault of each bot</h2>}
      {faulty.map((rating) => (
        <Folded title={describeForfeits(rating)}>
          <pre class="panel">{rating.fault}</pre>
        </Folded>
      ))}
    </>
  );
  return formatPage({ title, body, style: figureStyle + style });
}
