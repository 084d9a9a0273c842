import type { ComponentChildren, JSX } from 'preact';
import { WideTable, measureWidth } from '../../reports/wide-table.tsx';
import type { Table } from './tables.ts';

export function Figures({
  sheet: { title, header, rows, footnote },
  missed = [],
}: {
  readonly sheet: Table;
  /** For each row, whether it is a failure that must stand out. */
  readonly missed?: readonly boolean[];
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
        rows={rows.map(([name, ...cells], at) => ({
          name: String(name),
          cells: cells.map((cell) => <td class={missed[at] ? 'figure missed' : 'figure'}>{cell}</td>),
        }))}
      />
      {footnote && <p class="footnote muted">{footnote}</p>}
    </>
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
