import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { distinct } from '../../core/lists.ts';
import type { RuleValue, RuleValues } from '../../core/rule-table.ts';
import { FAIR_SHARE, type Unit } from '../../core/sampler.ts';
import { capitalised, listed } from '../../core/wording.ts';
import { Chart } from '../../reports/chart.tsx';
import { SERIES_COLORS } from '../../reports/row-chart.tsx';
import type { Axis } from '../experiment/experiment.ts';
import {
  differInSeats,
  findMostEven,
  isMostlyDrawn,
  readSweptValue,
  type Results,
  type VariantResult,
} from '../results/results.ts';
import {
  formatFigure,
  formatPercent,
  formatPoints,
  labelRate,
  formatRateMeaning,
} from '../results/wording.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { HeatMap } from './components.tsx';
import { labelFairShares } from './rival-tables.ts';
import { layOutAxis, type SweepAxis } from './sweep-axis.ts';
import { explainSpread, listRateNames } from './tables.ts';

interface SliceProps {
  readonly results: Results;
  /** The point of the grid through which the slice goes. */
  readonly centre: VariantResult;
}

/** The points that differ from the centre only along the `free` axes, and a phrase with the other axes' values. */
function sliceGrid({ results, centre }: SliceProps, free: readonly Axis[]): [VariantResult[], string] {
  const held = results.sweep!.filter((axis) => !free.includes(axis)).map(({ key }) => key);
  const points = results.variants.filter(
    (one) =>
      one.kind === 'sweep' && held.every((key) => readSweptValue(one, key) === readSweptValue(centre, key)),
  );
  const values = held.map((key) => `${key}=${readSweptValue(centre, key)}`);
  return [points, held.length > 0 ? `, with ${listed(values, 'and')}` : ''];
}

function Curves(props: SliceProps & { readonly axis: Axis; readonly defaults: RuleValues }): JSX.Element {
  const { variants } = props.results;
  const { key } = props.axis;
  const [points, where] = sliceGrid(props, [props.axis]);
  const [baseline] = variants as [VariantResult];
  const shown = listRateNames([baseline, ...points]);
  // Every rate falls as seats are added, which would hide who gains.
  const isBySeats = differInSeats(points);
  const unit = isBySeats ? 'mean' : baseline.rateUnit;
  const listFigures = ({ rates, figures }: VariantResult): [string, Estimate][] =>
    isBySeats
      ? figures.flatMap((one) => (one.table === FAIR_SHARE ? [[one.row, one]] : []))
      : Object.entries(rates);
  const drawn = points.flatMap((point) =>
    listFigures(point)
      .filter(([name]) => shown.includes(name))
      .map(([name, figure]) => ({
        ...figure,
        series: labelRate(points, name),
        value: readSweptValue(point, key),
        text: formatFigure(figure, unit),
      })),
  );
  return (
    <>
      <h2>{`${isBySeats ? 'Fair shares' : 'Rates'} by ${key}${where}`}</h2>
      <CurveChart
        label={
          isBySeats
            ? labelFairShares(baseline)
            : capitalised(formatRateMeaning(baseline)) + (unit === 'share' ? ' (%)' : '')
        }
        unit={unit}
        across={key}
        baseline={baseline.set[key] ?? props.defaults[key] ?? baseline.options[key]}
        series={shown
          .map((name) => labelRate(points, name))
          .filter((label) => drawn.some(({ series }) => series === label))}
        points={drawn}
      />
    </>
  );
}

function Grid(props: SliceProps): JSX.Element {
  const { results, centre } = props;
  // The page is taller than it is wide, so the longest axis runs down it.
  const [down, across] = results.sweep!.toSorted((a, b) => b.values.length - a.values.length) as [Axis, Axis];
  const [points, where] = sliceGrid(props, [down, across]);
  const evenest = findMostEven(points);
  const [rate = ''] = Object.keys(centre.rates);
  const title = centre.spread ? 'Spread of the rates, in points' : capitalised(formatRateMeaning(centre));
  const widest = Math.max(...points.map(({ spread }) => spread?.mean ?? 0));
  const describeCell = (point: VariantResult): { mean: number | null; text: string } => {
    const { spread, rates, rateUnit } = point;
    if (!centre.spread) return { mean: rates[rate]?.mean ?? null, text: formatFigure(rates[rate], rateUnit) };
    return isMostlyDrawn(point)
      ? { mean: widest, text: `${formatPercent(point.drawn)} drawn` }
      : { mean: spread?.mean ?? null, text: formatPoints(spread, rateUnit) };
  };
  const cells = points.map((point) => ({
    row: String(readSweptValue(point, down.key)),
    column: String(readSweptValue(point, across.key)),
    ...describeCell(point),
    isBest: evenest.includes(point),
  }));
  return (
    <>
      <h2>{title + where}</h2>
      {centre.spread && (
        <p class="muted">
          {explainSpread(centre.rateUnit)} Fainter is more even.
          {differInSeats(points) &&
            ' Spreads shrink as seats are added, so compare only points with the same seats.'}
          {evenest.length > 0 &&
            ' The most even point has a frame, and so has each that these games cannot tell from it.'}
        </p>
      )}
      <HeatMap
        label={title}
        cells={cells}
        rows={down.values.map(String)}
        columns={across.values.map(String)}
        axes={{ row: down.key, column: across.key }}
      />
    </>
  );
}

/** A heat map of a grid, and the curves along each axis through its most even point. */
export function SweepSection({
  results,
  defaults,
}: {
  readonly results: Results;
  readonly defaults: RuleValues;
}): JSX.Element | null {
  const { sweep, variants } = results;
  if (!sweep) return null;
  const points = variants.filter(({ kind }) => kind === 'sweep');
  const centre = findMostEven(points)[0] ?? points[0]!;
  return (
    <>
      {sweep.length > 1 && <Grid results={results} centre={centre} />}
      {sweep.map((axis) => (
        <Curves results={results} centre={centre} axis={axis} defaults={defaults} />
      ))}
    </>
  );
}

/** A wide chart cannot be read when it shrinks to fit a phone, so each chart is drawn at two widths. */
const WIDTHS = { 'on-screens': 790, 'on-phones': 340 };

interface CurvePoint extends Estimate {
  readonly series: string;
  readonly value: RuleValue;
  /** The figure in words. */
  readonly text: string;
}

/** A line for each series over the values of one key, in a band for its intervals. */
function CurveChart({
  label,
  unit,
  series,
  points,
  across,
  baseline,
}: {
  readonly label: string;
  readonly unit: Unit;
  /** The series in the order of their colours, which is the same in all charts of a page. */
  readonly series: readonly string[];
  readonly points: readonly CurvePoint[];
  readonly across: string;
  /** The baseline's value of the swept key. */
  readonly baseline: unknown;
}): JSX.Element {
  const isNumeric = points.every(({ value }) => typeof value === 'number');
  const sorted = isNumeric ? points.toSorted((a, b) => Number(a.value) - Number(b.value)) : points;
  const values = distinct(sorted.map(({ value }) => value));
  const buildOptions = (width: number, { layout, marked }: SweepAxis): Plot.PlotOptions => ({
    width,
    marginTop: 44,
    marginRight: 28,
    ...layout,
    y: { label, percent: unit === 'share', grid: true, nice: true, labelArrow: false },
    color: { type: 'categorical', domain: series, range: SERIES_COLORS },
    // Shapes tell the lines apart in black and white.
    symbol: { domain: series, legend: true },
    marks: [
      Plot.ruleX(marked, { stroke: 'var(--muted)', strokeDasharray: '4 4' }),
      Plot.textX(marked, { text: () => 'baseline', frameAnchor: 'top', dy: -16, fill: 'var(--muted)' }),
      Plot.areaY(sorted, {
        x: 'value',
        y1: 'low',
        y2: 'high',
        z: 'series',
        fill: 'series',
        fillOpacity: 0.2,
      }),
      // A series with one point, such as the last seat's, has no band to show its interval.
      Plot.ruleX(sorted, { x: 'value', y1: 'low', y2: 'high', stroke: 'series', strokeOpacity: 0.4 }),
      Plot.lineY(sorted, { x: 'value', y: 'mean', z: 'series', stroke: 'series', strokeWidth: 2 }),
      Plot.dot(sorted, {
        x: 'value',
        y: 'mean',
        fill: 'series',
        symbol: 'series',
        r: values.length > 40 ? 2 : 4,
        title: ({ series, value, text }: CurvePoint) => `${series} at ${value}: ${text}`,
      }),
    ],
  });
  const charts = Object.entries(WIDTHS).map(([where, width]) => (
    <div class={where}>
      <Chart
        label={`${label}, by ${across}`}
        options={buildOptions(width, layOutAxis(across, values, baseline, width))}
      />
    </div>
  ));
  return <>{charts}</>;
}
