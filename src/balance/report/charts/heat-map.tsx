import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { extent } from 'simple-statistics';
import type { Axes } from '../../../core/sampler.ts';
import { Chart } from '../../../reports/chart.tsx';
import { labelScale, roomFor } from './parts.tsx';

const HEAT_CELL = { width: 104, height: 38 };

interface HeatCell {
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
  readonly axes: Axes;
}): JSX.Element {
  const margin = { left: roomFor(rows) + 24, top: 48 };
  const means = cells.flatMap(({ mean }) => mean ?? []);
  const at = { x: 'column', y: 'row' };
  const options: Plot.PlotOptions = {
    width: margin.left + columns.length * Math.max(HEAT_CELL.width, roomFor(columns)),
    height: margin.top + rows.length * HEAT_CELL.height,
    margin: 0,
    marginLeft: margin.left,
    marginTop: margin.top,
    padding: 0.05,
    x: { ...labelScale(columns), axis: 'top', label: axes.column },
    y: { ...labelScale(rows), label: axes.row },
    opacity: { domain: means.length > 0 ? extent(means) : [0, 1], range: [0.06, 0.55] },
    marks: [
      Plot.cell(cells, { ...at, fill: 'var(--accent)', fillOpacity: { value: 'mean', scale: true }, rx: 3 }),
      Plot.cell(cells, { ...at, filter: 'isBest', stroke: 'currentColor', strokeWidth: 2, rx: 3 }),
      Plot.text(cells, { ...at, text: 'text' }),
    ],
  };
  return <Chart label={label} options={options} />;
}
