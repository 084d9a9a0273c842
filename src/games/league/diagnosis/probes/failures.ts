import type { FailedCase } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { TraceStep } from '../trace/recorder.ts';
import { traceGame, traceWholeGame } from '../trace/trace.ts';
import type { Mistake } from './mistakes.ts';
import { matches } from './patterns.ts';

/** A larger case is not traced step by step, so only changes of the rules and shapes are said to bear on it. */
const MOST_WORK = 20_000;

const isSmall = (script: LeagueInput): boolean => estimateWork(script) <= MOST_WORK;

export interface FailedGame extends FailedCase {
  readonly script: LeagueInput;
}

interface TracedFailure extends FailedGame {
  /** The steps that can have led to what is wrong in it, once the program's changes of the rules are allowed for. */
  readonly suspects: readonly TraceStep[];
}

/** Tells which of a program's failed cases each of its mistakes bears on. */
export class Failures {
  private readonly failures: readonly TracedFailure[];
  private readonly model: LeagueReference;

  /** `mistake` holds all the changes of the rules that the program has. */
  constructor(
    private readonly reference: LeagueReference,
    cases: readonly FailedGame[],
    private readonly mistake: RuleValues,
  ) {
    this.model = reference.withMistake(mistake);
    const listSuspects = ({ script, output, verdict }: FailedGame): TraceStep[] | undefined =>
      isSmall(script) && (output !== undefined || verdict === 'crashed')
        ? unlessRefused(() => traceWholeGame(this.model, script).listStepsBehind(output))
        : [];
    this.failures = cases.map((one) => ({ ...one, suspects: listSuspects(one) ?? [] }));
  }

  listWhere(holds: (failure: FailedGame) => boolean): string[] {
    return this.failures.filter(holds).map(({ name }) => name);
  }

  /** Lists the failed games that have an output, and are small enough to be played again. */
  listSmallWrongGames(): LeagueInput[] {
    return this.failures
      .filter(({ script, output }) => output !== undefined && isSmall(script))
      .map(({ script }) => script);
  }

  listWithMistake(parts: readonly Mistake[]): string[] {
    const changed = parts.flatMap(({ fit }) => (fit ? this.listWithChange(fit.changes[0]!.key) : []));
    // A slight mistake does not show through a step that is masked.
    const shows = (step: TraceStep): boolean =>
      parts.some(
        ({ pattern, fit, isSlight }) => !fit && matches(pattern, step) && !(isSlight && step.isMasked),
      );
    return this.failures
      .filter(({ name, suspects }) => changed.includes(name) || suspects.some(shows))
      .map(({ name }) => name);
  }

  /** Lists the cases that the program would play otherwise if it had this key right. */
  listWithChange(key: string): string[] {
    const mended = this.reference.withMistake({ ...this.mistake, [key]: this.reference.findRule(key).right });
    const differs = (script: LeagueInput): boolean =>
      unlessRefused(() => mended.play(script) !== this.model.play(script)) ?? false;
    return this.listWhere(({ script, output }) => output !== undefined && differs(script));
  }

  listWithEvent(verdict: string, event: string): string[] {
    const happensIn = (script: LeagueInput): boolean =>
      traceGame(this.reference, script).allEvents.has(event);
    return this.listWhere((one) => one.verdict === verdict && isSmall(one.script) && happensIn(one.script));
  }

  /** Groups the cases by the open rules that they depend on, leaving out those that the known mistakes account for. */
  groupByOpenRule(): Map<string, FailedGame[]> {
    const leaning = new Map<string, FailedGame[]>();
    for (const failure of this.failures) {
      const { script, output, suspects } = failure;
      // Where only words are wrong, no open rule has cost anything.
      if (output !== undefined && suspects.every(({ kind }) => kind === 'text') && isSmall(script)) continue;
      for (const { rule } of this.reference.findAmbiguities(script))
        leaning.set(rule, [...(leaning.get(rule) ?? []), failure]);
    }
    return leaning;
  }
}
