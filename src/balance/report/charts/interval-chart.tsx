import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { distinct } from '../../../core/lists.ts';
import { colorsOf, FittedChart, labelScale, roomFor, shorten, type Point, type Series } from './parts.tsx';

const LINE_HEIGHT = 24;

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
  percent = true,
}: Series & {
  readonly points: readonly RowPoint[];
  /** Draws bars from 0, for differences. */
  readonly fromZero?: boolean;
  /** False for figures that are not shares. */
  readonly percent?: boolean;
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
    x: { label, percent, grid: true, nice: true, inset: 8, labelArrow: false, labelAnchor: 'center' },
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
