import type { Cut } from '../../core/assignment.ts';

/** Whether a smaller script will still do. `stop` ends the search with the smallest one so far. */
export type Verdict = boolean | 'stop';

/**
 * Delta debugging: tries to leave out halves, then quarters, down to single things, for each cut in turn, and starts
 * over until nothing more can go.
 */
export async function reduce<Script>(
  script: Script,
  cuts: readonly Cut<Script>[],
  judge: (smaller: Script) => Verdict | Promise<Verdict>,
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
          const verdict = await judge(smaller);
          if (verdict === 'stop') return best;
          if (verdict) best = smaller;
        }
      }
    }
  }
  return best;
}
