import type { JSX } from 'preact';
import { counted } from '../../core/wording.ts';
import { SERIES_COLORS } from '../../reports/colors.ts';
import figureStyle from '../../reports/figures.css?raw';
import { formatPage } from '../../reports/page.tsx';
import { RowChart, type ChartRow, type RowGroup } from '../../reports/row-chart.tsx';
import { changeText, figureText } from '../results/figures.ts';
import { rateLabel, variantLabel } from '../results/naming.ts';
import type { Results, VariantResult } from '../results/results.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { Figures, Folded } from './blocks.tsx';
import { GameSection } from './game-section.tsx';
import type { Legend } from './legend.ts';
import style from './page.css?raw';
import { notesOn, playedText } from './played.ts';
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

const colorAt = (at: number): string | undefined => SERIES_COLORS[at % SERIES_COLORS.length];

const inPercent = (share: number | null): number | null => (share === null ? null : 100 * share);

const shareRow = (name: string, { mean, low, high }: Estimate, text: string): ChartRow => ({
  name,
  text,
  mean: inPercent(mean),
  low: inPercent(low),
  high: inPercent(high),
});

const Titled: typeof Figures = (props) => (
  <>
    <h2>{props.sheet.title}</h2>
    <Figures {...props} />
  </>
);

function Strengths({ results, legend }: Props & { readonly legend: Legend }): JSX.Element | null {
  if (!results.strengths) return null;
  const table = strengthTable(results, results.strengths, legend);
  const rows = results.strengths
    .filter(({ used }) => used > 0)
    .map(({ name, effect }) => shareRow(name, effect, changeText(effect)));
  return (
    <>
      <h2>{table.title}</h2>
      <p class="muted">{table.footnote}</p>
      {rows.length > 0 && [
        <RowChart label="Effect on a side's rate (points)" groups={[{ rows }]} fromZero />,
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
  const names = rateNamesOf(variants);
  const rows = sensitivity.slice(0, MOST_RULES_DRAWN).map((one) => ({
    ...shareRow(one.variant, one, `${one.mean ? rateLabel(variants, one.rate!) : ''} ${changeText(one)}`),
    color: colorAt(names.indexOf(one.rate ?? '')),
  }));
  return (
    <>
      <h2>{table.title}</h2>
      {rows.length < sensitivity.length && (
        <p class="muted">
          The chart shows the first {rows.length} of {counted(sensitivity.length, 'rule')}.
        </p>
      )}
      <RowChart label="Change in the rate that moves most (points)" groups={[{ rows }]} fromZero />
      <Folded title="The whole ranking as a table">
        <Figures sheet={table} />
      </Folded>
    </>
  );
}

/** `group` holds variants whose rates count the same thing. Only the baseline's has differences. */
function Rates({ results, group }: Props & { readonly group: readonly VariantResult[] }): JSX.Element {
  const names = rateNamesOf(group);
  const drawn = group.filter(({ kind }) => kind !== 'sweep').slice(0, MOST_VARIANTS_DRAWN);
  const groupsOf = (part: 'rates' | 'differences', textOf: (one: Estimate) => string): RowGroup[] =>
    drawn
      .map((variant) => ({
        name: results.variants.length > 1 ? variantLabel(results, variant) : undefined,
        rows: names.flatMap((name, at) => {
          const one = variant[part][name];
          return one ? { ...shareRow(rateLabel(group, name), one, textOf(one)), color: colorAt(at) } : [];
        }),
      }))
      .filter(({ rows }) => rows.length > 0);
  const [rates, differences] = [rateTable(results, group), differenceTable(results)];
  const changes = groupsOf('differences', changeText);
  const shown = drawn.length === 1 ? variantLabel(results, drawn[0]!) : `first ${drawn.length}`;
  return (
    <>
      <h2>{rates.title}</h2>
      {drawn.length > 0 && drawn.length < group.length && (
        <p class="muted">
          The chart shows only the {shown}. The table has all {counted(group.length, 'variant')}.
        </p>
      )}
      {drawn.length > 0 && <RowChart label={`${rates.title} (%)`} groups={groupsOf('rates', figureText)} />}
      <Figures sheet={rates} />
      {group[0]!.kind === 'baseline' && group.length > 1 && (
        <>
          <h2>{differences.title}</h2>
          {changes.length > 0 && <RowChart label="Change (points)" groups={changes} fromZero />}
          <Figures sheet={differences} />
        </>
      )}
    </>
  );
}

export async function formatReportPage(results: Results, legend: Legend): Promise<string> {
  // Only a sweep's curves need the plotting library, which takes longer to load than all the rest of a report.
  const sweep = results.sweep && (await import('./sweep-section.tsx'));
  const { finding, goals, tuning } = results;
  const title = `Balance of ${legend.title}`;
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
      {goals && <Titled sheet={goalTable(results, goals)} missed={goals.map(({ met }) => !met)} />}
      {tuning && <Titled sheet={tuningTable(tuning)} />}
      <Strengths results={results} legend={legend} />
      <Ranking results={results} />
      {sweep && <sweep.SweepSection defaults={legend.defaults} results={results} />}
      {groupsIn(results).map((group) => (
        <Rates results={results} group={group} />
      ))}
      <GameSection results={results} legend={legend} />
    </>
  );
  return formatPage({ title, body, style: figureStyle + style });
}
