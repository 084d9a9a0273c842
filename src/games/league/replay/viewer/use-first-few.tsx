import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { grouped } from '../../../../core/wording.ts';
import { usePrinting } from './printing.ts';

const AT_FIRST = 50;

/** The start of a long list and a button for more, since laying out all of it would slow every step. */
export function useFirstFew<Item>(
  items: readonly Item[],
  including?: Item,
): [shown: readonly Item[], more: JSX.Element | undefined] {
  const [asked, ask] = useState(AT_FIRST);
  const printing = usePrinting();
  if (printing || items.length <= AT_FIRST) return [items, undefined];
  const count = Math.max(asked, including === undefined ? 0 : items.indexOf(including) + 1);
  const left = items.length - count;
  // The button outlasts the list's end, so that the focus keeps its place.
  const more = (
    <button class="more" onClick={() => ask(left > 0 ? count * 4 : AT_FIRST)}>
      {left > 0 ? `Show more (${grouped(left)} left)` : 'Show fewer'}
    </button>
  );
  return [items.slice(0, count), more];
}
