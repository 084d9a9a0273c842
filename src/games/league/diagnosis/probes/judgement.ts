import type { OutputComparison } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { kindNamed } from '../../rules/angel-rules.ts';
import { HERO_CLASSES, type LeagueInput } from '../../vocabulary.ts';
import type { RuleChange } from '../candidates.ts';
import type { Probe } from '../catalogue/catalogue.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import { traceGame, type Examination, type OutputFault, type Trace } from '../trace/trace.ts';
import { matches, type Pattern } from './patterns.ts';

/** What a program printed for each probe that it played. */
export type Outputs = ReadonlyMap<Probe, string>;

export function kept<Key, Value>(values: Map<Key, Value>, key: Key, make: () => Value): Value {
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
  const angel = words[0] === 'angel' ? kindNamed(words[1]!) : undefined;
  const fewestHeroes = /\.(vs\.|shift$)/.test(key) ? 2 : 1;
  return ({ heroes, angels = [] }) =>
    heroes.length >= fewestHeroes &&
    classes.every((name) => heroes.some((hero) => hero.class === name)) &&
    (angel === undefined || angels.some((spawns) => spawns.some(({ kind }) => kind === angel)));
}

/** A program that has some rules wrong and no other mistake. It remembers how it plays each probe. */
export class Model {
  readonly mistake: RuleValues;
  readonly right: Model;
  private readonly mayUseChange: ((script: LeagueInput) => boolean) | undefined;
  private readonly texts = new Map<Probe, string | undefined>();
  private readonly traces = new Map<Probe, Trace>();
  private readonly fairness = new Map<Probe, boolean>();
  /** Much of a class shares one wrong reading, so those models are kept. */
  private readonly readings = new Map<string, Model>();
  private built: LeagueReference | undefined;

  /** It shares the work of `base`, the model without its last change, wherever that change plays no part. */
  constructor(
    private readonly rightReference: LeagueReference,
    private readonly base?: Model,
    change?: RuleChange,
  ) {
    this.mistake = { ...base?.mistake, ...(change && { [change.key]: change.value }) };
    this.right = base?.right ?? this;
    this.mayUseChange = change && createKeyFilter(change.key);
  }

  get reference(): LeagueReference {
    return (this.built ??= this.rightReference.withMistake(this.mistake));
  }

  with(change: RuleChange): Model {
    if (this.base || typeof change.value !== 'string') return new Model(this.rightReference, this, change);
    return kept(this.readings, JSON.stringify(change), () => new Model(this.rightReference, this, change));
  }

  /** Undefined if the mistake takes the game past one of its limits. */
  play(probe: Probe): string | undefined {
    if (this.mayUseChange?.(probe.script) === false) return this.base!.play(probe);
    return kept(this.texts, probe, () => unlessRefused(() => this.reference.play(probe.script)));
  }

  playsRight(probe: Probe): boolean {
    return !this.base || this.play(probe) === this.right.play(probe);
  }

  /** A mistake can lead a fair probe to an open rule. */
  canJudge(probe: Probe): boolean {
    if (this.playsRight(probe)) return true;
    if (this.mayUseChange?.(probe.script) === false) return this.base!.canJudge(probe);
    const isFair = (): boolean =>
      this.reference.findAmbiguities(probe.script).every(({ rule }) => rule === probe.openRule);
    return this.play(probe) !== undefined && kept(this.fairness, probe, isFair);
  }

  trace(probe: Probe): Trace {
    if (this.base && this.playsRight(probe)) return this.right.trace(probe);
    if (this.mayUseChange?.(probe.script) === false) return this.base!.trace(probe);
    return kept(this.traces, probe, () => traceGame(this.reference, probe.script));
  }
}

/** A fault, in its probe. */
export interface ProbeFault {
  readonly probe: Probe;
  readonly fault: OutputFault;
}

/** The steps without the conditions that a pack takes away. */
export const asPlayed = (steps: readonly TraceStep[], { group }: Probe): TraceStep[] =>
  steps.map((step) =>
    group === undefined || !step.conditions.some((tag) => tag.needsOwnMap)
      ? step
      : { ...step, conditions: step.conditions.filter((tag) => !tag.needsOwnMap) },
  );

/** A program's outputs, held against a model. */
export class Judgement {
  /** A probe is judged only if the program is on track up to its last part, so that any fault lies in that part. */
  readonly judged = new Map<Probe, Examination>();

  private passedSteps: TraceStep[][] | undefined;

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
  listFaults(comparison: OutputComparison, openRule?: string): ProbeFault[] {
    const counts = ({ expected, actual }: OutputFault): boolean =>
      expected === undefined ||
      actual === undefined ||
      comparison.normalise(expected) !== comparison.normalise(actual);
    return [...this.judged]
      .filter(([probe]) => probe.openRule === openRule)
      .flatMap(([probe, { faults }]) => faults.map((fault) => ({ probe, fault })))
      .filter(({ probe, fault }) => fault.steps.length > 0 && counts(fault) && !this.isOfModel(probe, fault));
  }

  /** For each fair probe, the steps that the program got right. */
  listPassedSteps(): TraceStep[][] {
    return (this.passedSteps ??= [...this.judged].map(([probe, { passed }]) =>
      probe.openRule ? [] : asPlayed(passed, probe),
    ));
  }

  /** Counts the fair probes in which the program got a step of this pattern right. */
  countRight(pattern: Pattern): number {
    return this.listPassedSteps().filter((steps) => steps.some((step) => matches(pattern, step))).length;
  }

  /** How many fair probes have a step of this subject, right or wrong. */
  countTesting({ words }: Tag): number {
    const tries = ({ passed, faults }: Examination): boolean =>
      [...passed, ...faults.flatMap(({ steps }) => steps)].some(({ subject }) => subject.words === words);
    return [...this.judged].filter(([probe, examination]) => !probe.openRule && tries(examination)).length;
  }

  private examine(probe: Probe, model: Model): Examination {
    const trace = model.trace(probe);
    return kept(this.examined, trace, () => trace.examine(this.outputs.get(probe)!));
  }

  /** A change of the rules may only come close to a program's mistake, and then makes some right outputs look wrong. */
  private isOfModel(probe: Probe, fault: OutputFault): boolean {
    const { model } = this;
    if (model.playsRight(probe)) return false;
    const { faults, isOnTrack } = this.examine(probe, model.right);
    if (isOnTrack || fault.steps[0]!.kind === 'rule') return faults.every(({ key }) => key !== fault.key);
    return fault.expected === undefined && model.right.play(probe)!.split('\n').includes(fault.actual!);
  }
}
