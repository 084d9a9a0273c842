import stringWidth from 'string-width';
import { printable } from './printable.ts';

/** Numbers stay numbers, so that a spreadsheet never takes a negative one for a formula. Null is an empty cell. */
export type SheetCell = string | number | null;

export interface Sheet {
  readonly header: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
}

/** `14.6 ±0.4` and `3 to 5` are figures, and `5 wrong` is not. */
const isFigure = (cell: SheetCell | undefined): boolean =>
  typeof cell !== 'string' || (/^(-?$|[+±-]?\d[\d.,]*(%| |$))/.test(cell) && !/[a-z]{3}/i.test(cell));

/** Lays a sheet out for the terminal, with columns of figures flush right. */
export function formatTable({ header, rows }: Sheet): string {
  const lines = [header, ...rows].map((row) => header.map((_, at) => printable(String(row[at] ?? ''))));
  const columns = header.map((_, at) => ({
    width: lines.reduce((widest, line) => Math.max(widest, stringWidth(line[at]!)), 0),
    flushRight: rows.every((row) => isFigure(row[at])),
  }));
  const pad = (text: string, at: number): string => {
    const { width, flushRight } = columns[at]!;
    const gap = ' '.repeat(width - stringWidth(text));
    return flushRight ? gap + text : text + gap;
  };
  return lines.map((line) => `${line.map(pad).join('  ').trimEnd()}\n`).join('');
}
