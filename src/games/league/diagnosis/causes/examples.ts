import type { Interaction } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import { Shrinker, shrinkWhile } from '../../../../core/shrinker.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { CUTS } from '../../assignment/shrinking.ts';
import { printInput } from '../../input/loader.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { GameRun, Runs, Sighting } from '../probes/runs.ts';

/** Most cuts are ruled out without a run, but their number needs a bound too. */
const CUTS_PER_RUN = 20;

/** Tells whether a smaller game still shows the same mistake. */
export interface SameMistake<Seen extends Sighting> {
  /** False for a game that cannot, which is then not run. */
  readonly mayShow: (game: LeagueInput) => boolean;
  readonly findIn: (run: GameRun) => Seen | undefined;
}

export interface ShrunkSighting<Seen extends Sighting> {
  readonly smallest: Seen;
  /** The smaller games that did not show the mistake. */
  readonly others: readonly GameRun[];
  /** False if the search ran out of runs. */
  readonly isFinished: boolean;
}

/** Makes examples smaller, and never brings in an open rule or another mistake of the program. */
export class ExampleShrinker {
  /** `listMistakesAtWork` names the program's known mistakes that play a part in a game. */
  constructor(
    private readonly runs: Runs,
    private readonly references: readonly LeagueReference[],
    private readonly listMistakesAtWork: (game: LeagueInput) => readonly unknown[],
  ) {}

  /** Tries only the smallest game that may show the mistake. That takes one run, and is mostly enough. */
  *tryForeseen<Seen extends Sighting>(start: Seen, same: SameMistake<Seen>): Interaction<Seen | undefined> {
    const clutter = this.watchClutter(start.run.game, same);
    const game = shrinkWhile(start.run.game, CUTS, (smaller) => clutter.allows(smaller) && clutter.keep());
    if (game === start.run.game) return start;
    const run = yield* this.runs.playAlone(game);
    return run && same.findIn(run);
  }

  *shrink<Seen extends Sighting>(
    start: Seen,
    same: SameMistake<Seen>,
    mostRuns: number,
  ): Interaction<ShrunkSighting<Seen>> {
    const shrinker = new Shrinker(start.run.game, CUTS);
    const clutter = this.watchClutter(start.run.game, same);
    const others: GameRun[] = [];
    const lastRun = this.runs.count + mostRuns;
    let [smallest, cuts] = [start, 0];
    for (const game of shrinker.offers()) {
      if (++cuts > mostRuns * CUTS_PER_RUN) return { smallest, others, isFinished: false };
      if (!clutter.allows(game)) continue;
      const run = this.runs.count < lastRun ? yield* this.runs.playAlone(game) : undefined;
      if (!run) return { smallest, others, isFinished: false };
      const seen = same.findIn(run);
      if (seen) {
        clutter.keep();
        shrinker.keep(game);
        smallest = seen;
      } else others.push(run);
    }
    return { smallest, others, isFinished: true };
  }

  /** `allows` is true once for each game that may show the mistake and adds no clutter. `keep` goes on from that game. */
  private watchClutter(
    start: LeagueInput,
    { mayShow }: SameMistake<Sighting>,
  ): { allows: (game: LeagueInput) => boolean; keep: () => true } {
    const listClutter = (game: LeagueInput): unknown[] => [
      ...this.references.flatMap((reference) => reference.findAmbiguities(game).map(({ rule }) => rule)),
      ...this.listMistakesAtWork(game),
    ];
    const tried = new Set<string>();
    let kept = listClutter(start);
    let latest: unknown[] | undefined;
    return {
      allows(game) {
        if (tried.size === tried.add(printInput(game)).size) return false;
        latest = unlessRefused(() => (mayShow(game) ? listClutter(game) : undefined));
        return latest?.every((one) => kept.includes(one)) ?? false;
      },
      keep() {
        kept = latest!;
        return true;
      },
    };
  }
}
