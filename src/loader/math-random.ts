// While the user's code runs, `Math.random` draws from a seeded stream. The host program gets its own back afterwards.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Random } from '../core/random.ts';

type Draw = () => number;

/** Separates the draws of a module that is loading from those of the host program, which keeps running meanwhile. */
const loadingStream = new AsyncLocalStorage<Random>();
let loading = 0;
let hostsDraw: Draw = Math.random;
let currentDraw: Draw | undefined;

/** There is only one stand-in, since a module may keep the `Math.random` that it finds as it loads, as lodash does. */
const standIn: Draw = () =>
  currentDraw ? currentDraw() : (loadingStream.getStore()?.fraction() ?? hostsDraw());

function install(): void {
  if (Math.random !== standIn) hostsDraw = Math.random;
  Math.random = standIn;
}

/** During the work, `Math.random` calls `draw`, or else the host program's own. */
export function withMathRandom<Result>(draw: Draw | undefined, work: () => Result): Result {
  const outerRandom = Math.random;
  const outerDraw = currentDraw;
  install();
  currentDraw = draw;
  try {
    return work();
  } finally {
    currentDraw = outerDraw;
    Math.random = outerRandom;
  }
}

/** Imports a module, whose draws as it loads are the same in every thread and every run. */
export async function importSeeded(url: string): Promise<unknown> {
  install();
  loading++;
  try {
    return (await loadingStream.run(new Random(0), () => import(url))) as unknown;
  } finally {
    if (--loading === 0) {
      Math.random = hostsDraw;
      loadingStream.disable();
    }
  }
}
