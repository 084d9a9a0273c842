import type { ComponentChildren, JSX } from 'preact';
import { extent } from 'simple-statistics';
import { sumBy } from '../../core/lists.ts';
import type { Axes } from '../../core/sampler.ts';
import { capitalised, grouped } from '../../core/wording.ts';
import { RowChart } from '../../reports/row-chart.tsx';
import { measureWidth, WideTable } from '../../reports/wide-table.tsx';
import { formatFigure } from '../results/wording.ts';
import type { Bin } from '../statistics/distribution.ts';
import { withoutInterval } from '../statistics/intervals.ts';
import type { ReportTable } from './tables.ts';

export function Figures({
  sheet: { title, header, rows, footnote },
}: {
  readonly sheet: ReportTable;
}): JSX.Element {
  const [corner, ...headings] = header;
  return (
    <>
      <WideTable
        label={title}
        kind="figures"
        corner={corner}
        columns={headings.map((heading, at) => ({
          heading,
          width: measureWidth([...heading.split(' '), ...rows.map((row) => String(row[at + 1] ?? ''))]),
        }))}
        rows={rows.map(([name, ...cells]) => ({
          name: String(name),
          cells: cells.map((cell) => <td class="figure">{cell}</td>),
        }))}
      />
      {footnote && <p class="footnote muted">{footnote}</p>}
    </>
  );
}

/** The goals never scroll, since the verdict is their last column. On a phone each goal takes a few lines instead. */
export function Goals({
  sheet: { title, header, rows, footnote },
  missed,
}: {
  readonly sheet: ReportTable;
  /** For each row, whether it is a failure that must stand out. */
  readonly missed: readonly boolean[];
}): JSX.Element {
  return (
    <>
      <h2>{title}</h2>
      <div class="panel goals" role="group" aria-label={title}>
        <table>
          <thead>
            <tr>
              {header.map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr class={missed[row] ? 'missed' : undefined}>
                <th scope="row">{name}</th>
                {cells.map((cell, at) => (
                  <td data-heading={header[at + 1]}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {footnote && <p class="footnote muted">{footnote}</p>}
    </>
  );
}

/** How many games had each length, as a bar for each bin. */
export function Histogram({
  unit,
  bins,
}: {
  readonly unit: string;
  readonly bins: readonly Bin[];
}): JSX.Element {
  const all = sumBy(bins, ({ games }) => games);
  const rows = bins.map(({ from, to, games }) => ({
    name: from === to ? grouped(from) : `${grouped(from)} to ${grouped(to)}`,
    mean: (100 * games) / all,
    text: formatFigure(withoutInterval(games / all), 'share'),
  }));
  return (
    <RowChart
      label={`Games by their length in ${unit} (%)`}
      groups={[{ name: capitalised(unit), rows }]}
      fromZero
    />
  );
}

export function Folded({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

const TINT = { faintest: 6, deepest: 45 };

interface HeatCell {
  readonly row: string;
  readonly column: string;
  readonly mean: number | null;
  readonly text: string;
  /** Whether the cell gets a frame. */
  readonly isBest?: boolean;
}

/** A grid of figures, each printed in its cell. A higher figure has a deeper colour. */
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
  const means = cells.flatMap(({ mean }) => mean ?? []);
  const [least, most] = means.length > 0 ? extent(means) : [0, 0];
  const chooseTint = (mean: number | null): number =>
    mean === null
      ? 0
      : TINT.faintest + ((TINT.deepest - TINT.faintest) * (mean - least)) / (most - least || 1);
  const byPlace = new Map(
    cells.map(({ row, column, mean, text, isBest }) => [
      JSON.stringify([row, column]),
      <td style={`--tint: var(--accent) ${Math.round(chooseTint(mean))}%`}>
        {isBest ? <strong>{text}</strong> : text}
      </td>,
    ]),
  );
  const width = measureWidth([...columns, ...cells.map(({ text }) => text)]);
  return (
    <>
      <p class="muted">
        Rows: {axes.row}. Columns: {axes.column}.
      </p>
      <WideTable
        label={label}
        kind="tinted"
        columns={columns.map((heading) => ({ heading, width }))}
        rows={rows.map((name) => ({
          name,
          cells: columns.map((column) => byPlace.get(JSON.stringify([name, column])) ?? <td />),
        }))}
      />
    </>
  );
}
