// What a person is shown of a turn, in few enough lines to fit a screen.
import { dump } from 'js-yaml';
import { toJson } from '../loader/plain-data.ts';

const WIDTH = 80;
const MOST_MOVES_IN_ONE_COLUMN = 10;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** The value on one line, unless it is long and has parts that deserve their own. */
function inline(value: unknown): string | undefined {
  const text = dump(value, { flowLevel: 0, lineWidth: -1 }).trimEnd();
  return text.length > WIDTH && isNested(value) && Object.values(value).some(isNested) ? undefined : text;
}

/** A list has a line for each item, and the fields of a record share their lines. */
function linesOf(data: unknown): string[] {
  if (Array.isArray(data))
    return data.flatMap((item: unknown) => {
      const text = inline(item);
      return text === undefined
        ? linesOf(item).map((line, at) => `${at === 0 ? '-' : ' '} ${line}`)
        : `- ${text}`;
    });
  const lines: string[] = [];
  let room = 0;
  for (const [key, value] of Object.entries(data as object)) {
    const text = inline(value);
    if (text === undefined) {
      lines.push(`${key}:`, ...linesOf(value).map((line) => `  ${line}`));
      room = 0;
    } else {
      const field = `${key}: ${text}`;
      lines.push(field.length + 2 <= room ? `${lines.pop()!}, ${field}` : field);
      room = WIDTH - lines.at(-1)!.length;
    }
  }
  return lines;
}

export const formatView = (view: object): string => `${linesOf(JSON.parse(toJson(view))).join('\n')}\n`;

export function formatMoves(moves: readonly string[], isNumbered: boolean): string {
  const cells = moves.map((move, at) => `${isNumbered ? `${String(at + 1).padStart(3)}.` : ' '} ${move}`);
  const width = cells.reduce((widest, { length }) => Math.max(widest, length), 0) + 1;
  const columns = moves.length > MOST_MOVES_IN_ONE_COLUMN ? Math.max(Math.floor(WIDTH / width), 1) : 1;
  const endsRow = (at: number): boolean => (at + 1) % columns === 0 || at + 1 === cells.length;
  return cells.map((cell, at) => (endsRow(at) ? `${cell}\n` : cell.padEnd(width))).join('');
}
