import type { OutputComparison } from '../../../../core/diagnosis.ts';
import { remember } from '../../../../core/lists.ts';
import type { RuleChange } from '../candidates.ts';
import type { Probe } from '../catalogue/catalogue.ts';
import { readEndStates } from '../trace/output.ts';
import type { TraceStep } from '../trace/recorder.ts';
import type { Examination, OutputFault, Trace } from '../trace/trace.ts';
import type { ProgramModel } from './model.ts';
import { RightSteps } from './right-steps.ts';

/** What a program printed for each probe that it played. */
export type Outputs = ReadonlyMap<Probe, string>;

/** A fault, with the probe that shows it. */
export interface ProbeFault {
  readonly probe: Probe;
  readonly fault: OutputFault;
}

/** False for a line that the course's comparison takes for the right one. */
export const counts = ({ expected, actual }: OutputFault, comparison: OutputComparison): boolean =>
  expected === undefined ||
  actual === undefined ||
  comparison.normalise(expected) !== comparison.normalise(actual);

/** Drops the conditions that do not hold if the probe was played in a pack. */
export const asPlayed = (steps: readonly TraceStep[], { group }: Probe): TraceStep[] =>
  steps.map((step) =>
    group === undefined || !step.conditions.some((tag) => tag.needsOwnMap)
      ? step
      : { ...step, conditions: step.conditions.filter((tag) => !tag.needsOwnMap) },
  );

/**
 * Whether every hero of a probe ends the same under a model as in the program's output. That settles most questions about
 * a probe, at far less cost than a trace.
 */
export function endsAlike(model: ProgramModel, probe: Probe, outputs: Outputs): boolean {
  const readEnds = (text: string): string => readEndStates(text, probe.script)!.join(' ');
  return readEnds(model.play(probe)!) === readEnds(outputs.get(probe)!);
}

/** A program's outputs, compared with those of a model. */
export class Judgement {
  /** A probe is judged only if the program is on track up to its last part, so that any fault lies in that part. */
  readonly judged = new Map<Probe, Examination>();

  private knownRight: RightSteps | undefined;
  private knownFaults: ProbeFault[] | undefined;

  /** `examined` caches the examinations of these outputs, for later judgements under other models. */
  constructor(
    readonly model: ProgramModel,
    private readonly probes: readonly Probe[],
    readonly outputs: Outputs,
    private readonly comparison: OutputComparison,
    private readonly examined = new Map<Trace, Examination>(),
  ) {
    for (const probe of probes)
      if (outputs.has(probe) && this.isReached(probe) && model.canJudge(probe))
        this.judged.set(probe, this.examine(probe, model));
  }

  under(model: ProgramModel): Judgement {
    return new Judgement(model, this.probes, this.outputs, this.comparison, this.examined);
  }

  /** Whether a probe begins as it should, so that its last part is to blame for what goes wrong in it. */
  isReached({ parents }: Probe): boolean {
    return parents.every((parent) => this.judged.get(parent)?.isOnTrack);
  }

  get faults(): readonly ProbeFault[] {
    return (this.knownFaults ??= this.listFaults());
  }

  get rightSteps(): RightSteps {
    return (this.knownRight ??= new RightSteps(
      Array.from(this.judged, ([{ group }, { passed }]) => ({ passed, isPacked: group !== undefined })),
    ));
  }

  /** Counts the probes that the program played just as the model does. */
  countFlawless(): number {
    return [...this.judged.values()].filter(
      ({ faults }) => !faults.some((fault) => counts(fault, this.comparison)),
    ).length;
  }

  /** Whether the program ends some probe as the model does, and would not with this further change. */
  refutes(change: RuleChange): boolean {
    if (this.model.mistake[change.key] === change.value) return false;
    const changed = this.model.with(change);
    for (const [probe, { isOnTrack }] of this.judged) {
      const isAltered = isOnTrack && changed.play(probe) !== this.model.play(probe);
      if (isAltered && changed.canJudge(probe) && !endsAlike(changed, probe, this.outputs)) return true;
    }
    return false;
  }

  private listFaults(): ProbeFault[] {
    const listed: ProbeFault[] = [];
    this.judged.forEach(({ faults }, probe) => {
      for (const fault of faults)
        if (fault.steps.length > 0 && counts(fault, this.comparison) && !this.isOfModel(probe, fault))
          listed.push({ probe, fault });
    });
    return listed;
  }

  private examine(probe: Probe, model: ProgramModel): Examination {
    const trace = model.trace(probe);
    return remember(this.examined, trace, () => trace.examine(this.outputs.get(probe)!));
  }

  /**
   * True if the fault is the model's own. A change of the rules may only come close to the program's mistake, and then
   * makes some right outputs look wrong.
   */
  private isOfModel(probe: Probe, fault: OutputFault): boolean {
    const { model } = this;
    if (model.playsRight(probe)) return false;
    const { faults, isOnTrack } = this.examine(probe, model.right);
    if (isOnTrack || fault.steps[0]!.kind === 'rule') return faults.every(({ key }) => key !== fault.key);
    return fault.expected === undefined && model.right.play(probe)!.split('\n').includes(fault.actual!);
  }
}
