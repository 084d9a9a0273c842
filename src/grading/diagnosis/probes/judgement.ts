import type { Examination, Fault, Probe, Step, Tag, Trace } from '../../../core/probing.ts';
import { firstDifference, type Comparison } from '../../suite/compare.ts';
import { kept, type Model, type Outputs } from './model.ts';

/** A fault, in its probe. */
export interface Sighting {
  readonly probe: Probe;
  readonly fault: Fault;
}

/** The steps without the conditions that a pack takes away. */
export const asPlayed = (steps: readonly Step[], { group }: Probe): Step[] =>
  steps.map((step) =>
    group === undefined || !step.conditions.some((tag) => tag.isLostInPack)
      ? step
      : { ...step, conditions: step.conditions.filter((tag) => !tag.isLostInPack) },
  );

/** A program's outputs, held against a model. */
export class Judgement {
  /** A probe is judged only if the program is on track up to its last part, so that any fault lies in that part. */
  readonly judged = new Map<Probe, Examination>();

  /** `examined` keeps the work on these outputs for the next model. */
  constructor(
    readonly model: Model,
    private readonly probes: readonly Probe[],
    readonly outputs: Outputs,
    private readonly examined = new Map<Trace, Examination>(),
  ) {
    for (const probe of probes)
      if (outputs.has(probe) && this.isReached(probe) && model.canJudge(probe))
        this.judged.set(probe, this.examine(probe, model));
  }

  under(model: Model): Judgement {
    return new Judgement(model, this.probes, this.outputs, this.examined);
  }

  /** Whether a probe begins as it should, so that its last part is to blame for what goes wrong in it. */
  isReached({ parents }: Probe): boolean {
    return parents.every((parent) => this.judged.get(parent)?.isOnTrack);
  }

  /** The faults that this comparison minds, in the probes that lean on this open rule, or else in the fair ones. */
  sightings(compare: Comparison, openRule?: string): Sighting[] {
    const counts = ({ expected, actual }: Fault): boolean =>
      expected === undefined ||
      actual === undefined ||
      firstDifference(expected, actual, compare) !== undefined;
    return [...this.judged]
      .filter(([probe]) => probe.openRule === openRule)
      .flatMap(([probe, { faults }]) => faults.map((fault) => ({ probe, fault })))
      .filter(({ probe, fault }) => fault.steps.length > 0 && counts(fault) && !this.isOfModel(probe, fault));
  }

  /** For each fair probe, the steps that the program got right. */
  passedSteps(): Step[][] {
    return [...this.judged].map(([probe, { passed }]) => (probe.openRule ? [] : asPlayed(passed, probe)));
  }

  /** How many fair probes have a step of this subject, right or wrong. */
  countTrying({ words }: Tag): number {
    const tries = ({ passed, faults }: Examination): boolean =>
      [...passed, ...faults.flatMap(({ steps }) => steps)].some(({ subject }) => subject.words === words);
    return [...this.judged].filter(([probe, examination]) => !probe.openRule && tries(examination)).length;
  }

  private examine(probe: Probe, model: Model): Examination {
    const trace = model.traceOf(probe);
    return kept(this.examined, trace, () => trace.examine(this.outputs.get(probe)!));
  }

  /** A change of the rules may only come close to a program's mistake, and then makes some right outputs look wrong. */
  private isOfModel(probe: Probe, fault: Fault): boolean {
    const { model } = this;
    if (model.playsRight(probe)) return false;
    const { faults, isOnTrack } = this.examine(probe, model.right);
    if (isOnTrack || fault.steps[0]!.kind === 'rule') return faults.every(({ key }) => key !== fault.key);
    return fault.expected === undefined && model.right.textOf(probe)!.split('\n').includes(fault.actual!);
  }
}
