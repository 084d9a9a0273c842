import type { JSX } from 'preact';
import { gameNamed } from '../../games/registry.ts';
import { formatPage } from '../../reports/page.tsx';
import type { BalanceResults } from '../results.ts';
import { differenceTable, notesOn, rateTable, type Table } from './tables.ts';

function Figures({ table: { title, header, rows } }: { table: Table }): JSX.Element {
  return (
    <>
      <h2>{title}</h2>
      <table class="panel">
        {[header, ...rows].map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </table>
    </>
  );
}

export function formatReportPage(results: BalanceResults): string {
  const body = (
    <>
      <h1>{results.finding}</h1>
      <p class="muted">{notesOn(results).join(' ')}</p>
      <Figures table={rateTable(results)} />
      <Figures table={differenceTable(results)} />
    </>
  );
  return formatPage({ title: `Balance of ${gameNamed(results.game).title}`, body });
}
