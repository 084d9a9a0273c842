import type { ComponentChildren, JSX } from 'preact';
import stringWidth from 'string-width';
import { sumBy } from '../core/lists.ts';

export interface WideColumn {
  readonly heading: ComponentChildren;
  /** The printed width, in pixels. */
  readonly width: number;
}

export interface WideRow {
  readonly name: string;
  readonly href?: string;
  /** A `td` for each column. */
  readonly cells: readonly JSX.Element[];
}

interface WideTableProps {
  readonly label: string;
  /** The table's CSS classes. */
  readonly kind: string;
  /** The heading of the names. */
  readonly corner?: string | undefined;
  readonly columns: readonly WideColumn[];
  readonly rows: readonly WideRow[];
  /** How many leading columns are repeated, with the names, in every printed part. */
  readonly repeated?: number;
}

/** In pixels, as `figures.css` prints a table on A4 in a wide font. */
const PAPER = { width: 700, names: 200, letter: 7, padding: 10 };

/** The width on paper of a column that holds these texts. */
export const measureWidth = (texts: readonly string[]): number =>
  PAPER.letter * texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0) + PAPER.padding;

/** Splits the columns' indexes into parts that each fit the paper and are about as wide as each other. */
function splitColumns({ corner = '', columns, rows, repeated = 0 }: WideTableProps): number[][] {
  const places = [...columns.keys()];
  const [always, rest] = [places.slice(0, repeated), places.slice(repeated)];
  const total = (part: readonly number[]): number => sumBy(part, (at) => columns[at]!.width);
  const names = Math.min(PAPER.names, measureWidth([corner, ...rows.map(({ name }) => name)]));
  const room = PAPER.width - names - total(always);
  const even = total(rest) / Math.ceil(total(rest) / room);
  const parts: number[][] = [];
  for (const at of rest) {
    const last = parts.at(-1);
    if (last && total(last) < even && total([...last, at]) <= room) last.push(at);
    else parts.push([at]);
  }
  return parts.map((part) => [...always, ...part]);
}

function Part({
  corner,
  columns,
  rows,
  places,
}: WideTableProps & { readonly places: readonly number[] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {corner ? <th scope="col">{corner}</th> : <td />}
          {places.map((at) => (
            <th scope="col">{columns[at]!.heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, href, cells }) => (
          <tr>
            <th scope="row">{href === undefined ? <span>{name}</span> : <a href={href}>{name}</a>}</th>
            {places.map((at) => cells[at])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/**
 * A table of any width, whose names stay in sight while it scrolls.
 * Browsers cut off what is wider than the paper, so a table that wide has a second copy, in parts, for printing.
 */
export function WideTable(props: WideTableProps): JSX.Element {
  const { label, kind, columns } = props;
  const parts = splitColumns(props);
  const isSplit = parts.length > 1;
  return (
    <>
      <div
        class={`panel wide ${kind}${isSplit ? ' off-paper' : ''}`}
        role="group"
        aria-label={label}
        tabindex={0}
      >
        <Part {...props} places={[...columns.keys()]} />
      </div>
      {isSplit &&
        parts.map((places, at) => (
          <div class={`wide ${kind} on-paper`}>
            <p class="muted">
              {label}, part {at + 1} of {parts.length}
            </p>
            <Part {...props} places={places} />
          </div>
        ))}
    </>
  );
}
