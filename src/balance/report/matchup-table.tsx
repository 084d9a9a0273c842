// The table of each rival's score against each other, for an experiment and for a tournament.
import type { JSX } from 'preact';
import { given } from '../../core/lists.ts';
import { measureWidth, WideTable } from '../../reports/wide-table.tsx';
import type { ReportTable } from './tables.ts';

export interface MatchupCell {
  readonly score: string;
  /** A space and the score's `±`, or nothing if there is no interval. */
  readonly margin: string;
  /** How far the row is ahead of the column, from -1 to 1, which sets the cell's colour. */
  readonly lead: number;
  /** Whether one of the two is clearly ahead. */
  readonly isClear: boolean;
  /** A second line, which only the page shows. */
  readonly detail?: string;
}

export interface MatchupGrid {
  readonly title: string;
  /** What a cell holds, as a sentence. */
  readonly meaning: string;
  /** What a cell's second line holds, if it has one. */
  readonly detailMeaning?: string;
  readonly rivals: readonly string[];
  /** A row and a column for each rival. */
  readonly cells: readonly (readonly (MatchupCell | undefined)[])[];
}

/** A terminal has no room for more columns. With more on a page, or with longer names, they are numbered. */
export const MOST_COLUMNS = 8;
const LONGEST_COLUMN_NAME = 16;
const DEEPEST_TINT = 45;

function label({ rivals }: MatchupGrid): { headings: readonly string[]; names: readonly string[] } {
  return rivals.length > MOST_COLUMNS || rivals.some(({ length }) => length > LONGEST_COLUMN_NAME)
    ? {
        headings: rivals.map((_, at) => String(at + 1)),
        names: rivals.map((name, at) => `${at + 1}. ${name}`),
      }
    : { headings: rivals, names: rivals };
}

export function toTerminalTable(grid: MatchupGrid): ReportTable {
  const { headings, names } = label(grid);
  const rows = grid.cells.map((cells, at) => [
    names[at]!,
    ...cells.map((cell) => (cell ? cell.score + cell.margin : '')),
  ]);
  return { title: grid.title, header: ['', ...headings], rows, footnote: grid.meaning };
}

function Cell({ score, margin, lead, isClear, detail }: MatchupCell): JSX.Element {
  const tint = `var(--${lead > 0 ? 'accent' : 'bad'}) ${Math.round(DEEPEST_TINT * Math.abs(lead))}%`;
  return (
    <td style={`--tint: ${tint}`}>
      {isClear ? <b>{score}</b> : score}
      {margin}
      {detail !== undefined && <small>{detail}</small>}
    </td>
  );
}

export function MatchupTable({ grid }: { readonly grid: MatchupGrid }): JSX.Element {
  const { headings, names } = label(grid);
  const listTexts = (column: number): string[] =>
    given(...grid.cells.map((cells) => cells[column])).flatMap(({ score, margin, detail }) =>
      given(score + margin, detail),
    );
  return (
    <>
      <h2>{grid.title}</h2>
      <p class="muted">
        {given(grid.meaning, grid.detailMeaning).join(' ')} A score is bold where one of the two is clearly
        ahead, allowing for the number of pairs.
      </p>
      <WideTable
        label={grid.title}
        kind="tinted matchups"
        columns={headings.map((heading, at) => ({
          heading: <span title={grid.rivals[at]}>{heading}</span>,
          width: measureWidth([heading, ...listTexts(at)]),
        }))}
        rows={grid.cells.map((cells, at) => ({
          name: names[at]!,
          cells: cells.map((cell) => (cell ? <Cell {...cell} /> : <td />)),
        }))}
      />
    </>
  );
}
