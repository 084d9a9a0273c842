import type { JSX } from 'preact';
import type { Game } from '../../core/game.ts';
import figureStyle from '../../reports/figures.css?raw';
import { formatPage } from '../../reports/page.tsx';
import { RowChart } from '../../reports/row-chart.tsx';
import { measureWidth, WideTable } from '../../reports/wide-table.tsx';
import { Figures, Folded } from '../report/components.tsx';
import style from '../report/page.css?raw';
import { formatFigure } from '../results/wording.ts';
import { reversePair, type PairResult, type TournamentResults } from './results.ts';
import { buildRatingTable, describeForfeits, formatElo, listNotes } from './tables.ts';

interface TournamentProps {
  readonly results: TournamentResults;
}

/** With more bots or longer names than these, the cross-table's columns are numbered instead of named. */
const MOST_COLUMNS_NAMED = 8;
const LONGEST_COLUMN_NAME = 16;
const DEEPEST_TINT = 45;

function PairCell({
  pair: { bots, score, wins, draws, losses },
}: {
  readonly pair: PairResult;
}): JSX.Element {
  const lead = 2 * score.mean! - 1;
  const tint = `var(--${lead > 0 ? 'accent' : 'bad'}) ${Math.round(DEEPEST_TINT * Math.abs(lead))}%`;
  const title = `${bots.join(' against ')}: ${formatFigure(score)}; won ${wins}, drew ${draws}, lost ${losses}`;
  const isClear = score.low !== null && (score.low > 0.5 || score.high! < 0.5);
  const text = Math.round(100 * score.mean!);
  return (
    <td style={`--tint: ${tint}`} title={title}>
      {isClear ? <b>{text}</b> : text}
    </td>
  );
}

function CrossTable({ results: { ratings, pairs } }: TournamentProps): JSX.Element {
  const byBots = new Map([...pairs, ...pairs.map(reversePair)].map((pair) => [String(pair.bots), pair]));
  const isNumbered =
    ratings.length > MOST_COLUMNS_NAMED || ratings.some(({ bot }) => bot.length > LONGEST_COLUMN_NAME);
  return (
    <WideTable
      label="Cross-table"
      kind="tinted cross-table"
      columns={ratings.map(({ bot }, at) => ({
        heading: isNumbered ? <span title={bot}>{at + 1}</span> : bot,
        width: measureWidth(isNumbered ? ['100'] : ['100', bot]),
      }))}
      rows={ratings.map(({ bot }, at) => ({
        name: isNumbered ? `${at + 1}. ${bot}` : bot,
        cells: ratings.map((opponent) => {
          const pair = byBots.get(String([bot, opponent.bot]));
          return pair ? <PairCell pair={pair} /> : <td />;
        }),
      }))}
    />
  );
}

export function formatTournamentPage(game: Game, results: TournamentResults): string {
  const { finding: headline, ratings } = results;
  const title = `Tournament of ${game.title}`;
  const rows = ratings.map(({ bot, elo }) => ({ ...elo, name: bot, text: formatElo(elo) }));
  const faulty = ratings.filter(({ fault }) => fault !== undefined);
  const body = (
    <>
      <h1>{title}</h1>
      <p class="lead">{headline}</p>
      <p class="muted">{listNotes(game, results).join(' ')}</p>
      <h2>Ladder</h2>
      <RowChart label="Elo" groups={[{ rows }]} />
      <Figures sheet={buildRatingTable(results)} />
      <h2>Cross-table</h2>
      <p class="muted">
        The score of the row against the column, in %. It is bold where its own 95% interval leaves out 50.
      </p>
      <CrossTable results={results} />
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
