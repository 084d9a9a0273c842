import { createContext, Script } from 'node:vm';
import { withMathRandom } from './math-random.ts';

export const TIMED_OUT = Symbol('timed out');

const call = new Script('work()');
const context = createContext({});

/** Stops work that never yields, as an endless loop does, which no timer could. Each call starts a thread. */
export function runWithinSeconds<Result>(seconds: number, work: () => Result): Result | typeof TIMED_OUT {
  context.work = work;
  try {
    // Work that is stopped skips its `finally` blocks, so `Math.random` is put back from out here.
    return withMathRandom(
      undefined,
      () =>
        call.runInContext(context, { timeout: Math.ceil(seconds * 1000), displayErrors: false }) as Result,
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
      return TIMED_OUT;
    throw error;
  }
}
