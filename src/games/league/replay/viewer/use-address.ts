import { useLayoutEffect, useRef } from 'preact/hooks';

/** Browsers refuse a page that rewrites its address too often, as a dragged slider would. */
const LEAST_GAP_MS = 300;

/** Keeps a link in the address bar, and tells of any other that the user goes to. */
export function useAddress(link: string, follow: (hash: string) => void): void {
  const writtenAt = useRef(-Infinity);

  useLayoutEffect(() => {
    // Not `location`, which a write may have changed by the time that the event arrives.
    const listener = ({ newURL }: HashChangeEvent): void => follow(new URL(newURL).hash);
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);

  useLayoutEffect(() => {
    if (link === location.hash) return undefined;
    function write(): void {
      writtenAt.current = performance.now();
      history.replaceState(null, '', link);
    }
    // The wait runs from the last write, so that a stream of changes cannot put it off.
    const timer = setTimeout(write, Math.max(0, writtenAt.current + LEAST_GAP_MS - performance.now()));
    return () => clearTimeout(timer);
  });
}
