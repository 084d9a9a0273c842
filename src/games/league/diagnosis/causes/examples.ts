import type { Interaction } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import { Budget, Shrinker, shrinkWhile } from '../../../../core/shrinker.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { CUTS } from '../../assignment/shrinking.ts';
import { printInput } from '../../input/loader.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { GameRun, Runs, Sighting } from '../probes/runs.ts';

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
    const [budget, runsBefore] = [new Budget(mostRuns), this.runs.count];
    let smallest = start;
    for (const game of shrinker.offersWithin(budget, printInput)) {
      if (!clutter.allows(game)) continue;
      const run = yield* this.runs.playAlone(game);
      if (!run) break;
      budget.runs = this.runs.count - runsBefore;
      const seen = same.findIn(run);
      if (seen) {
        clutter.keep();
        shrinker.keep(game);
        smallest = seen;
      } else others.push(run);
    }
    return { smallest, others, isFinished: shrinker.isFinished };
  }

  /**
   * A game's clutter is the open rules and the other mistakes that play a part in it. `allows` is true for a game that may
   * show the mistake and has no clutter but that of the game last kept. `keep` keeps the game last allowed.
   */
  private watchClutter(
    start: LeagueInput,
    { mayShow }: SameMistake<Sighting>,
  ): { allows: (game: LeagueInput) => boolean; keep: () => true } {
    const listClutter = (game: LeagueInput): unknown[] => [
      ...this.references.flatMap((reference) => reference.findAmbiguities(game).map(({ rule }) => rule)),
      ...this.listMistakesAtWork(game),
    ];
    let kept = listClutter(start);
    let latest: unknown[] | undefined;
    return {
      allows(game) {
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
