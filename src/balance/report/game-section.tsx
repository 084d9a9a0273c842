import type { JSX } from 'preact';
import type { Results } from '../results/results.ts';
import type { Figure } from '../statistics/estimates.ts';
import { Figures, Folded } from './blocks.tsx';
import { HeatMap } from './charts/heat-map.tsx';
import { IntervalChart } from './charts/interval-chart.tsx';
import { figureText, titleOf } from '../results/figures.ts';
import { gameTablesOf, type GameTable } from './game-tables.ts';
import { outcomeSheet } from './sheets.ts';
import { byStrength } from '../results/strength.ts';

/** A table of this many rows, such as one with a row a card, is hard to take in without a chart. */
const [FEWEST_ROWS_DRAWN, MOST_ROWS_DRAWN] = [6, 200];

const rangeOf = (ranked: readonly Figure[]): number => ranked[0]!.mean! - ranked.at(-1)!.mean!;

/** The rows by their strength, or else by the column of shares in which they differ most. */
function rankingOf({ figures, columnNames }: GameTable): Figure[] {
  const strengths = byStrength(figures);
  if (strengths.length > 0) return strengths.slice(0, MOST_ROWS_DRAWN);
  const [ranked = []] = columnNames
    .map((name) =>
      figures
        .filter(({ column, unit, mean }) => column === name && unit === 'share' && mean !== null)
        .sort((a, b) => b.mean! - a.mean!),
    )
    .filter(({ length }) => length >= FEWEST_ROWS_DRAWN && length <= MOST_ROWS_DRAWN)
    .sort((a, b) => rangeOf(b) - rangeOf(a));
  return ranked;
}

function RowRanking({ table }: { readonly table: GameTable }): JSX.Element | null {
  const ranked = rankingOf(table);
  if (ranked.length === 0) return null;
  const { column, unit } = ranked[0]!;
  const points = ranked.map((one) => ({ ...one, series: column, text: figureText(one, unit) }));
  const percent = unit === 'share';
  const label = titleOf(column) + (percent ? ' (%)' : '');
  return (
    <IntervalChart label={label} series={[column]} points={points} percent={percent} fromZero={!percent} />
  );
}

function ExactTable({
  table: { title, figures, rowNames, columnNames },
}: {
  readonly table: GameTable;
}): JSX.Element {
  const cells = figures.map((one) => ({ ...one, text: figureText(one, one.unit) }));
  return <HeatMap label={title} cells={cells} rows={rowNames} columns={columnNames} />;
}

/** The game's own tables: the baseline's in full view, and those of the variants folded away. */
export function GameSection({ results: { variants, exact } }: { readonly results: Results }): JSX.Element {
  const baseline = variants[0]!;
  const others = variants.filter(({ kind }) => kind === 'named' || kind === 'tuned');
  return (
    <>
      {gameTablesOf(baseline).map((table) => (
        <>
          <h2>{table.title + (variants.length > 1 ? ', in the baseline' : '')}</h2>
          {exact ? <ExactTable table={table} /> : [<Figures sheet={table} />, <RowRanking table={table} />]}
        </>
      ))}
      {exact && (
        <Folded title="How each game ends">
          <Figures sheet={outcomeSheet([baseline])} />
        </Folded>
      )}
      {others.length > 0 && <h2>The same tables for each variant, with the change in brackets</h2>}
      {others.map((variant) => (
        <Folded title={variant.name}>
          {gameTablesOf(variant).map((table) => [<h3>{table.title}</h3>, <Figures sheet={table} />])}
        </Folded>
      ))}
    </>
  );
}
