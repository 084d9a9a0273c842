import type { OutputComparison } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { toAngelKind } from '../../rules/angel-rules.ts';
import { HERO_CLASSES, type LeagueInput } from '../../vocabulary.ts';
import type { RuleChange } from '../candidates.ts';
import type { Probe } from '../catalogue/catalogue.ts';
import type { TraceStep } from '../trace/recorder.ts';
import { traceGame, type Examination, type OutputFault, type Trace } from '../trace/trace.ts';
import { matches, type Pattern } from './patterns.ts';

/** What a program printed for each probe that it played. */
export type Outputs = ReadonlyMap<Probe, string>;

function remember<Key, Value>(values: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as Value;
}

/**
 * Gives a quick test of whether a key can play a part in a game. The key names the angel and the classes that the game
 * must have, and a modifier or a shift shows only in a fight.
 */
export function createKeyFilter(key: string): (script: LeagueInput) => boolean {
  const words = key.split('.');
  const classes = HERO_CLASSES.filter((name) => words.includes(name));
  const angel = words[0] === 'angel' ? toAngelKind(words[1]!) : undefined;
  const fewestHeroes = /\.(vs\.|shift$)/.test(key) ? 2 : 1;
  return ({ heroes, angels = [] }) =>
    heroes.length >= fewestHeroes &&
    classes.every((name) => heroes.some((hero) => hero.class === name)) &&
    (angel === undefined || angels.some((spawns) => spawns.some(({ kind }) => kind === angel)));
}

/** A program that has some rules wrong and no other mistake. The model remembers how it plays each probe. */
export class ProgramModel {
  readonly mistake: RuleValues;
  readonly right: ProgramModel;
  private readonly mayUseChange: ((script: LeagueInput) => boolean) | undefined;
  private readonly texts = new Map<Probe, string | undefined>();
  private readonly traces = new Map<Probe, Trace>();
  private readonly fairness = new Map<Probe, boolean>();
  /** Much of a class shares one wrong reading, so those models are kept. */
  private readonly readings = new Map<string, ProgramModel>();
  private built: LeagueReference | undefined;

  /**
   * `base` is the model without the last change. Its work is reused for each probe in which that change plays no part.
   */
  constructor(
    private readonly rightReference: LeagueReference,
    private readonly base?: ProgramModel,
    change?: RuleChange,
  ) {
    this.mistake = { ...base?.mistake, ...(change && { [change.key]: change.value }) };
    this.right = base?.right ?? this;
    this.mayUseChange = change && createKeyFilter(change.key);
  }

  get reference(): LeagueReference {
    return (this.built ??= this.rightReference.withMistake(this.mistake));
  }

  with(change: RuleChange): ProgramModel {
    if (this.base || typeof change.value !== 'string')
      return new ProgramModel(this.rightReference, this, change);
    return remember(
      this.readings,
      JSON.stringify(change),
      () => new ProgramModel(this.rightReference, this, change),
    );
  }

  /** Gives the model's output, or undefined if its mistake takes the game past one of the engine's limits. */
  play(probe: Probe): string | undefined {
    if (this.mayUseChange?.(probe.script) === false) return this.base!.play(probe);
    return remember(this.texts, probe, () => unlessRefused(() => this.reference.play(probe.script)));
  }

  playsRight(probe: Probe): boolean {
    return !this.base || this.play(probe) === this.right.play(probe);
  }

  /** False if the model's mistake leads the probe to an open rule, where the program may choose otherwise. */
  canJudge(probe: Probe): boolean {
    if (this.playsRight(probe)) return true;
    if (this.mayUseChange?.(probe.script) === false) return this.base!.canJudge(probe);
    const isFair = (): boolean => this.reference.isFair(probe.script);
    return this.play(probe) !== undefined && remember(this.fairness, probe, isFair);
  }

  trace(probe: Probe): Trace {
    if (this.base && this.playsRight(probe)) return this.right.trace(probe);
    if (this.mayUseChange?.(probe.script) === false) return this.base!.trace(probe);
    return remember(this.traces, probe, () => traceGame(this.reference, probe.script));
  }
}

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

/** A program's outputs, compared with those of a model. */
export class Judgement {
  /** A probe is judged only if the program is on track up to its last part, so that any fault lies in that part. */
  readonly judged = new Map<Probe, Examination>();

  private passedSteps: TraceStep[][] | undefined;

  /** `examined` caches the examinations of these outputs, for later judgements under other models. */
  constructor(
    readonly model: ProgramModel,
    private readonly probes: readonly Probe[],
    readonly outputs: Outputs,
    private readonly examined = new Map<Trace, Examination>(),
  ) {
    for (const probe of probes)
      if (outputs.has(probe) && this.isReached(probe) && model.canJudge(probe))
        this.judged.set(probe, this.examine(probe, model));
  }

  under(model: ProgramModel): Judgement {
    return new Judgement(model, this.probes, this.outputs, this.examined);
  }

  /** Whether a probe begins as it should, so that its last part is to blame for what goes wrong in it. */
  isReached({ parents }: Probe): boolean {
    return parents.every((parent) => this.judged.get(parent)?.isOnTrack);
  }

  listFaults(comparison: OutputComparison): ProbeFault[] {
    return [...this.judged]
      .flatMap(([probe, { faults }]) => faults.map((fault) => ({ probe, fault })))
      .filter(
        ({ probe, fault }) =>
          fault.steps.length > 0 && counts(fault, comparison) && !this.isOfModel(probe, fault),
      );
  }

  /** For each probe, the steps that the program got right. */
  listPassedSteps(): TraceStep[][] {
    return (this.passedSteps ??= [...this.judged].map(([probe, { passed }]) => asPlayed(passed, probe)));
  }

  /** Counts the probes that the program played just as the model does. */
  countFlawless(comparison: OutputComparison): number {
    return [...this.judged.values()].filter(
      ({ faults }) => !faults.some((fault) => counts(fault, comparison)),
    ).length;
  }

  /** Whether the program ends some probe as the model does, and would not with this further change. */
  refutes(change: RuleChange): boolean {
    if (this.model.mistake[change.key] === change.value) return false;
    const changed = this.model.with(change);
    return [...this.judged].some(
      ([probe, { isOnTrack }]) =>
        isOnTrack &&
        changed.play(probe) !== this.model.play(probe) &&
        changed.canJudge(probe) &&
        !changed.trace(probe).examine(this.outputs.get(probe)!).isOnTrack,
    );
  }

  /** Counts the probes in which the program got a step of this pattern right. */
  countRight(pattern: Pattern): number {
    return this.listPassedSteps().filter((steps) => steps.some((step) => matches(pattern, step))).length;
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
