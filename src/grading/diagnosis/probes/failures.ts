import type { Reference } from '../../../core/assignment.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { Step } from '../../../core/probing.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Verdict } from '../../gradebook/results.ts';
import type { Mistake } from './mistakes.ts';
import { matches } from './patterns.ts';

/** A larger case is not traced step by step, so only changes of the rules and shapes are said to bear on it. */
const MOST_WORK = 20_000;

export interface FailedCase {
  readonly name: string;
  readonly script: unknown;
  readonly verdict: Verdict;
  /** Only a wrong one. */
  readonly output: string | undefined;
}

interface Failure extends FailedCase {
  /** The steps that can have led to what is wrong in it, once the program's changes of the rules are allowed for. */
  readonly suspects: readonly Step[];
}

/** Tells which of a program's failed cases each of its mistakes bears on. */
export class Failures {
  private readonly failures: readonly Failure[];
  private readonly model: Reference;

  /** `mistake` holds all the changes of the rules that the program has. */
  constructor(
    private readonly problem: Problem,
    cases: readonly FailedCase[],
    private readonly mistake: RuleValues,
  ) {
    this.model = problem.mistaken(mistake);
    const suspectsOf = ({ script, output, verdict }: FailedCase): Step[] | undefined =>
      this.isSmall(script) && (output !== undefined || verdict === 'crashed')
        ? unlessRefused(() => this.model.probing.stepsBehind(output, script))
        : [];
    this.failures = cases.map((one) => ({ ...one, suspects: suspectsOf(one) ?? [] }));
  }

  where(holds: (failure: FailedCase) => boolean): string[] {
    return this.failures.filter(holds).map(({ name }) => name);
  }

  /** The games of those that have an output, and are small enough to be played again. */
  smallAndWrong(): unknown[] {
    return this.failures
      .filter(({ script, output }) => output !== undefined && this.isSmall(script))
      .map(({ script }) => script);
  }

  withMistake(parts: readonly Mistake[]): string[] {
    const changed = parts.flatMap(({ fit }) => (fit ? this.withChange(fit.changes[0]!.key) : []));
    // A slight mistake does not show through a step that is masked.
    const shows = (step: Step): boolean =>
      parts.some(
        ({ pattern, fit, isSlight }) => !fit && matches(pattern, step) && !(isSlight && step.isMasked),
      );
    return this.failures
      .filter(({ name, suspects }) => changed.includes(name) || suspects.some(shows))
      .map(({ name }) => name);
  }

  /** Those that the program would play otherwise if it had this key right. */
  withChange(key: string): string[] {
    const mended = this.problem.mistaken({ ...this.mistake, [key]: this.problem.rules[key]! });
    const differs = (script: unknown): boolean =>
      unlessRefused(() => mended.play(script) !== this.model.play(script)) ?? false;
    return this.where(({ script, output }) => output !== undefined && differs(script));
  }

  withCrash(verdict: Verdict, event: string): string[] {
    const happensIn = (script: unknown): boolean =>
      this.problem.right.probing.trace(script).allEvents.has(event);
    return this.where((one) => one.verdict === verdict && this.isSmall(one.script) && happensIn(one.script));
  }

  /** By open rule, those that lean on it and that the program's changes of the rules do not account for. */
  byOpenRule(): Map<string, FailedCase[]> {
    const leaning = new Map<string, FailedCase[]>();
    for (const failure of this.failures) {
      const { script, output, suspects } = failure;
      // Where only words are wrong, no open rule has cost anything.
      if (output !== undefined && suspects.every(({ kind }) => kind === 'text') && this.isSmall(script))
        continue;
      for (const { rule } of this.problem.right.ambiguitiesIn(script))
        leaning.set(rule, [...(leaning.get(rule) ?? []), failure]);
    }
    return leaning;
  }

  private isSmall(script: unknown): boolean {
    return this.problem.assignment.workOf(script) <= MOST_WORK;
  }
}
