import { useLayoutEffect } from 'preact/hooks';
import { wasClicked } from './focus.ts';

/** The shortcuts that a control has its own use for, once the keyboard has brought the focus to it. */
const OWN_KEYS = Object.entries({
  'button, select, summary, [type=checkbox]': /^ $/,
  '.hero-menu': /^[a-z]$/i,
  '.pannable': /^Arrow/,
});

function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // Inside `:is`, a browser that does not know `:open` passes over it.
  if (target.matches('select:is(:open)')) return true;
  if (wasClicked(target)) return false;
  return OWN_KEYS.some(([selector, keys]) => target.matches(selector) && keys.test(key));
}

/** Shortcuts for the whole page, by `KeyboardEvent.key` in lower case. */
export function useKeys(actions: Readonly<Partial<Record<string, () => void>>>): void {
  useLayoutEffect(() => {
    function act(event: KeyboardEvent): void {
      const action = actions[event.key.toLowerCase()];
      if (!action || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}
