import { groupBy } from '../../core/lists.ts';
import { grouped, listed } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';

/** Leaves room for an id within the 255 bytes of a folder's name. */
const MAX_NAME_BYTES = 160;
const MOST_NAMES_LISTED = 5;

export interface Named {
  readonly name: string;
  /** What tells it from another of the same name, or ''. */
  readonly id: string;
}

/** A few names of files, for a message. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES_LISTED).map((name) => printable(name).replace(/\s/g, ' '));
  const more = names.length - shown.length;
  return listed(more > 0 ? [...shown, `${grouped(more)} more`] : shown, 'and');
}

/** Fit to name a folder on any system, since feedback is handed out. */
function safeName(name: string): string {
  const safe = name.normalize().replace(/[\p{Cc}\\/:*?"<>|]/gu, '_');
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(MAX_NAME_BYTES));
  return safe.slice(0, read).replace(/^[\s.]+|[\s.]+$/g, '') || 'unnamed';
}

/** The name itself, or else the first free one of `name (2)`, `name (3)` and so on. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name} (${count})`;
  return free;
}

/** Safe names that differ by more than letter case, which macOS and Windows ignore. */
export function withUniqueNames<One extends Named>(students: readonly One[]): One[] {
  const names = students.map(({ name }) => safeName(name));
  const namesakes = groupBy(names, (name) => name.toLowerCase());
  const taken = new Set<string>();
  return names.map((name, at) => {
    const { id } = students[at]!;
    const isShared = namesakes.get(name.toLowerCase())!.length > 1;
    const wanted = isShared && id !== '' ? `${name} (${id})` : name;
    const unique = freeName(wanted, (other) => taken.has(other.toLowerCase()));
    taken.add(unique.toLowerCase());
    return { ...students[at]!, name: unique };
  });
}
