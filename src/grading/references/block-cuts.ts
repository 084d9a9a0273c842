// Text that starts with a count of blocks, each of which is a header and some rows, as a contest's test cases are.
import { sumBy } from '../../core/lists.ts';
import type { Cut } from '../../core/shrinker.ts';

/** So many words at the start of a header may be the count of its rows. */
const MOST_COLUMNS = 4;

interface Lines {
  /** Each with its line end. */
  readonly lines: readonly string[];
}

/** What tells a block's rows: the word at an index of its header, or else a number that holds for every block. */
type Layout = { readonly column: number } | { readonly rows: number };

interface Block {
  readonly header: string;
  readonly rows: readonly string[];
}

function readCount(line: string | undefined, column: number): number | undefined {
  const word = line?.trim().split(/\s+/)[column] ?? '';
  return /^\d{1,15}$/.test(word) ? Number(word) : undefined;
}

function writeCount(line: string, column: number, count: number): string {
  let at = 0;
  return line.replace(/\S+/g, (word) => (at++ === column ? String(count) : word));
}

const countLines = (lines: readonly string[]): number =>
  lines.findLastIndex((line) => line.trim() !== '') + 1;

/** None unless the text has just as many blocks as its first word says. */
function readBlocks({ lines }: Lines, layout: Layout): Block[] {
  const blocks: Block[] = [];
  for (let at = 1, end = countLines(lines); at < end;) {
    const rows = 'rows' in layout ? layout.rows : readCount(lines[at], layout.column);
    if (rows === undefined || at + rows >= lines.length) return [];
    blocks.push({ header: lines[at]!, rows: lines.slice(at + 1, at + 1 + rows) });
    at += 1 + rows;
  }
  return blocks.length === readCount(lines[0], 0) ? blocks : [];
}

const writeBlocks = ({ lines }: Lines, blocks: readonly Block[]): Lines => ({
  lines: [
    writeCount(lines[0]!, 0, blocks.length),
    ...blocks.flatMap(({ header, rows }) => [header, ...rows]),
  ],
});

const cutBlocks = (layout: Layout): Cut<Lines> => ({
  count: (script) => readBlocks(script, layout).length,
  without(script, start, end) {
    const rest = readBlocks(script, layout).toSpliced(start, end - start);
    return rest.length === 0 ? undefined : writeBlocks(script, rest);
  },
});

/** Cuts the rows of all blocks, which are counted through as if they were one list. */
const cutRows = (column: number): Cut<Lines> => ({
  count: (script) => sumBy(readBlocks(script, { column }), ({ rows }) => rows.length),
  without(script, start, end) {
    let offset = 0;
    const blocks = readBlocks(script, { column }).map(({ header, rows }) => {
      const rest = rows.filter((_, at) => offset + at < start || offset + at >= end);
      offset += rows.length;
      return { header: writeCount(header, column, rest.length), rows: rest };
    });
    return start < offset ? writeBlocks(script, blocks) : undefined;
  },
});

/** The cuts for each way in which a text reads as counted blocks. They set the counts right. */
export function listBlockCuts(script: Lines): Cut<Lines>[] {
  const fits = (layout: Layout): boolean => readBlocks(script, layout).length > 0;
  const columns = Array.from({ length: MOST_COLUMNS }, (_, column) => ({ column })).filter(fits);
  if (columns.length > 0) return [...columns.map(cutBlocks), ...columns.map(({ column }) => cutRows(column))];
  const rows = (countLines(script.lines) - 1) / (readCount(script.lines[0], 0) ?? 0) - 1;
  return Number.isInteger(rows) && rows > 0 ? [cutBlocks({ rows })] : [];
}
