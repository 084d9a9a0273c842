import { unlessRefused } from '../../../../core/input-error.ts';
import { remember } from '../../../../core/lists.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { RuleChange } from '../candidates.ts';
import type { Probe } from '../catalogue/catalogue.ts';
import { RecordPool } from '../trace/pool.ts';
import { traceGame, type Trace } from '../trace/trace.ts';
import { findTrigger, findTriggersIn } from '../triggers.ts';

/** A program that has some rules wrong and no other mistake. The model remembers how it plays each probe. */
export class ProgramModel {
  readonly mistake: RuleValues;
  readonly right: ProgramModel;
  private readonly pool: RecordPool;
  /** What must happen in a probe for the last change to play a part in it. */
  private readonly trigger: string;
  private readonly texts = new Map<Probe, string | undefined>();
  private readonly traces = new Map<Probe, Trace>();
  private readonly fairness = new Map<Probe, boolean>();
  private readonly triggers = new Map<Probe, (trigger: string) => boolean>();
  /** Much of a class shares one wrong reading, so those models are kept. There are a dozen at most. */
  private readonly readings = new Map<string, ProgramModel>();
  private built: LeagueReference | undefined;

  /** `base` is the model without the last change. It answers for each probe in which that change plays no part. */
  constructor(
    private readonly rightReference: LeagueReference,
    private readonly base?: ProgramModel,
    change?: RuleChange,
  ) {
    this.mistake = { ...base?.mistake, ...(change && { [change.key]: change.value }) };
    this.right = base?.right ?? this;
    this.pool = base?.pool ?? new RecordPool();
    this.trigger = change ? findTrigger(change.key) : '';
  }

  get reference(): LeagueReference {
    return (this.built ??= this.rightReference.withMistake(this.mistake));
  }

  with(change: RuleChange): ProgramModel {
    const build = (): ProgramModel => new ProgramModel(this.rightReference, this, change);
    const isKept = !this.base && typeof change.value === 'string';
    return isKept ? remember(this.readings, JSON.stringify(change), build) : build();
  }

  hasTrigger(probe: Probe, trigger: string): boolean {
    const { triggers, reference } = this.findPlayer(probe);
    return remember(triggers, probe, () => findTriggersIn(reference, probe.script))(trigger);
  }

  /** Gives the model's output, or undefined if its mistake takes the game past one of the engine's limits. */
  play(probe: Probe): string | undefined {
    const player = this.findPlayer(probe);
    return remember(player.texts, probe, () => {
      const text = unlessRefused(() => player.reference.play(probe.script));
      const usual = player.base?.play(probe);
      // One copy of an equal text is enough to keep.
      return text === usual ? usual : text;
    });
  }

  playsRight(probe: Probe): boolean {
    return this.findPlayer(probe) === this.right || this.play(probe) === this.right.play(probe);
  }

  /** False if the model's mistake leads the probe to an open rule, where the program may choose otherwise. */
  canJudge(probe: Probe): boolean {
    if (this.playsRight(probe)) return true;
    const { fairness, reference } = this.findPlayer(probe);
    return this.play(probe) !== undefined && remember(fairness, probe, () => reference.isFair(probe.script));
  }

  /** The steps of this trace have no `working`. */
  trace(probe: Probe): Trace {
    const { traces, reference, pool } = this.findTracer(probe);
    return remember(traces, probe, () => traceGame(reference, probe.script, pool));
  }

  traceWithWorking(probe: Probe): Trace {
    return traceGame(this.findTracer(probe).reference, probe.script);
  }

  /** Gives this model without those of its last changes that play no part in a probe. */
  private findPlayer(probe: Probe): ProgramModel {
    const { base } = this;
    return !base || base.hasTrigger(probe, this.trigger) ? this : base.findPlayer(probe);
  }

  private findTracer(probe: Probe): ProgramModel {
    return this.playsRight(probe) ? this.right : this.findPlayer(probe);
  }
}
