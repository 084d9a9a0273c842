import type { JSX } from 'preact';
import { given } from '../core/lists.ts';
import { tidy } from '../core/numbers.ts';
import { grouped } from '../core/wording.ts';

/** Colours for up to eight series, which stand out on the light and on the dark page. */
export const SERIES_COLORS = [
  '#3b82d6',
  '#e0762b',
  '#2f9e6e',
  '#c65cb5',
  '#b8960f',
  '#2aa5b8',
  '#d9534f',
  '#8a7fe0',
] as const;

export interface ChartRow {
  readonly name: string;
  readonly href?: string;
  /** The figure in words. */
  readonly text: string;
  readonly mean: number | null;
  /** The ends of the mean's interval, if there is one. */
  readonly low?: number | null;
  readonly high?: number | null;
  readonly color?: string | undefined;
}

export interface RowGroup {
  readonly name?: string | undefined;
  readonly rows: readonly ChartRow[];
}

interface RowChartProps {
  /** What the axis measures. */
  readonly label: string;
  readonly groups: readonly RowGroup[];
  /** Draws bars from 0. */
  readonly fromZero?: boolean;
}

const MOST_STEPS = 5;

/** Evenly spaced round numbers, from below these values to above them. Whole values get whole ticks. */
export function chooseTicks(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((most - least || 1) / MOST_STEPS, values.every(Number.isInteger) ? 1 : 0);
  const step = [1, 2, 5, 10]
    .map((digit) => digit * 10 ** Math.floor(Math.log10(rough)))
    .find((one) => one >= rough)!;
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, at) => tidy((first + at) * step));
}

/** Where a value lies along the axis. */
const toPercent = (value: number, ticks: readonly number[]): string =>
  `${((100 * (value - ticks[0]!)) / (ticks.at(-1)! - ticks[0]!)).toFixed(1)}%`;

function Marks({
  row: { mean, low = null, high = null, color },
  fromZero,
  ticks,
}: {
  readonly row: ChartRow;
  readonly fromZero: boolean;
  readonly ticks: readonly number[];
}): JSX.Element | null {
  if (mean === null) return null;
  const line = (kind: string, from: number, to: number): JSX.Element => (
    <line class={kind} x1={toPercent(from, ticks)} x2={toPercent(to, ticks)} y1="50%" y2="50%" />
  );
  return (
    <svg aria-hidden="true" style={{ color }}>
      {ticks.map((tick) => (
        <line
          class={fromZero && tick === 0 ? 'tick zero' : 'tick'}
          x1={toPercent(tick, ticks)}
          x2={toPercent(tick, ticks)}
          y2="100%"
        />
      ))}
      {fromZero && line('bar', 0, mean)}
      {low !== null && high !== null && line('interval', low, high)}
      <circle cx={toPercent(mean, ticks)} cy="50%" r="4" />
    </svg>
  );
}

/**
 * A dot for each figure, on a line for its interval, between its name and its number.
 * The chart is an HTML table, so that names wrap, numbers fit a phone, and a long chart prints over several pages.
 */
export function RowChart({ label, groups, fromZero = false }: RowChartProps): JSX.Element | null {
  const values = groups
    .flatMap(({ rows }) => rows)
    .flatMap(({ mean, low, high }) => given(mean ?? undefined, low ?? undefined, high ?? undefined));
  if (values.length === 0) return null;
  const ticks = chooseTicks(fromZero ? [0, ...values] : values);
  return (
    <figure class="panel row-chart" aria-label={label}>
      <table>
        {groups.map(({ name, rows }) => (
          <tbody>
            {name !== undefined && (
              <tr>
                <th scope="rowgroup" colSpan={3}>
                  {name}
                </th>
              </tr>
            )}
            {rows.map((row) => (
              <tr>
                <th scope="row">
                  {row.href === undefined ? <span>{row.name}</span> : <a href={row.href}>{row.name}</a>}
                </th>
                <td class="track">
                  <Marks {...{ row, fromZero, ticks }} />
                </td>
                <td class="figure">{row.text}</td>
              </tr>
            ))}
          </tbody>
        ))}
        <tfoot aria-hidden="true">
          <tr>
            <td />
            <td class="axis">
              <svg>
                {ticks.map((tick) => (
                  <text x={toPercent(tick, ticks)} y="1.1em">
                    {grouped(tick)}
                  </text>
                ))}
              </svg>
              {label}
            </td>
          </tr>
        </tfoot>
      </table>
    </figure>
  );
}
