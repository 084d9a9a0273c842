import type { Reference } from '../../../core/assignment.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { Probe, Reach, Trace } from '../../../core/probing.ts';
import type { RuleValue, RuleValues } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';

/** What a program printed for each probe that it played. */
export type Outputs = ReadonlyMap<Probe, string>;

export function kept<Key, Value>(values: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as Value;
}

export interface Change {
  readonly key: string;
  readonly value: RuleValue;
}

/** A program that has some rules wrong and no other mistake. It remembers how it plays each probe. */
export class Model {
  readonly mistake: RuleValues;
  readonly right: Model;
  private readonly reach: Reach | undefined;
  private readonly texts = new Map<Probe, string | undefined>();
  private readonly traces = new Map<Probe, Trace>();
  private readonly fairness = new Map<Probe, boolean>();
  /** Much of a class shares one wrong reading, so those models are kept. */
  private readonly readings = new Map<string, Model>();
  private built: Reference | undefined;

  /** It shares the work of `base`, the model without its last change, wherever that change plays no part. */
  constructor(
    private readonly problem: Problem,
    private readonly base?: Model,
    change?: Change,
  ) {
    this.mistake = { ...base?.mistake, ...(change && { [change.key]: change.value }) };
    this.right = base?.right ?? this;
    this.reach = change && problem.right.probing.reachOf(change.key);
  }

  get reference(): Reference {
    return (this.built ??= this.problem.mistaken(this.mistake));
  }

  with(change: Change): Model {
    if (this.base || typeof change.value !== 'string') return new Model(this.problem, this, change);
    return kept(this.readings, JSON.stringify(change), () => new Model(this.problem, this, change));
  }

  /** Undefined if the mistake takes the game past one of its limits. */
  textOf(probe: Probe): string | undefined {
    if (this.reach?.has(probe.script) === false) return this.base!.textOf(probe);
    return kept(this.texts, probe, () => unlessRefused(() => this.reference.play(probe.script)));
  }

  playsRight(probe: Probe): boolean {
    return !this.base || this.textOf(probe) === this.right.textOf(probe);
  }

  /** A mistake can lead a fair probe to an open rule. */
  canJudge(probe: Probe): boolean {
    if (this.playsRight(probe)) return true;
    if (this.reach?.has(probe.script) === false) return this.base!.canJudge(probe);
    const isFair = (): boolean =>
      this.reference.ambiguitiesIn(probe.script).every(({ rule }) => rule === probe.openRule);
    return this.textOf(probe) !== undefined && kept(this.fairness, probe, isFair);
  }

  traceOf(probe: Probe): Trace {
    if (this.base && this.playsRight(probe)) return this.right.traceOf(probe);
    if (this.reach?.has(probe.script) === false) return this.base!.traceOf(probe);
    return kept(this.traces, probe, () => this.reference.probing.trace(probe.script));
  }
}
