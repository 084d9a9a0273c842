import type { Reference } from '../../../core/assignment.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { Examination, Probe, Trace } from '../../../core/probing.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';

/** What a program printed for each probe that it played. */
export type Outputs = ReadonlyMap<Probe, string>;

/** A program that has some rules wrong and no other mistake. It remembers how it plays each probe. */
export class Model {
  readonly reference: Reference;
  private readonly texts = new Map<Probe, string | undefined>();
  private readonly traces = new Map<Probe, Trace>();
  /** Much of a class shares one wrong reading, so those models are kept. */
  private readonly readings = new Map<string, Model>();

  /** A model with a mistake has `right`, the one without, whose work it shares wherever the two play alike. */
  constructor(
    private readonly problem: Problem,
    readonly mistake: RuleValues = {},
    private readonly right?: Model,
  ) {
    this.reference = right ? problem.mistaken(mistake) : problem.right;
  }

  with(change: RuleValues): Model {
    const name = JSON.stringify(change);
    const model =
      this.readings.get(name) ?? new Model(this.problem, { ...this.mistake, ...change }, this.right ?? this);
    if (!this.right && Object.values(change).every((value) => typeof value === 'string'))
      this.readings.set(name, model);
    return model;
  }

  /** Undefined if the mistake takes the game past one of its limits. */
  textOf(probe: Probe): string | undefined {
    if (!this.texts.has(probe))
      this.texts.set(
        probe,
        unlessRefused(() => this.reference.play(probe.script)),
      );
    return this.texts.get(probe);
  }

  playsRight(probe: Probe): boolean {
    return !this.right || this.textOf(probe) === this.right.textOf(probe);
  }

  /** A mistake can lead a fair probe to an open rule. */
  canJudge(probe: Probe): boolean {
    if (this.playsRight(probe)) return true;
    const isFair = (): boolean =>
      this.reference.ambiguitiesIn(probe.script).every(({ rule }) => rule === probe.openRule);
    return this.textOf(probe) !== undefined && isFair();
  }

  traceOf(probe: Probe): Trace {
    if (this.right && this.playsRight(probe)) return this.right.traceOf(probe);
    if (!this.traces.has(probe)) this.traces.set(probe, this.reference.probing.trace(probe.script));
    return this.traces.get(probe)!;
  }

  /**
   * A probe is judged only if the program is on track up to its last part, so that any fault lies in that part.
   * `examined` keeps the work on these outputs for the next model.
   */
  judge(
    probes: readonly Probe[],
    outputs: Outputs,
    examined: Map<Trace, Examination>,
  ): Map<Probe, Examination> {
    const judged = new Map<Probe, Examination>();
    for (const probe of probes) {
      const output = outputs.get(probe);
      if (
        output === undefined ||
        !probe.parents.every((parent) => judged.get(parent)?.isOnTrack) ||
        !this.canJudge(probe)
      )
        continue;
      const trace = this.traceOf(probe);
      if (!examined.has(trace)) examined.set(trace, trace.examine(output));
      judged.set(probe, examined.get(trace)!);
    }
    return judged;
  }
}
