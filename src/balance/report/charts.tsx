import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import type { RuleValue } from '../../core/rule-table.ts';
import { Chart, SERIES_COLORS, type ChartProps } from '../../reports/chart.tsx';
import type { Estimate } from '../statistics/intervals.ts';
import { distinct } from './tables.ts';

/** A share, or a difference of shares, to be drawn in the colour of its series. */
export interface Point extends Estimate {
  readonly series: string;
  /** The figure in words. */
  readonly text: string;
}

interface Series {
  readonly label: string;
  /** In the order of their colours, which is the same in all charts of a page. */
  readonly series: readonly string[];
}

const WIDTH = { screen: 790, phone: 340 };
const NARROWEST_PLOT = 110;
const LINE_HEIGHT = 24;
const LETTER_WIDTH = 7.5;
const LONGEST_LABEL = 44;
const HEAT_CELL = { width: 104, height: 38 };

const shorten = (label: unknown): string => {
  const letters = Array.from(String(label));
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : letters.join('');
};
const roomFor = (labels: readonly string[]): number =>
  Math.ceil(labels.reduce((most, label) => Math.max(most, shorten(label).length), 0) * LETTER_WIDTH) + 16;

const colorsOf = (series: readonly string[], legend: boolean): Plot.ScaleOptions => ({
  type: 'categorical',
  domain: series,
  range: SERIES_COLORS,
  legend,
});

/** Labels in the order given. Naming the type keeps Plot from taking labels such as "800" for a mistake. */
const labelScale = (labels: readonly string[]): Plot.ScaleOptions => ({
  type: 'band',
  domain: distinct(labels),
  label: null,
  tickSize: 0,
  tickFormat: shorten,
});

/** Draws a chart for screens and again for phones, where one shrunk to fit could not be read. */
function FittedChart({ label, options }: ChartProps): JSX.Element {
  const { marginLeft = 0, marginRight = 0 } = options;
  const phone = Math.max(WIDTH.phone, marginLeft + NARROWEST_PLOT + marginRight);
  return (
    <>
      <div class="on-screens">
        <Chart label={label} options={{ ...options, width: WIDTH.screen }} />
      </div>
      <div class="on-phones">
        <Chart label={label} options={{ ...options, width: phone }} />
      </div>
    </>
  );
}

export interface RowPoint extends Point {
  readonly row: string;
  readonly group?: string;
}

/** A dot for each figure with a line for its interval, in groups. */
export function IntervalChart({
  label,
  series,
  points,
  fromZero = false,
}: Series & {
  readonly points: readonly RowPoint[];
  /** Draws bars from 0, for differences. */
  readonly fromZero?: boolean;
}): JSX.Element {
  const known = points.filter(({ mean }) => mean !== null);
  const groups = distinct(known.map(({ group = '' }) => group));
  const rows = distinct(known.map(({ row }) => row));
  const isGrouped = groups.some((group) => group !== '');
  const at = { y: 'row', ...(isGrouped && { fy: 'group' }) };
  const titleRoom = isGrouped ? 1.5 * LINE_HEIGHT : 0;
  const options: Plot.PlotOptions = {
    height: 50 + groups.length * (rows.length * LINE_HEIGHT + titleRoom),
    marginTop: 6 + titleRoom,
    marginBottom: 44,
    marginLeft: roomFor(rows),
    marginRight: roomFor(known.map(({ text }) => text)),
    x: { label, percent: true, grid: true, nice: true, inset: 8, labelArrow: false, labelAnchor: 'center' },
    y: labelScale(rows),
    fy: {
      ...labelScale(groups),
      axis: null,
      padding: titleRoom / (rows.length * LINE_HEIGHT + titleRoom),
      paddingOuter: 0,
    },
    color: colorsOf(series, series.length > 1 && !rows.every((row) => series.includes(row))),
    marks: [
      isGrouped && [
        Plot.frame({ stroke: 'var(--line)' }),
        Plot.text(groups, { fy: String, text: shorten, frameAnchor: 'top-left', dy: -18, fontWeight: 600 }),
      ],
      fromZero && [
        Plot.barX(known, { ...at, x: 'mean', fill: 'series', fillOpacity: 0.35 }),
        Plot.ruleX([0]),
      ],
      Plot.ruleY(known, { ...at, x1: 'low', x2: 'high', stroke: 'series', strokeWidth: 2, marker: 'tick' }),
      Plot.dot(known, { ...at, x: 'mean', fill: 'series', r: 3 }),
      Plot.text(known, { ...at, text: 'text', frameAnchor: 'right', textAnchor: 'start', dx: 8 }),
    ].map((mark) => mark || null),
  };
  return <FittedChart label={label} options={options} />;
}

/** A line for each series over the values of one key, in a band for its intervals. */
export function CurveChart({
  label,
  series,
  points,
  across,
  today,
}: Series & {
  readonly points: readonly (Point & { readonly value: RuleValue })[];
  readonly across: string;
  readonly today: unknown;
}): JSX.Element {
  const values = distinct(points.map(({ value }) => value));
  const isNumeric = values.every((value) => typeof value === 'number');
  const sorted = isNumeric ? points.toSorted((a, b) => Number(a.value) - Number(b.value)) : points;
  const marked =
    isNumeric && typeof today === 'number' && today >= Math.min(...values) && today <= Math.max(...values)
      ? [today]
      : [];
  const options: Plot.PlotOptions = {
    height: 380,
    marginTop: 44,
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
    color: colorsOf(series, true),
    marks: [
      Plot.ruleX(marked, { stroke: 'var(--muted)', strokeDasharray: '4 4' }),
      Plot.textX(marked, { text: () => 'today', frameAnchor: 'top', dy: -16, fill: 'var(--muted)' }),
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
        r: values.length > 40 ? 1 : 3,
        title: ({ series, value, text }: (typeof points)[number]) => `${series} at ${value}: ${text}`,
      }),
    ],
  };
  return <FittedChart label={`${label}, by ${across}`} options={options} />;
}

export interface HeatCell {
  readonly row: string;
  readonly column: string;
  readonly mean: number | null;
  readonly text: string;
  /** Gets a frame. */
  readonly isBest?: boolean;
}

/** A grid of figures, each printed in its cell. The higher it is, the deeper the colour. */
export function HeatMap({
  label,
  cells,
  rows,
  columns,
  axes,
}: {
  readonly label: string;
  readonly cells: readonly HeatCell[];
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  readonly axes?: { readonly row: string; readonly column: string };
}): JSX.Element {
  const margin = { left: roomFor(rows) + (axes ? 24 : 0), top: axes ? 48 : 24 };
  const at = { x: 'column', y: 'row' };
  const options: Plot.PlotOptions = {
    width: margin.left + columns.length * Math.max(HEAT_CELL.width, roomFor(columns)),
    height: margin.top + rows.length * HEAT_CELL.height,
    margin: 0,
    marginLeft: margin.left,
    marginTop: margin.top,
    padding: 0.05,
    x: { ...labelScale(columns), axis: 'top', label: axes?.column ?? null },
    y: { ...labelScale(rows), label: axes?.row ?? null },
    opacity: { type: 'linear', zero: false, range: [0.06, 0.55] },
    marks: [
      Plot.cell(cells, { ...at, fill: 'var(--accent)', fillOpacity: { value: 'mean', scale: true }, rx: 3 }),
      Plot.cell(cells, { ...at, filter: 'isBest', stroke: 'currentColor', strokeWidth: 2, rx: 3 }),
      Plot.text(cells, { ...at, text: 'text' }),
    ],
  };
  return <Chart label={label} options={options} />;
}
