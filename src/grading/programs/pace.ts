import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

/**
 * For long work on many small files. Blocking calls do it several times faster than promises, so it uses those, and
 * awaits the function made here between them, which now and then lets signals and other submissions be heard.
 */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  return () =>
    performance.now() < due
      ? undefined
      : setImmediate().then(() => {
          due = performance.now() + SLICE_MS;
        });
}
