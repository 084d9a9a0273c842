import type { Interaction } from '../../../../core/diagnosis.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { GameRun, Runs, Sighting } from '../probes/runs.ts';
import { dropLastPart } from '../trace/record.ts';
import { traceGame } from '../trace/trace.ts';
import type { Cause, KnownMistakes, Spoilt } from './known.ts';

export interface Located extends Sighting {
  /** The heroes that the fault leaves wrong. A crash has none. */
  readonly spoilt?: Spoilt;
}

/** Finds where a game goes wrong, other than by the known causes and on the heroes that are already `spoilt`. */
export class Locator {
  constructor(
    private readonly runs: Runs,
    private readonly known: KnownMistakes,
    private readonly causes: readonly Cause[],
  ) {}

  /** Finds the first thing that is wrong in a run's output, as if it came from the game's last part. */
  findWrong(run: GameRun, spoilt: readonly Spoilt[] = []): Located | undefined {
    const { game, output } = run;
    if (output === undefined) return { run };
    const [first] = this.known.assignBlame(this.causes, game, output, spoilt).unexplained;
    if (!first) return undefined;
    const { lastPart } = traceGame(this.known.model, game);
    const fault = first.toFault();
    const { heroes, lineStep } = first;
    const isOfCell = fault.key.startsWith('cell');
    return { run, fault, spoilt: { heroes, part: lastPart, isOfCell, line: lineStep?.subject.words } };
  }

  /**
   * Bisects the game's prefixes for one that goes wrong only in its last part. Undefined if nothing is wrong, or if no runs
   * are left.
   */
  *locate(run: GameRun, spoilt: readonly Spoilt[] = []): Interaction<Located | undefined> {
    const beginnings: LeagueInput[] = [];
    for (let game = run.game; game.moves.length > 0; game = dropLastPart(game)) beginnings.unshift(game);
    let found = this.findWrong(run, spoilt);
    if (!found) return undefined;
    for (let [right, wrong] = [-1, beginnings.length - 1]; wrong - right > 1;) {
      const middle = (right + wrong) >> 1;
      const shorter = yield* this.runs.playAlone(beginnings[middle]!);
      if (!shorter) return undefined;
      const seen = this.findWrong(shorter, spoilt);
      if (seen) [found, wrong] = [seen, middle];
      else right = middle;
    }
    return found;
  }
}
