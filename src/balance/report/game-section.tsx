import type { JSX } from 'preact';
import { figureText } from '../results/figures.ts';
import { variantLabel } from '../results/naming.ts';
import type { Results, VariantResult } from '../results/results.ts';
import { Figures, Folded } from './blocks.tsx';
import { HeatMap } from './charts/heat-map.tsx';
import { gameTablesOf, type GameTable } from './game-tables.ts';
import type { Legend } from './legend.ts';
import { outcomeSheet } from './sheets.ts';

const OUTCOMES = 'How each game ends';

/** None is drawn as a ranking: how a row's users fare is a correlation, and only the strengths are causes. */
function GameFigures({ table, legend }: { readonly table: GameTable; readonly legend: Legend }): JSX.Element {
  const { name, title, figures, rowNames, columnNames, footnote } = table;
  if (!Object.hasOwn(legend.axes, name)) return <Figures sheet={table} />;
  const cells = figures.map((one) => ({ ...one, text: figureText(one, one.unit) }));
  return (
    <>
      <p class="muted">{footnote}</p>
      <HeatMap label={title} cells={cells} rows={rowNames} columns={columnNames} axes={legend.axes[name]!} />
    </>
  );
}

/** The game's own tables: the baseline's in full view, and those of the variants folded away. */
export function GameSection({
  results,
  legend,
}: {
  readonly results: Results;
  readonly legend: Legend;
}): JSX.Element {
  const { variants } = results;
  const baseline = variants[0]!;
  const others = variants.filter(({ kind }) => kind === 'named' || kind === 'tuned');
  const where = variants.length > 1 ? `, in the ${variantLabel(results, baseline)}` : '';
  // A heat map has no room for the changes from the baseline.
  const hasChanges = ({ figures }: VariantResult): boolean => figures.some(({ difference }) => difference);
  return (
    <>
      {gameTablesOf(baseline, legend).map((table) => [
        <h2>{table.title + where}</h2>,
        <GameFigures table={table} legend={legend} />,
      ])}
      {baseline.exact && (
        <Folded title={OUTCOMES}>
          <Figures sheet={{ title: OUTCOMES, ...outcomeSheet([baseline]) }} />
        </Folded>
      )}
      {others.length > 0 && <h2>The tables of each variant</h2>}
      {others.map((variant) => (
        <Folded title={variant.name}>
          {gameTablesOf(variant, legend).map((table) => [
            <h3>{table.title}</h3>,
            hasChanges(variant) ? <Figures sheet={table} /> : <GameFigures table={table} legend={legend} />,
          ])}
        </Folded>
      ))}
    </>
  );
}
