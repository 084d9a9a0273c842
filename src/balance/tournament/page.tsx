import type { JSX } from 'preact';
import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import figureStyle from '../../reports/figures.css?raw';
import { formatPage } from '../../reports/page.tsx';
import { RowChart } from '../../reports/row-chart.tsx';
import { measureWidth, WideTable } from '../../reports/wide-table.tsx';
import { Figures, Folded } from '../report/components.tsx';
import style from '../report/page.css?raw';
import { formatFigure } from '../results/wording.ts';
import type { PairResult, TournamentResults } from './standings.ts';
import {
  buildRatingTable,
  describeAbsence,
  describeForfeits,
  explainCrossTable,
  formatElo,
  labelCrossTable,
  listCrossCells,
  listNotes,
  type CrossCell,
} from './tables.ts';

const DEEPEST_TINT = 45;

const measureLead = ({ score, opponentScore }: PairResult): number => score.mean! - opponentScore.mean!;

const formatRecord = ({ wins, draws, losses }: PairResult): string => `${wins}–${draws}–${losses}`;

/** `widestLead` is the lead that gets the deepest colour. */
function PairCell({
  cell,
  widestLead,
}: {
  readonly cell: CrossCell;
  readonly widestLead: number;
}): JSX.Element {
  const lead = measureLead(cell) / widestLead;
  const tint = `var(--${lead > 0 ? 'accent' : 'bad'}) ${Math.round(DEEPEST_TINT * Math.abs(lead))}%`;
  return (
    <td style={`--tint: ${tint}`}>
      {cell.winner === null ? cell.text : <b>{cell.text}</b>}
      {cell.margin}
      <small>{formatRecord(cell)}</small>
    </td>
  );
}

function CrossTable({ results }: { readonly results: TournamentResults }): JSX.Element {
  const { ratings, pairs, unit } = results;
  const { headings, names } = labelCrossTable(results);
  const grid = listCrossCells(results);
  const widestLead =
    unit === 'share' ? 1 : Math.max(...pairs.map((pair) => Math.abs(measureLead(pair)))) || 1;
  const listTexts = (column: number): string[] =>
    given(...grid.map((cells) => cells[column])).flatMap((cell) => [
      cell.text + cell.margin,
      formatRecord(cell),
    ]);
  return (
    <WideTable
      label="Cross-table"
      kind="tinted cross-table"
      columns={headings.map((heading, at) => ({
        heading: <span title={ratings[at]!.bot}>{heading}</span>,
        width: measureWidth([heading, ...listTexts(at)]),
      }))}
      rows={grid.map((cells, at) => ({
        name: names[at]!,
        cells: cells.map((cell) => (cell ? <PairCell cell={cell} widestLead={widestLead} /> : <td />)),
      }))}
    />
  );
}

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
      <h2>Cross-table</h2>
      <p class="muted">
        {explainCrossTable(results)}, over its wins–draws–losses. A score is bold where one of the two is
        clearly ahead, allowing for the number of pairs.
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
