import type { Interaction, ProgramReply } from '../../../../core/diagnosis.ts';
import { printInput } from '../../input/loader.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { Probe, ProbeCatalogue } from '../catalogue/catalogue.ts';
import { countRounds, packProbes, padToSquare, type Pack, type Shape } from '../catalogue/packs.ts';
import { readEndStates } from '../trace/output.ts';
import type { ProgramModel } from './judgement.ts';

/** The most runs of one program. Packs stop short of that, so that some runs are left to confirm examples. */
const MOST_RUNS = 120;
const RUNS_FOR_EXAMPLES = 20;
const MOST_TIMEOUTS = 8;

/** Counts the runs of one program. Limits of count, unlike limits of time, give the same findings on every machine. */
class RunBudget {
  private readonly replies = new Map<string, ProgramReply>();
  private timeouts = 0;

  get count(): number {
    return this.replies.size;
  }

  get hasRoomForPack(): boolean {
    return this.count < MOST_RUNS - RUNS_FOR_EXAMPLES && this.timeouts < MOST_TIMEOUTS - 1;
  }

  /** Gives the program's reply to an input, or undefined once a limit is reached. No input is run twice. */
  *ask(input: string): Interaction<ProgramReply | undefined> {
    if (this.replies.has(input) || this.count >= MOST_RUNS || this.timeouts >= MOST_TIMEOUTS)
      return this.replies.get(input);
    const reply = yield input;
    this.replies.set(input, reply);
    if ('fault' in reply && reply.fault === 'timeout') this.timeouts++;
    return reply;
  }
}

const MOST_CRASHES = 3;
const SPREAD = 8;
const SMALL_PACK = 40;
const MOST_REPLAYS = 10;

/** An input that was run alone, and the program's reply. */
export interface ProbeRun {
  readonly script: LeagueInput;
  readonly reply: ProgramReply;
}

/** A probe on which the program gives no whole output. */
export interface Crash extends ProbeRun {
  /** The commonest event in the probe's last part that the program has not been seen to survive. */
  readonly event: string;
  /** The rarest event in that part. */
  readonly detail: string;
  readonly probe: Probe;
}

export interface ShapeFailure extends ProbeRun {
  readonly shape: Shape;
}

function withAncestors(probes: readonly Probe[]): Set<Probe> {
  const all = new Set(probes);
  for (const { parents } of all) for (const parent of parents) all.add(parent);
  return all;
}

/** Has a program play the probes, in packs that it can read. */
export class Survey {
  readonly outputs = new Map<Probe, string>();
  readonly crashes: Crash[] = [];
  readonly shapeFailures: ShapeFailure[] = [];
  /** For each case that was played again: the pack that held it, and its part of the output. */
  readonly replays = new Map<LeagueInput, { readonly pack: LeagueInput; readonly output: string }>();
  private readonly runs = new RunBudget();
  /** The events of the probes that the program has played to the end, and the events on which it has crashed. */
  private readonly survivedEvents = new Set<string>();
  private readonly crashEvents = new Set<string>();
  private urgent: readonly Probe[] = [];
  private mostInPack = Infinity;

  constructor(
    private readonly catalogue: ProbeCatalogue,
    private readonly right: ProgramModel,
  ) {}

  *runAlone({ script }: Probe): Interaction<ProbeRun | undefined> {
    const alone = padToSquare(script);
    const reply = yield* this.runs.ask(printInput(alone));
    return reply && { script: alone, reply };
  }

  /** Plays a probe as an input of its own, and tells whether the program gave a whole output. */
  *playAlone(probe: Probe): Interaction<boolean> {
    const example = yield* this.runAlone(probe);
    if (!example) return false;
    const { reply, script } = example;
    if ('output' in reply && readEndStates(reply.output, script) !== undefined) {
      this.record(probe, reply.output);
      return true;
    }
    return false;
  }

  /**
   * Finds the shapes of input that the program cannot read. Each output is compared with the program's own output on a
   * plain map, so a mistake in the rules is not taken for one in reading.
   */
  *tryShapes(): Interaction<void> {
    const { sample, allShapes, shapes } = this.catalogue;
    const usual = this.outputs.get(sample);
    if (usual === undefined || !(yield* this.findFailedTrial(allShapes, usual))) return;
    for (const shape of shapes) {
      const isHidden = this.shapeFailures.some((earlier) => earlier.shape.hidesLater);
      const example = yield* this.findFailedTrial(isHidden ? (shape.fallback ?? []) : shape.trials, usual);
      if (example) this.shapeFailures.push({ ...example, shape });
    }
  }

  /**
   * Plays as many of the probes as the runs allow. With small packs the runs may give out, so the `urgent` probes go
   * first, and then some of every kind.
   */
  *playAll(probes: readonly Probe[], urgent: readonly Probe[]): Interaction<void> {
    this.urgent = urgent;
    const tiers = [urgent, this.pickVaried(probes)].map(withAncestors);
    const unavoidable = this.shapeFailures.filter(({ shape }) => shape.isInPacks);
    if (unavoidable.length > 0) this.mostInPack = 1;
    const isPlayable = ({ script, parents }: Probe): boolean =>
      unavoidable.every(({ shape }) => !shape.isIn(script) && parents.every(isPlayable));

    let waiting = probes.filter(isPlayable);
    while (this.runs.hasRoomForPack) {
      waiting = waiting.filter((probe) => !this.outputs.has(probe) && !this.isKnownToCrash(probe));
      if (waiting.length === 0) return;
      const batch = this.chooseBatch(waiting, tiers);
      const lost = (yield* this.play(batch)) ? [] : yield* this.isolateCrash(batch);
      waiting = waiting.filter((probe) => !lost.includes(probe));
    }
  }

  /** Plays cases again in shapes that the program can read. If a case ends the same, its shape was not to blame. */
  *replayInOtherShapes(cases: readonly LeagueInput[]): Interaction<void> {
    const shapes = this.shapeFailures.map(({ shape }) => shape);
    let waiting = cases.filter((script) => shapes.some((shape) => shape.isIn(script)));
    for (let left = MOST_REPLAYS; left > 0 && waiting.length > 0 && this.runs.hasRoomForPack; left--) {
      const alike = waiting.filter((script) => countRounds(script) === countRounds(waiting[0]!));
      const pack = packProbes(alike, shapes);
      (yield* this.playPack(pack))?.forEach((output, at) =>
        this.replays.set(alike[at]!, { pack: pack.script, output }),
      );
      waiting = waiting.filter((script) => !alike.slice(0, pack.size).includes(script));
    }
  }

  *replayInSmallPacks(): Interaction<void> {
    const packed = this.catalogue.probes.filter(
      (probe) => probe.group !== undefined && this.outputs.delete(probe),
    );
    this.mostInPack = Math.min(this.mostInPack, SMALL_PACK);
    yield* this.playAll(packed, this.urgent);
  }

  /** Picks the first probe with each kind of event, the probes that cannot be packed, and a share of the others. */
  private pickVaried(probes: readonly Probe[]): Probe[] {
    const met = new Set<string>();
    const isFirstOfKind = (probe: Probe): boolean => {
      const known = met.size;
      for (const event of this.right.trace(probe).allEvents) met.add(event);
      return met.size > known;
    };
    return probes.filter(
      (probe, at) => isFirstOfKind(probe) || probe.group === undefined || at % SPREAD === 0,
    );
  }

  /** Chooses the probes of the next run. The order of `tiers` counts only while packs have to be small. */
  private chooseBatch(waiting: readonly Probe[], tiers: readonly ReadonlySet<Probe>[]): Probe[] {
    const hasSmallPacks = this.mostInPack < Infinity || this.shapeFailures.length > 0;
    const tier = hasSmallPacks ? tiers.find((one) => waiting.some((probe) => one.has(probe))) : undefined;
    const next = tier ? waiting.filter((probe) => tier.has(probe)) : waiting;
    const first = next[0]!;
    if (first.group === undefined) return [first];
    const alike = [...new Set([...next, ...waiting])].filter(({ group }) => group === first.group);
    return alike.slice(0, this.pack(alike.slice(0, this.mostInPack)).size);
  }

  private *findFailedTrial(trials: readonly Pack[], usual: string): Interaction<ProbeRun | undefined> {
    const [usualPart] = this.catalogue.plainLayout.unpack(usual)!;
    for (const pack of trials) {
      const reply = yield* this.runs.ask(printInput(pack.script));
      if (reply && ('fault' in reply || pack.unpack(reply.output)?.[0] !== usualPart))
        return { script: pack.script, reply };
    }
    return undefined;
  }

  private pack(probes: readonly Probe[]): Pack {
    return packProbes(
      probes.map(({ script }) => script),
      this.shapeFailures.map(({ shape }) => shape),
    );
  }

  private *playPack(pack: Pack): Interaction<string[] | undefined> {
    const reply = yield* this.runs.ask(printInput(pack.script));
    return reply && 'output' in reply ? pack.unpack(reply.output) : undefined;
  }

  private *play(batch: readonly Probe[]): Interaction<boolean> {
    if (batch.length === 1) return yield* this.playAlone(batch[0]!);
    const outputs = yield* this.playPack(this.pack(batch));
    outputs?.forEach((output, at) => this.record(batch[at]!, output));
    return outputs !== undefined;
  }

  /** Halves a batch down to its first probe that fails. Returns the probes that are not worth another try. */
  private *isolateCrash(batch: readonly Probe[]): Interaction<readonly Probe[]> {
    if (this.crashes.length === MOST_CRASHES) return batch;
    let suspects = batch;
    let smallestFailed = batch.length;
    while (suspects.length > 1) {
      if (!this.runs.hasRoomForPack) return batch;
      const half = suspects.slice(0, suspects.length >> 1);
      if (yield* this.play(half)) suspects = suspects.slice(half.length);
      else [suspects, smallestFailed] = [half, half.length];
    }
    const probe = suspects[0]!;
    if (yield* this.playAlone(probe)) {
      // The probe works alone, so the pack was too large for the program.
      this.mostInPack = Math.max(1, smallestFailed >> 1);
      return [];
    }
    const example = yield* this.runAlone(probe);
    const events = this.listLastEvents(probe);
    const event = probe.openRule ?? events.find((one) => !this.survivedEvents.has(one)) ?? events.at(-1)!;
    // An event with a number, such as a level, is exact enough: the rarer events would only have higher numbers.
    const detail = /\d/.test(event) ? event : events.at(-1)!;
    if (example) this.crashes.push({ ...example, event, detail, probe });
    this.crashEvents.add(event);
    return [probe];
  }

  /** Lists the events of a probe's last part, with the commonest in the catalogue first. */
  private listLastEvents(probe: Probe): string[] {
    const counts = new Map(
      this.right
        .trace(probe)
        .events.at(-1)!
        .map((event) => [event, 0]),
    );
    for (const other of this.catalogue.probes)
      for (const event of this.right.trace(other).events.at(-1)!)
        if (counts.has(event)) counts.set(event, counts.get(event)! + 1);
    return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  }

  private record(probe: Probe, output: string): void {
    this.outputs.set(probe, output);
    for (const event of this.right.trace(probe).allEvents) this.survivedEvents.add(event);
  }

  private isKnownToCrash(probe: Probe): boolean {
    if (this.crashEvents.size === 0) return false;
    return [probe.openRule ?? '', ...this.right.trace(probe).allEvents].some((event) =>
      this.crashEvents.has(event),
    );
  }
}
