import type { JSX } from 'preact';
import { GAME_LENGTH, type Unit } from '../../core/sampler.ts';
import { counted } from '../../core/wording.ts';
import figureStyle from '../../reports/figures.css?raw';
import { formatPage } from '../../reports/page.tsx';
import { RowChart, SERIES_COLORS, type ChartRow, type RowGroup } from '../../reports/row-chart.tsx';
import { readRate, type Results, type VariantResult } from '../results/results.ts';
import {
  describePlayed,
  formatChange,
  formatFigure,
  labelRate,
  labelVariant,
  listCaveats,
  scale,
} from '../results/wording.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { Figures, Folded, Goals, HeatMap, Histogram } from './components.tsx';
import { buildGameTables, type GameTable } from './game-tables.ts';
import { MatchupTable } from './matchup-table.tsx';
import style from './page.css?raw';
import {
  buildEquilibriumTable,
  buildFairShareTable,
  buildMatchupGrid,
  listMainVariants,
} from './rival-tables.ts';
import {
  buildDifferenceTable,
  buildGoalTable,
  buildOutcomeSheet,
  buildRateTable,
  buildSensitivityTable,
  buildStrengthTable,
  buildTuningTable,
  groupVariants,
  keepComparable,
  listRateNames,
  type Legend,
} from './tables.ts';

interface ReportProps {
  readonly results: Results;
}

/** With more rows than these, a table is easier to read than a chart. */
const MOST_VARIANTS_CHARTED = 12;
const MOST_RULES_CHARTED = 30;

const pickColor = (at: number): string | undefined => SERIES_COLORS[at % SERIES_COLORS.length];

const toChartRow = (name: string, { mean, low, high }: Estimate, unit: Unit, text: string): ChartRow => ({
  name,
  text,
  mean: mean && scale(mean, unit),
  low: low && scale(low, unit),
  high: high && scale(high, unit),
});

const Titled: typeof Figures = ({ sheet }) => (
  <>
    <h2>{sheet.title}</h2>
    <Figures sheet={sheet} />
  </>
);

function Strengths({ results, legend }: ReportProps & { readonly legend: Legend }): JSX.Element | null {
  if (!results.strengths) return null;
  const table = buildStrengthTable(results, results.strengths, legend);
  const { rateUnit } = results.variants[0]!;
  const rows = results.strengths
    .filter(({ used }) => used > 0)
    .map(({ name, effect }) => toChartRow(name, effect, rateUnit, formatChange(effect, rateUnit)));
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

function Ranking({ results }: ReportProps): JSX.Element | null {
  const { sensitivity, variants } = results;
  if (!sensitivity) return null;
  const table = buildSensitivityTable(results, sensitivity);
  const names = listRateNames(variants);
  const { rateUnit } = variants[0]!;
  const rows = sensitivity.slice(0, MOST_RULES_CHARTED).map((one) => ({
    ...toChartRow(
      one.variant,
      one,
      rateUnit,
      `${one.mean ? labelRate(variants, one.rate!) : ''} ${formatChange(one, rateUnit)}`,
    ),
    color: pickColor(names.indexOf(one.rate ?? '')),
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

/** `group` holds variants whose rates count the same thing. Only the baseline's group has differences. */
function Rates({ results, group }: ReportProps & { readonly group: readonly VariantResult[] }): JSX.Element {
  const names = listRateNames(group);
  const { rateUnit } = group[0]!;
  const charted = group.filter(({ kind }) => kind !== 'sweep').slice(0, MOST_VARIANTS_CHARTED);
  const buildGroups = (
    part: 'rates' | 'differences',
    format: (one: Estimate, unit: Unit) => string,
  ): RowGroup[] =>
    (part === 'rates' ? charted : keepComparable(charted))
      .map((variant) => ({
        name: results.variants.length > 1 ? labelVariant(results, variant) : undefined,
        rows: names.flatMap((name, at) => {
          const one = readRate(variant[part], name);
          return one
            ? {
                ...toChartRow(labelRate(group, name), one, rateUnit, format(one, rateUnit)),
                color: pickColor(at),
              }
            : [];
        }),
      }))
      .filter(({ rows }) => rows.length > 0);
  const [rates, differences] = [buildRateTable(results, group), buildDifferenceTable(results)];
  const fairShares = buildFairShareTable(results, group);
  const changes = buildGroups('differences', formatChange);
  const shown = charted.length === 1 ? labelVariant(results, charted[0]!) : `first ${charted.length}`;
  return (
    <>
      <h2>{rates.title}</h2>
      {charted.length > 0 && charted.length < group.length && (
        <p class="muted">
          The chart shows only the {shown}. The table has all {counted(group.length, 'variant')}.
        </p>
      )}
      {charted.length > 0 && (
        <RowChart
          label={rateUnit === 'share' ? `${rates.title} (%)` : rates.title}
          groups={buildGroups('rates', formatFigure)}
        />
      )}
      <Figures sheet={rates} />
      {fairShares.rows.length > 0 && <Titled sheet={fairShares} />}
      {group[0]!.kind === 'baseline' && differences.rows.length > 0 && (
        <>
          <h2>{differences.title}</h2>
          {changes.length > 0 && <RowChart label="Change (points)" groups={changes} fromZero />}
          <Figures sheet={differences} />
        </>
      )}
    </>
  );
}

function Matchups({ results, variant }: ReportProps & { readonly variant: VariantResult }): JSX.Element {
  const [grid, mix] = [buildMatchupGrid(results, variant), buildEquilibriumTable(results, variant)];
  return (
    <>
      {grid && <MatchupTable grid={grid} />}
      {mix && <Titled sheet={mix} />}
    </>
  );
}

export async function formatReportPage(results: Results, legend: Legend): Promise<string> {
  // Only a sweep's curves need the plotting library, which takes longer to load than all the rest of a report.
  const sweep = results.sweep && (await import('./sweep-section.tsx'));
  const { finding: headline, goals, tuning } = results;
  const title = `Balance of ${legend.title}`;
  const body = (
    <>
      <h1>{title}</h1>
      <ul class="played muted">
        {describePlayed(legend.title, results).map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      <p class="lead">{headline}</p>
      {listCaveats(results).map((note) => (
        <p class="muted">{note}</p>
      ))}
      {goals && <Goals sheet={buildGoalTable(results, goals)} missed={goals.map(({ met }) => !met)} />}
      {tuning && <Titled sheet={buildTuningTable(tuning)} />}
      {listMainVariants(results)
        .slice(0, MOST_VARIANTS_CHARTED)
        .map((variant) => (
          <Matchups results={results} variant={variant} />
        ))}
      <Strengths results={results} legend={legend} />
      <Ranking results={results} />
      {sweep && <sweep.SweepSection defaults={legend.defaults} results={results} />}
      {groupVariants(results).map((group) => (
        <Rates results={results} group={group} />
      ))}
      <GameSection results={results} legend={legend} />
    </>
  );
  return formatPage({ title, body, style: figureStyle + style });
}

const OUTCOMES = 'How each game ends';

/** No table is drawn as a ranking: how the users of a card fare is a correlation, and only strengths show causes. */
function GameFigures({ table, legend }: { readonly table: GameTable; readonly legend: Legend }): JSX.Element {
  const { name, title, figures, rowNames, columnNames, footnote } = table;
  if (!Object.hasOwn(legend.axes, name)) return <Figures sheet={table} />;
  const cells = figures.map((one) => ({ ...one, text: formatFigure(one, one.unit) }));
  return (
    <>
      <p class="muted">{footnote}</p>
      <HeatMap label={title} cells={cells} rows={rowNames} columns={columnNames} axes={legend.axes[name]!} />
    </>
  );
}

/** The histograms that go with a table, if it is that of the game's length. */
const drawHistograms = ({ name }: GameTable, { lengths }: VariantResult): JSX.Element[] =>
  Object.entries(name === GAME_LENGTH ? lengths : {})
    .filter(([, bins]) => bins.length > 1)
    .map(([unit, bins]) => <Histogram unit={unit} bins={bins} />);

/** The game's own tables: the baseline's in full view, and those of the variants folded away. */
function GameSection({
  results,
  legend,
}: {
  readonly results: Results;
  readonly legend: Legend;
}): JSX.Element {
  const { variants } = results;
  const baseline = variants[0]!;
  const others = variants.filter(({ kind }) => kind === 'named' || kind === 'tuned');
  const where = variants.length > 1 ? `, in the ${labelVariant(results, baseline)}` : '';
  // A heat map has no room for the changes from the baseline.
  const hasChanges = ({ figures }: VariantResult): boolean => figures.some(({ difference }) => difference);
  return (
    <>
      {buildGameTables(baseline, legend).map((table) => [
        <h2>{table.title + where}</h2>,
        <GameFigures table={table} legend={legend} />,
        drawHistograms(table, baseline),
      ])}
      {baseline.exact && (
        <Folded title={OUTCOMES}>
          <Figures sheet={{ title: OUTCOMES, ...buildOutcomeSheet([baseline]) }} />
        </Folded>
      )}
      {others.length > 0 && <h2>The tables of each variant</h2>}
      {others.map((variant) => (
        <Folded title={variant.name}>
          {buildGameTables(variant, legend).map((table) => [
            <h3>{table.title}</h3>,
            hasChanges(variant) ? <Figures sheet={table} /> : <GameFigures table={table} legend={legend} />,
            drawHistograms(table, variant),
          ])}
        </Folded>
      ))}
    </>
  );
}
