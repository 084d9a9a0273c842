import { diffArrays } from 'diff';
import { printable } from '../../reports/printable.ts';
import { linesOf, type Comparison, type Line } from './compare.ts';

const CONTEXT = 3;
const LONGEST_LINE = 200;
/** Only this many lines from the first difference on are compared, since a diff's cost is quadratic. */
const WINDOW = 300;
const MOST_ROWS = 40;
const LONGEST_RUN = 8;

interface Row {
  readonly sign: ' ' | '-' | '+';
  readonly line: Line;
}

/** A row, or a mark that rows are left out. */
type Shown = Row | '...';

/** The lines of both texts from just before their first difference. */
function windows(expected: string, actual: string, comparison: Comparison): [Line[], Line[]] {
  const sources = [linesOf(expected, comparison), linesOf(actual, comparison)] as const;
  const [wanted, got]: [Line[], Line[]] = [[], []];
  let differs = false;
  while (Math.max(wanted.length, got.length) < WINDOW) {
    const [left, right] = [sources[0].next().value, sources[1].next().value];
    if (!left && !right) break;
    if (left) wanted.push(left);
    if (right) got.push(right);
    differs ||= left?.key !== right?.key;
    if (!differs && wanted.length > CONTEXT) for (const lines of [wanted, got]) lines.shift();
  }
  return [wanted, got];
}

function rowsOf(wanted: Line[], got: Line[]): Shown[] {
  const changes = diffArrays(wanted, got, { comparator: (a, b) => a.key === b.key });
  const isCut = Math.max(wanted.length, got.length) === WINDOW;
  const shown: Shown[] = [];
  let next = 0;
  for (const [at, { added, removed, count, value }] of changes.entries()) {
    // Where the window cuts both texts, their ends differ even if the texts do not.
    if (isCut && !added && next > WINDOW / 2) break;
    const lines = added ? value : wanted.slice(next, (next += count));
    const rows = lines.map((line): Row => ({ sign: added ? '+' : removed ? '-' : ' ', line }));
    const isLast = at === changes.length - 1 || (isCut && next > WINDOW / 2);
    if (added || removed) shown.push(...abridge(rows, LONGEST_RUN, 0));
    else shown.push(...abridge(rows, CONTEXT, isLast ? 0 : CONTEXT));
  }
  return shown;
}

const abridge = (rows: Shown[], head: number, tail: number): Shown[] =>
  rows.length > head + tail ? [...rows.slice(0, head), '...', ...rows.slice(rows.length - tail)] : rows;

/** An exact comparison can fail on what the eye does not see, so that is spelled out. */
function reveal(text: string): string {
  if (!text.endsWith('\n')) return `${text}<no line end>`;
  const spelled = text.slice(0, -1).replaceAll('\r', '<CR>').replaceAll('\t', '<tab>');
  return spelled.endsWith(' ') ? `${spelled}<line end>` : spelled;
}

/** The first differences with a few lines around them: `-` is expected, `+` is actual, each with its line number. */
export function formatDiff(expected: string, actual: string, comparison: Comparison): string {
  const rows = abridge(rowsOf(...windows(expected, actual, comparison)), MOST_ROWS, 0);
  const width = String(Math.max(...rows.map((row) => (row === '...' ? 0 : row.line.number)))).length;
  const format = ({ sign, line }: Row): string => {
    const text = comparison === 'exact' ? reveal(line.text) : line.text;
    const short = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text;
    return `${sign} ${String(line.number).padStart(width)} | ${printable(short)}\n`;
  };
  return rows.map((row) => (row === '...' ? '  ...\n' : format(row))).join('');
}
