import type { FailedCase, Interaction } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { packAlone } from '../catalogue/packs.ts';
import { readWholeOutput, type GameRun, type Runs } from '../probes/runs.ts';
import { readEndStates } from '../trace/output.ts';
import { traceWholeGame } from '../trace/trace.ts';
import type { Isolator } from './isolator.ts';
import { hasStep, signEnding, type Cause, type KnownMistakes, type Spoilt } from './known.ts';

/** A larger game is not traced step by step, and is cut down first. */
const MOST_WORK = 20_000;
const MOST_CAUSES_OF_A_CASE = 4;

const isSmall = (script: LeagueInput): boolean => estimateWork(script) <= MOST_WORK;

export interface FailedGame extends FailedCase {
  readonly script: LeagueInput;
}

/** Gives the run that failed a case, if it left a whole output. */
function recallRun({ script, output = '' }: FailedGame): GameRun | undefined {
  const exchange = { script, reply: { output } };
  return readWholeOutput(exchange) === undefined ? undefined : { ...exchange, game: script, output };
}

/**
 * Finds the causes of each failed game. What the known causes do not account for is followed to the first step that goes
 * wrong, by running ever shorter beginnings of the game. That step is of a known cause, or else is shrunk into a new one.
 */
export class CaseExplainer {
  constructor(
    private readonly runs: Runs,
    private readonly known: KnownMistakes,
    private readonly isolator: Isolator,
    /** New causes are added to this list. */
    private readonly causes: readonly Cause[],
  ) {}

  *explainAll(failed: readonly FailedGame[]): Interaction<void> {
    const claim = (name: string, causes: readonly Cause[]): void =>
      causes.forEach(({ cases }) => cases.add(name));
    for (const one of failed) claim(one.name, this.listEvident(one));
    const isClaimed = ({ name }: FailedGame): boolean => this.causes.some(({ cases }) => cases.has(name));
    // The runs may give out, so the cases of which nothing is known go first. A few timeouts end all runs, so those go last.
    const rank = (one: FailedGame): number => (one.verdict === 'timeout' ? 2 : Number(isClaimed(one)));
    const queue = failed.toSorted(
      (a, b) => rank(a) - rank(b) || estimateWork(a.script) - estimateWork(b.script),
    );
    for (const one of queue) {
      if (one.verdict === 'timeout') claim(one.name, this.listFatal(one));
      const isCostly = !isSmall(one.script) || one.verdict === 'timeout';
      const isHopeless = !isSmall(one.script) && one.verdict === 'timeout';
      if (!isHopeless && !(isCostly && isClaimed(one))) claim(one.name, yield* this.explainCase(one));
    }
  }

  /** Finds the causes of what is wrong in a run. */
  *explain(whole: GameRun): Interaction<Cause[]> {
    const run = this.isTraceable(whole.game) ? whole : yield* this.isolator.cutDown(whole);
    if (!this.isTraceable(run.game)) return [];
    const found = run.output === undefined ? this.listBehindCrash(run) : this.listShown(run);
    if (run.output === undefined && found.length > 0) return found;

    const spoilt: Spoilt[] = [];
    while (spoilt.length < MOST_CAUSES_OF_A_CASE) {
      const first = yield* this.isolator.locator.locate(run, spoilt);
      const cause = first && (yield* this.isolator.attribute(first));
      if (!cause) break;
      found.push(cause);
      // A wrong move accounts for a later crash too, since it can take a hero off the map.
      if (!first.spoilt || (run.output === undefined && first.spoilt.isOfCell)) break;
      spoilt.push(first.spoilt);
    }
    return found;
  }

  private isTraceable(game: LeagueInput): boolean {
    return isSmall(game) && unlessRefused(() => this.known.model.play(game)) !== undefined;
  }

  /** Lists the causes that a case's own output shows. */
  private listEvident(failure: FailedGame): Cause[] {
    const run = recallRun(failure);
    if (!run) return [];
    return this.isTraceable(run.game)
      ? this.listShown(run)
      : this.known.listChanging(this.causes, run.game, run.output);
  }

  /** Lists the causes that end as a case did, on an event that the case has and the program never survives. */
  private listFatal({ script, verdict }: FailedGame): Cause[] {
    if (!this.isTraceable(script)) return [];
    const { allEvents } = traceWholeGame(this.known.model, script);
    return this.causes.filter(
      ({ crash }) => crash?.ending.startsWith(verdict) && allEvents.has(crash.event ?? ''),
    );
  }

  private listShown({ game, output }: GameRun): Cause[] {
    const { known, causes } = this;
    return [...known.listChanging(causes, game, output), ...known.assignBlame(causes, game, output!).shown];
  }

  /** Plays the case again if its layout must change, and blames the shapes that this removes if the game then ends otherwise. */
  private *explainCase(failure: FailedGame): Interaction<Cause[]> {
    const { script } = failure;
    const laidOut = packAlone(script, this.runs.layout).script;
    const avoided = this.causes.filter(({ shape }) => shape?.isIn(script) && !shape.isIn(laidOut));
    const own = recallRun(failure);
    const run = own && avoided.length === 0 ? own : yield* this.runs.playAlone(script);
    if (!run) return [];
    const [before, after] = [own, run].map((one) => readEndStates(one?.output ?? '', script)?.join());
    return [...(before === after ? [] : avoided), ...(yield* this.explain(run))];
  }

  /** Lists the known causes of a crash that need no further run to be told. */
  private listBehindCrash({ game, script, reply }: GameRun): Cause[] {
    const { model } = this.known;
    const ending = signEnding(reply);
    const { allEvents, steps } = traceWholeGame(model, game);
    const namesItsPlace = ending.includes('\n');
    const endsAlike = ({ crash, shape }: Cause): boolean =>
      crash?.ending === ending &&
      (shape?.isIn(script) ?? (crash.event === undefined ? namesItsPlace : allEvents.has(crash.event)));
    const alike = this.causes.find(endsAlike);
    const moves = steps.filter(({ field }) => field === 'cell');
    return alike ? [alike] : this.causes.filter(({ reliable }) => hasStep(reliable, moves));
  }
}
