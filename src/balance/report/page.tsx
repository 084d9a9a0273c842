import type { JSX } from 'preact';
import { formatPage } from '../../reports/page.tsx';
import { changeText, figureText } from '../results/figures.ts';
import { rateLabel, variantLabel } from '../results/naming.ts';
import type { Results, VariantResult } from '../results/results.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { Figures, Folded } from './blocks.tsx';
import { IntervalChart, type RowPoint } from './charts/interval-chart.tsx';
import { GameSection } from './game-section.tsx';
import type { Legend } from './legend.ts';
import style from './page.css?raw';
import { notesOn, playedText } from './played.ts';
import { SweepSection } from './sweep-section.tsx';
import {
  differenceTable,
  goalTable,
  groupsIn,
  rateNamesOf,
  rateTable,
  sensitivityTable,
  strengthTable,
  tuningTable,
} from './tables.ts';

interface Props {
  readonly results: Results;
}

/** Past these, a chart would be a worse table. */
const MOST_VARIANTS_DRAWN = 12;
const MOST_RULES_DRAWN = 30;
const MOST_STRENGTHS_DRAWN = 200;

function Strengths({ results, legend }: Props & { readonly legend: Legend }): JSX.Element | null {
  if (!results.strengths) return null;
  const table = strengthTable(results, results.strengths, legend);
  const points = results.strengths
    .filter(({ used }) => used > 0)
    .slice(0, MOST_STRENGTHS_DRAWN)
    .map(({ name, effect }) => ({ ...effect, row: name, series: 'effect', text: changeText(effect) }));
  return (
    <>
      <h2>{table.title}</h2>
      <p class="muted">{table.footnote}</p>
      {points.length > 0 && [
        <IntervalChart
          label="Effect on a side's rate (points)"
          series={['effect']}
          points={points}
          fromZero
        />,
        <Folded title="As a table, with how often each was used">
          <Figures sheet={{ ...table, footnote: undefined }} />
        </Folded>,
      ]}
    </>
  );
}

function Ranking({ results }: Props): JSX.Element | null {
  const { sensitivity, variants } = results;
  if (!sensitivity) return null;
  const table = sensitivityTable(results, sensitivity);
  const points = sensitivity.slice(0, MOST_RULES_DRAWN).map((one) => ({
    ...one,
    row: one.variant,
    series: rateLabel(variants, one.rate ?? ''),
    text: changeText(one),
  }));
  const series = rateNamesOf(variants).map((name) => rateLabel(variants, name));
  return (
    <>
      <h2>{table.title}</h2>
      <IntervalChart
        label="Change in the rate that moves most (points)"
        series={series}
        points={points}
        fromZero
      />
      <Folded title="The whole ranking as a table">
        <Figures sheet={table} />
      </Folded>
    </>
  );
}

/** `group` holds variants whose rates count the same thing. Only the baseline's has differences. */
function Rates({ results, group }: Props & { readonly group: readonly VariantResult[] }): JSX.Element {
  const names = rateNamesOf(group);
  const series = names.map((name) => rateLabel(group, name));
  const drawn = group.filter(({ kind }) => kind !== 'sweep').slice(0, MOST_VARIANTS_DRAWN);
  const pointsOf = (part: 'rates' | 'differences', textOf: (one: Estimate) => string): RowPoint[] =>
    series.flatMap((row, at) =>
      drawn.flatMap((variant) => {
        const one = variant[part][names[at]!];
        const label = results.variants.length > 1 ? variantLabel(results, variant) : '';
        return one ? [{ ...one, group: label, row, series: row, text: textOf(one) }] : [];
      }),
    );
  const [rates, differences] = [rateTable(results, group), differenceTable(results)];
  const changes = pointsOf('differences', changeText);
  return (
    <>
      <h2>{rates.title}</h2>
      <IntervalChart label={`${rates.title} (%)`} series={series} points={pointsOf('rates', figureText)} />
      <Figures sheet={rates} />
      {group[0]!.kind === 'baseline' && group.length > 1 && (
        <>
          <h2>{differences.title}</h2>
          {changes.length > 0 && (
            <IntervalChart label="Change (points)" series={series} points={changes} fromZero />
          )}
          <Figures sheet={differences} />
        </>
      )}
    </>
  );
}

export function formatReportPage(results: Results, legend: Legend): string {
  const { finding, goals, tuning } = results;
  const title = `Balance of ${legend.title}`;
  const tables = [goals && goalTable(results, goals), tuning && tuningTable(tuning)];
  const body = (
    <>
      <h1>{title}</h1>
      <ul class="played muted">
        {playedText(legend.title, results).map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      <p class="lead">{finding}</p>
      {notesOn(results).map((note) => (
        <p class="muted">{note}</p>
      ))}
      {tables.map((table) => table && [<h2>{table.title}</h2>, <Figures sheet={table} />])}
      <Strengths results={results} legend={legend} />
      <Ranking results={results} />
      <SweepSection defaults={legend.defaults} results={results} />
      {groupsIn(results).map((group) => (
        <Rates results={results} group={group} />
      ))}
      <GameSection results={results} legend={legend} />
    </>
  );
  return formatPage({ title, body, style });
}
