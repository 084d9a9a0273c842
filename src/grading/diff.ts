import { diffArrays } from 'diff';
import { counted } from '../core/wording.ts';
import { printable } from '../reports/printable.ts';
import { linesOf, type Comparison, type Line } from './compare.ts';

const CONTEXT = 3;
const MOST_ROWS = 40;
const LONGEST_LINE = 200;
/** Only this many lines from the first difference on are compared, since a diff's cost is quadratic. */
const WINDOW = 300;

interface Row {
  readonly sign: ' ' | '-' | '+';
  readonly line: Line;
}

function rowsOf(expected: Line[], actual: Line[]): Row[] {
  const changes = diffArrays(expected, actual, { comparator: (a, b) => a.key === b.key });
  let next = 0;
  return changes.flatMap(({ added, removed, value }) =>
    value.map((line): Row => {
      if (added) return { sign: '+', line };
      return { sign: removed ? '-' : ' ', line: expected[next++]! };
    }),
  );
}

/** An exact comparison can fail on what the eye does not see, so that is spelled out. */
function reveal(text: string): string {
  if (!text.endsWith('\n')) return `${text}<no line end>`;
  const spelled = text.slice(0, -1).replaceAll('\r', '<CR>').replaceAll('\t', '<tab>');
  return spelled.endsWith(' ') ? `${spelled}<line end>` : spelled;
}

/** The first differences with a few lines around them: `-` is expected, `+` is actual, each with its line number. */
export function formatDiff(expected: string, actual: string, comparison: Comparison): string {
  const wanted = [...linesOf(expected, comparison)];
  const got: Line[] = [];
  for (const line of linesOf(actual, comparison)) if (got.push(line) > wanted.length + WINDOW) break;
  let same = 0;
  while (same < wanted.length && wanted[same]!.key === got[same]?.key) same++;
  const start = Math.max(0, same - CONTEXT);
  const rows = rowsOf(wanted.slice(start, start + WINDOW), got.slice(start, start + WINDOW));

  // Where the window cuts both texts, their ends differ even if the texts do not.
  const cut = Math.max(wanted.length, got.length) > start + WINDOW;
  if (cut) rows.length = Math.min(rows.length, WINDOW / 2);
  const nearChange = (at: number): boolean =>
    rows.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ sign }) => sign !== ' ');
  const width = String(rows.reduce((most, { line }) => Math.max(most, line.number), 0)).length;
  const lines = rows.flatMap(({ sign, line }, at) => {
    if (!nearChange(at)) return nearChange(at - 1) && at > 0 ? ['  ...'] : [];
    const text = comparison === 'exact' ? reveal(line.text) : line.text;
    const short = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text;
    return [`${sign} ${String(line.number).padStart(width)} | ${printable(short)}`];
  });

  if (lines.at(-1) === '  ...') lines.pop();
  const hidden = lines.splice(MOST_ROWS).length;
  if (cut) lines.push('  ... and the rest is not shown');
  else if (hidden > 0) lines.push(`  ... and ${counted(hidden, 'more line')}`);
  return lines.map((line) => `${line}\n`).join('');
}
