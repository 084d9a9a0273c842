import { useLayoutEffect } from 'preact/hooks';

/** Whether the element with the focus has a use of its own for a key. */
function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || key === 'Escape') return false;
  if (target.matches('select')) return true;
  if (key === ' ') return target.matches('button, summary, [type=checkbox]');
  return key.startsWith('Arrow') && target.matches('.pannable');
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
