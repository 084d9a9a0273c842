import type { JSX } from 'preact';
import type { Game } from '../../core/game.ts';
import { formatPage } from '../../reports/page.tsx';
import { Figures, Folded } from '../report/blocks.tsx';
import { IntervalChart } from '../report/charts/interval-chart.tsx';
import sharedStyle from '../report/page.css?raw';
import { figureText } from '../results/figures.ts';
import ownStyle from './page.css?raw';
import { reversed, type PairResult, type TournamentResults } from './results.ts';
import { eloText, forfeitText, notesOn, ratingTable } from './tables.ts';

interface Props {
  readonly results: TournamentResults;
}

/** Past this, the columns of the cross-table go by the numbers of its rows. */
const MOST_COLUMNS_NAMED = 8;
const DEEPEST_TINT = 45;

function PairCell({
  pair: { bots, score, wins, draws, losses },
}: {
  readonly pair: PairResult;
}): JSX.Element {
  const lead = 2 * score.mean! - 1;
  const tint = `var(--${lead > 0 ? 'accent' : 'bad'}) ${Math.round(DEEPEST_TINT * Math.abs(lead))}%`;
  const title = `${bots.join(' against ')}: ${figureText(score)}; won ${wins}, drew ${draws}, lost ${losses}`;
  const isClear = score.low !== null && (score.low > 0.5 || score.high! < 0.5);
  const text = Math.round(100 * score.mean!);
  return (
    <td style={`--tint: ${tint}`} title={title}>
      {isClear ? <b>{text}</b> : text}
    </td>
  );
}

/** A table, and no chart, so that the names stay in sight while a large one scrolls. */
function CrossTable({ results: { ratings, pairs } }: Props): JSX.Element {
  const byBots = new Map([...pairs, ...pairs.map(reversed)].map((pair) => [String(pair.bots), pair]));
  const isNumbered = ratings.length > MOST_COLUMNS_NAMED;
  return (
    <div class="panel cross-table" tabindex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {ratings.map(({ bot }, at) => (
              <th scope="col" title={bot}>
                {isNumbered ? at + 1 : bot}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ratings.map(({ bot }, at) => (
            <tr>
              <th scope="row">{isNumbered ? `${at + 1}. ${bot}` : bot}</th>
              {ratings.map((opponent) => {
                const pair = byBots.get(String([bot, opponent.bot]));
                return pair ? <PairCell pair={pair} /> : <td />;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function formatTournamentPage(game: Game, results: TournamentResults): string {
  const { finding, ratings } = results;
  const title = `Tournament of ${game.title}`;
  const points = ratings.map(({ bot, elo }) => ({ ...elo, row: bot, series: 'Elo', text: eloText(elo) }));
  const faulty = ratings.filter(({ fault }) => fault !== undefined);
  const body = (
    <>
      <h1>{title}</h1>
      <p class="lead">{finding}</p>
      <p class="muted">{notesOn(game, results).join(' ')}</p>
      <h2>Ladder</h2>
      <IntervalChart label="Elo" series={['Elo']} points={points} percent={false} />
      <Figures sheet={ratingTable(results)} />
      <h2>Cross-table</h2>
      <p class="muted">
        The score of the row against the column, in %. It is bold where its own 95% interval leaves out 50.
      </p>
      <CrossTable results={results} />
      {faulty.length > 0 && <h2>The first fault of each bot</h2>}
      {faulty.map((rating) => (
        <Folded title={forfeitText(rating)}>
          <pre class="panel">{rating.fault}</pre>
        </Folded>
      ))}
    </>
  );
  return formatPage({ title, body, style: sharedStyle + ownStyle });
}
