import type { Cut } from '../../core/assignment.ts';

/**
 * Delta debugging: tries to leave out halves, then quarters, down to single things, for each cut in turn, and starts
 * over until nothing more can go. `willDo` may also answer `stop`, which ends the search with the smallest so far.
 */
export async function reduce<Script>(
  script: Script,
  cuts: readonly Cut<Script>[],
  willDo: (smaller: Script) => boolean | 'stop' | Promise<boolean | 'stop'>,
): Promise<Script> {
  let best = script;
  for (let before: Script | undefined; before !== best;) {
    before = best;
    for (const cut of cuts) {
      for (let size = cut.count(best); size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
        // From the end, as what comes last can affect nothing before it, and leaving it out renumbers nothing.
        for (let end = cut.count(best); end > 0; end -= size) {
          const smaller = cut.without(best, Math.max(0, end - size), end);
          if (smaller === undefined) continue;
          const answer = await willDo(smaller);
          if (answer === 'stop') return best;
          if (answer) best = smaller;
        }
      }
    }
  }
  return best;
}
