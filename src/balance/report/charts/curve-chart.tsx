import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import type { RuleValue } from '../../../core/rule-table.ts';
import { distinct } from '../../../core/lists.ts';
import { colorsOf, FittedChart, type Point, type Series } from './parts.tsx';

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
