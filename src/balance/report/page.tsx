import type { JSX } from 'preact';
import type { Game } from '../../core/game.ts';
import { formatPage } from '../../reports/page.tsx';
import type { Results } from '../results/results.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { Figures, Folded } from './blocks.tsx';
import { IntervalChart, type RowPoint } from './charts/interval-chart.tsx';
import { changeText, figureText } from '../results/figures.ts';
import { GameSection } from './game-section.tsx';
import style from './page.css?raw';
import { SweepSection } from './sweep-section.tsx';
import {
  comparedIn,
  differenceTable,
  notesOn,
  rateNamesOf,
  rateTable,
  sensitivityTable,
  tuningTable,
} from './tables.ts';

interface Props {
  readonly results: Results;
}

/** Past these, a chart would be a worse table. */
const MOST_VARIANTS_DRAWN = 12;
const MOST_RULES_DRAWN = 30;

function Ranking({ results: { sensitivity, variants } }: Props): JSX.Element | null {
  if (!sensitivity) return null;
  const table = sensitivityTable(sensitivity);
  const points = sensitivity.slice(0, MOST_RULES_DRAWN).map((one) => ({
    ...one,
    row: one.variant,
    series: one.rate ?? '',
    text: changeText(one),
  }));
  const label = 'Change in the rate that moves most (points)';
  return (
    <>
      <h2>{table.title}</h2>
      <IntervalChart label={label} series={rateNamesOf(variants)} points={points} fromZero />
      <Folded title="The whole ranking as a table">
        <Figures sheet={table} />
      </Folded>
    </>
  );
}

function Rates({ results }: Props): JSX.Element {
  const series = rateNamesOf(results.variants);
  const drawn = comparedIn(results)
    .filter(({ kind }) => kind !== 'sweep')
    .slice(0, MOST_VARIANTS_DRAWN);
  const pointsOf = (part: 'rates' | 'differences', textOf: (one: Estimate) => string): RowPoint[] =>
    series.flatMap((row) =>
      drawn.flatMap((variant) => {
        const one = variant[part][row];
        const group = drawn.length > 1 ? variant.name : '';
        return one ? [{ ...one, group, row, series: row, text: textOf(one) }] : [];
      }),
    );
  const [rates, differences] = [rateTable(results), differenceTable(results)];
  const changes = pointsOf('differences', changeText);
  return (
    <>
      <h2>{rates.title}</h2>
      <IntervalChart label={`${rates.title} (%)`} series={series} points={pointsOf('rates', figureText)} />
      {rates.rows.length > 1 && <Figures sheet={rates} />}
      {differences.rows.length > 0 && <h2>{differences.title}</h2>}
      {changes.length > 0 && (
        <IntervalChart label="Change (points)" series={series} points={changes} fromZero />
      )}
      {differences.rows.length > 0 && <Figures sheet={differences} />}
    </>
  );
}

/** `table` is the baseline's. */
export function formatReportPage(game: Game, results: Results, table = game.rules): string {
  const title = `Balance of ${game.title}`;
  const tuned = results.tuning && tuningTable(results.tuning);
  const body = (
    <>
      <h1>{title}</h1>
      <p class="lead">{results.finding}</p>
      <p class="muted">{notesOn(game, results).join(' ')}</p>
      {tuned && <h2>{tuned.title}</h2>}
      {tuned && <Figures sheet={tuned} />}
      <Ranking results={results} />
      <SweepSection defaults={table.defaults} results={results} />
      <Rates results={results} />
      <GameSection results={results} />
    </>
  );
  return formatPage({ title, body, style });
}
