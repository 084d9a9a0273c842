import { diffArrays } from 'diff';
import { sharedLength } from '../../core/lists.ts';
import { visible } from '../../reports/printable.ts';
import { ByteText } from './byte-text.ts';
import {
  findDifferingOffsets,
  LINE_FEED,
  linesMatch,
  readLines,
  type Comparison,
  type Difference,
  type Line,
} from './compare.ts';

const LONGEST_LINE = 200;
/** How much of a long line is shown before its difference, and at least after it. */
const MARGIN = 60;

/** A short text whole, and of a long one the part around an offset. */
export function excerpt(text: string, offset: number, width = LONGEST_LINE): string {
  const start = offset > width - MARGIN && text.length > width ? offset - MARGIN : 0;
  const end = start + width;
  // A cut may split a character in two.
  const part = text.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '...' : ''}${visible(part)}${end < text.length ? '...' : ''}`;
}

/** This many bytes hold more characters than an excerpt shows. */
const EXCERPT_BYTES = 4 * LONGEST_LINE;

/** The text of a line just before an offset, and from there on. */
const decodeAround = ({ source, start, end }: Line, offset = start): [string, string] => [
  source.decode(Math.max(start, offset - EXCERPT_BYTES), offset),
  source.decode(offset, Math.min(end, offset + EXCERPT_BYTES)),
];

function showLine({ source, end }: Line, text: string, offset: number, comparison: Comparison): string {
  if (comparison !== 'exact') return excerpt(text, offset);
  const spelled = excerpt(text.replace(/\n$/, ''), offset).replaceAll('\t', '<tab>');
  if (source.bytes[end - 1] !== LINE_FEED) return `${spelled}<no line end>`;
  return spelled.endsWith(' ') ? `${spelled}<line end>` : spelled;
}

/** Two lines as a reader is shown them: short, but with the place where they differ in sight. */
export function showDifference(
  { expected, actual }: Difference,
  comparison: Comparison,
  tolerance?: number,
): Record<keyof Difference, string | undefined> {
  const offsets = expected && actual && findDifferingOffsets(expected, actual, comparison, tolerance);
  const wanted = expected && decodeAround(expected, offsets?.[0]);
  const got = actual && decodeAround(actual, offsets?.[1]);
  // Two characters that differ may be spelled alike at first, as `\xfe` and `\xff` are.
  const shared = offsets ? sharedLength(wanted![1], got![1]) : 0;
  const show = (line: Line, [before, after]: [string, string]): string =>
    showLine(line, before + after, before.length + shared, comparison);
  return { expected: expected && show(expected, wanted!), actual: actual && show(actual, got!) };
}

const CONTEXT = 3;
/** Only this many lines from the first difference on are compared, since a diff's cost is quadratic. */
const WINDOW = 300;
const MOST_ROWS = 40;
const LONGEST_RUN = 8;

interface Row {
  readonly sign: ' ' | '-' | '+';
  readonly line: Line;
  /** The line that stands in its place in the other text. */
  readonly rival: Line | undefined;
}

/** A row, or a mark that rows are left out. */
type Shown = Row | '...';

/** The lines of both texts from just before their first difference. */
function readWindows(
  [expected, actual]: readonly [ByteText, ByteText],
  comparison: Comparison,
  tolerance?: number,
): [Line[], Line[]] {
  const sources = [readLines(expected, comparison), readLines(actual, comparison)] as const;
  const [wanted, got]: [Line[], Line[]] = [[], []];
  let differs = false;
  while (Math.max(wanted.length, got.length) < WINDOW) {
    const [left, right] = [sources[0].next().value, sources[1].next().value];
    if (!left && !right) break;
    if (left) wanted.push(left);
    if (right) got.push(right);
    differs ||= !linesMatch(left, right, comparison, tolerance);
    if (!differs && wanted.length > CONTEXT) for (const lines of [wanted, got]) lines.shift();
  }
  return [wanted, got];
}

function buildRows(wanted: Line[], got: Line[], comparison: Comparison, tolerance?: number): Shown[] {
  const changes = diffArrays(wanted, got, { comparator: (a, b) => linesMatch(a, b, comparison, tolerance) });
  const isCut = Math.max(wanted.length, got.length) === WINDOW;
  const shown: Shown[] = [];
  let next = 0;
  for (const [at, { added, removed, count, value }] of changes.entries()) {
    // Where the window cuts both texts, their ends differ even if the texts do not.
    if (isCut && !added && next > WINDOW / 2) break;
    const lines = added ? value : wanted.slice(next, (next += count));
    const other = changes[added ? at - 1 : at + 1];
    const rivals = (added && other?.removed) || (removed && other?.added) ? other.value : [];
    const sign = added ? '+' : removed ? '-' : ' ';
    const rows = lines.map((line, index): Row => ({ sign, line, rival: rivals[index] }));
    const isLast = at === changes.length - 1 || (isCut && next > WINDOW / 2);
    if (added || removed) shown.push(...abridge(rows, LONGEST_RUN, 0));
    else shown.push(...abridge(rows, CONTEXT, isLast ? 0 : CONTEXT));
  }
  return shown;
}

const abridge = (rows: Shown[], head: number, tail: number): Shown[] =>
  rows.length > head + tail ? [...rows.slice(0, head), '...', ...rows.slice(rows.length - tail)] : rows;

/** The first differences with a few lines around them: `-` is expected, `+` is actual, each with its line number. */
export function formatDiff(
  expected: string | Buffer,
  actual: string | Buffer,
  comparison: Comparison,
  tolerance?: number,
): string {
  const [wanted, got] = readWindows(ByteText.pair(expected, actual), comparison, tolerance);
  const rows = abridge(buildRows(wanted, got, comparison, tolerance), MOST_ROWS, 0);
  const width = String(Math.max(...rows.map((row) => (row === '...' ? 0 : row.line.number)))).length;
  const format = ({ sign, line, rival }: Row): string => {
    const text =
      sign === '+'
        ? showDifference({ expected: rival, actual: line }, comparison, tolerance).actual
        : showDifference({ expected: line, actual: rival }, comparison, tolerance).expected;
    return `${sign} ${String(line.number).padStart(width)} | ${text!}\n`;
  };
  return rows.map((row) => (row === '...' ? '  ...\n' : format(row))).join('');
}
