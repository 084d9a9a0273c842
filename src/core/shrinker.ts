/** One way to make a script smaller, by leaving out some items of a list. */
export interface Cut<Script = unknown> {
  count(script: Script): number;
  /** Leaves out the items from `start` up to, but not including, `end`. Undefined if the rest is no valid script. */
  without(script: Script, start: number, end: number): Script | undefined;
}

/** Most cuts are ruled out without a run, but their number needs a bound too. */
const CUTS_PER_RUN = 20;

/** The work that one search may do. It is counted and never timed, so that every machine gets as far. */
export class Budget {
  runs = 0;
  cuts = 0;

  constructor(private mostRuns: number) {}

  get isSpent(): boolean {
    return this.runs >= this.mostRuns || this.cuts >= this.mostRuns * CUTS_PER_RUN;
  }

  /** Gives up some runs, to pay for a slow one. */
  forfeit(runs: number): void {
    this.mostRuns -= runs;
  }
}

/**
 * Delta debugging. For each cut in turn it offers the script without a half, then without a quarter, down to single
 * items, and it starts over until nothing more can go. The caller tests each offer, keeps those that pass, and may
 * leave the loop at any time.
 */
export class Shrinker<Script> {
  /** True once no single cut of `smallest` is left to offer. */
  isFinished = false;

  constructor(
    public smallest: Script,
    private readonly cuts: readonly Cut<Script>[],
  ) {}

  keep(smaller: Script): void {
    this.smallest = smaller;
  }

  *offers(): Generator<Script, void, void> {
    for (let before: Script | undefined; before !== this.smallest;) {
      before = this.smallest;
      for (const cut of this.cuts) yield* this.offerParts(cut);
    }
    this.isFinished = true;
  }

  /** For tests that run a program: offers no script twice, and none once the budget is spent. The caller counts the runs. */
  *offersWithin(budget: Budget, identify: (script: Script) => string): Generator<Script, void, void> {
    const offered = new Set<string>();
    for (const script of this.offers()) {
      if (budget.isSpent) return;
      budget.cuts++;
      const id = identify(script);
      if (offered.has(id)) continue;
      offered.add(id);
      yield script;
    }
  }

  private *offerParts(cut: Cut<Script>): Generator<Script, void, void> {
    for (let size = cut.count(this.smallest); size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
      // Cuts start from the end: what comes last affects nothing before it, and leaving it out renumbers nothing.
      for (let end = cut.count(this.smallest); end > 0; end -= size) {
        const smaller = cut.without(this.smallest, Math.max(0, end - size), end);
        if (smaller !== undefined) yield smaller;
      }
    }
  }
}

/** Shrinks a script for as long as it passes a test that needs no program to be run. */
export function shrinkWhile<Script>(
  script: Script,
  cuts: readonly Cut<Script>[],
  passes: (smaller: Script) => boolean,
): Script {
  const shrinker = new Shrinker(script, cuts);
  for (const smaller of shrinker.offers()) if (passes(smaller)) shrinker.keep(smaller);
  return shrinker.smallest;
}
