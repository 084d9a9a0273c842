import { dirname, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import type { Place } from '../core/input-error.ts';
import { CodeFault } from '../turns/faults.ts';

const OWN_FOLDER = dirname(fileURLToPath(import.meta.url));
const FRAME = /^ +at .*?(file:\/\/\S+|(?<=[ (])\/[^:]+):(\d+):(\d+)\)?$/gm;

/** Node names an ES module by its URL, and any other by its path. */
export const toPath = (source: string): string =>
  source.startsWith('file:') ? fileURLToPath(source) : source;

/** The innermost place of a stack that is in neither Node, `sim` nor a library. */
export function findUserFrame(stack: string): Place | undefined {
  for (const [, source, line, column] of stack.matchAll(FRAME)) {
    const path = toPath(source!);
    if (path.startsWith(OWN_FOLDER + sep) || path.includes(`${sep}node_modules${sep}`)) continue;
    return { file: relative('.', path), line: Number(line), column: Number(column) };
  }
  return undefined;
}

/** A bot's fault goes into reports, which must not differ by the folder that a machine works in. */
export const makePathsRelative = (text: string): string =>
  process.cwd() === sep ? text : text.replaceAll(process.cwd() + sep, '');

/** What the user's code threw, as a fault of theirs. `who` names the code, and `file` holds it. */
export function toCodeFault(thrown: unknown, who: string, file: string, seat?: number): CodeFault {
  if (thrown instanceof CodeFault) return thrown;
  const isError = thrown instanceof Error;
  const place = findUserFrame(isError ? (thrown.stack ?? '') : '') ?? { file };
  return new CodeFault(
    `${who} threw ${isError ? makePathsRelative(String(thrown)) : inspect(thrown)}`,
    place,
    seat,
  );
}
