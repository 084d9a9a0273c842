import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import type { RuleValue } from '../../../core/rule-table.ts';
import { distinct } from '../../../core/lists.ts';
import { Chart } from '../../../reports/chart.tsx';
import { SERIES_COLORS } from '../../../reports/colors.ts';
import type { Estimate } from '../../statistics/intervals.ts';

/** A chart for screens that shrank to fit a phone could not be read, so there is one of each. */
const WIDTHS = { 'on-screens': 790, 'on-phones': 340 };

interface CurvePoint extends Estimate {
  readonly series: string;
  readonly value: RuleValue;
  /** The figure in words. */
  readonly text: string;
}

/** A line for each series over the values of one key, in a band for its intervals. */
export function CurveChart({
  label,
  series,
  points,
  across,
  baseline,
}: {
  readonly label: string;
  /** In the order of their colours, which is the same in all charts of a page. */
  readonly series: readonly string[];
  readonly points: readonly CurvePoint[];
  readonly across: string;
  /** The key's value there. */
  readonly baseline: unknown;
}): JSX.Element {
  const values = distinct(points.map(({ value }) => value));
  const isNumeric = values.every((value) => typeof value === 'number');
  const sorted = isNumeric ? points.toSorted((a, b) => Number(a.value) - Number(b.value)) : points;
  const marked =
    isNumeric &&
    typeof baseline === 'number' &&
    baseline >= Math.min(...values) &&
    baseline <= Math.max(...values)
      ? [baseline]
      : [];
  const options: Plot.PlotOptions = {
    height: 380,
    marginTop: 44,
    marginRight: 28,
    marginBottom: 44,
    x: {
      label: across,
      labelArrow: false,
      labelAnchor: 'center',
      ...(isNumeric
        ? { inset: 10, ...(values.length <= 8 && { ticks: values, tickFormat: String }) }
        : { type: 'point', domain: values }),
    },
    y: { label, percent: true, grid: true, nice: true, labelArrow: false },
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
  };
  const charts = Object.entries(WIDTHS).map(([where, width]) => (
    <div class={where}>
      <Chart label={`${label}, by ${across}`} options={{ ...options, width }} />
    </div>
  ));
  return <>{charts}</>;
}
