import type { ComponentChildren, JSX } from 'preact';
import type { Table } from './tables.ts';

export function Figures({
  sheet: { header, rows, footnote },
}: {
  readonly sheet: Omit<Table, 'title'>;
}): JSX.Element {
  return (
    <div class="panel">
      <table class="figures">
        {footnote && <caption class="muted">{footnote}</caption>}
        <thead>
          <tr>
            {header.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td class="figure">{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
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
