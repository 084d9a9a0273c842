import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { grouped } from '../../../../core/wording.ts';

const AT_FIRST = 50;

/** The start of a long list and a button for more, since laying out all of it would slow every step. */
export function useFirstFew<Item>(items: readonly Item[]): [shown: Item[], more: JSX.Element | undefined] {
  const [count, setCount] = useState(AT_FIRST);
  const more = (
    <button class="more" onClick={() => setCount(count * 4)}>
      Show more ({grouped(items.length - count)} left)
    </button>
  );
  return [items.slice(0, count), count < items.length ? more : undefined];
}
