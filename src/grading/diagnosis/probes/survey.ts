import type { Catalogue, Pack, Probe, Shape } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Model } from './model.ts';
import type { Asking, Reply, Runs } from './runs.ts';

const MOST_CRASHES = 3;
const SPREAD = 8;
const SMALL_PACK = 40;
const MOST_REPLAYS = 10;

/** An input that was run alone, and the program's reply. */
export interface Example {
  readonly script: unknown;
  readonly reply: Reply;
}

/** A probe on which the program gives no whole output. */
export interface Crash extends Example {
  /** The most general thing in its last part that the program has not been seen to survive. */
  readonly event: string;
  /** The rarest thing in that part. */
  readonly detail: string;
  readonly probe: Probe;
}

export interface Misreading extends Example {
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
  readonly misreadings: Misreading[] = [];
  /** By case, the pack in which it was played again, and its part of the output. */
  readonly replays = new Map<unknown, { readonly pack: unknown; readonly output: string }>();
  private readonly survived = new Set<string>();
  private readonly deadly = new Set<string>();
  private urgent: readonly Probe[] = [];
  private mostInPack = Infinity;

  constructor(
    private readonly problem: Problem,
    private readonly catalogue: Catalogue,
    private readonly right: Model,
    private readonly runs: Runs,
  ) {}

  *runAlone({ script }: Probe): Asking<Example | undefined> {
    const alone = this.catalogue.alone(script);
    const reply = yield* this.runs.replyTo(this.problem.assignment.print(alone));
    return reply && { script: alone, reply };
  }

  /** Whether the program gave a whole output. */
  *playAlone(probe: Probe): Asking<boolean> {
    const example = yield* this.runAlone(probe);
    if (!example) return false;
    const { reply, script } = example;
    if ('output' in reply && this.problem.right.probing.endOf(reply.output, script) !== undefined) {
      this.record(probe, reply.output);
      return true;
    }
    return false;
  }

  /** The program is set beside itself here, so no mistake in the rules is taken for one in reading. */
  *tryShapes(): Asking<void> {
    const { sample, allShapes, shapes } = this.catalogue;
    const usual = this.outputs.get(sample);
    if (usual === undefined || !(yield* this.firstMisread(allShapes, usual))) return;
    for (const shape of shapes) {
      const isHidden = this.misreadings.some((earlier) => earlier.shape.hidesLater);
      const example = yield* this.firstMisread(isHidden ? (shape.fallback ?? []) : shape.trials, usual);
      if (example) this.misreadings.push({ ...example, shape });
    }
  }

  /** With small packs the runs may give out, so the `urgent` probes go first, and then some of every kind. */
  *playAll(probes: readonly Probe[], urgent: readonly Probe[]): Asking<void> {
    this.urgent = urgent;
    const met = new Set<string>();
    const isFirstOfKind = (probe: Probe): boolean => {
      const known = met.size;
      for (const event of this.right.traceOf(probe).allEvents) met.add(event);
      return met.size > known;
    };
    const spread = probes.filter(
      (probe, at) => isFirstOfKind(probe) || probe.group === undefined || at % SPREAD === 0,
    );
    const tiers = [urgent, spread].map(withAncestors);
    const barred = this.misreadings.filter(({ shape }) => shape.isInPacks);
    if (barred.length > 0) this.mostInPack = 1;
    const isPlayable = ({ script, parents }: Probe): boolean =>
      barred.every(({ shape }) => !shape.isIn(script) && parents.every(isPlayable));
    for (let waiting = probes.filter(isPlayable); this.runs.hasRoomForPack;) {
      waiting = waiting.filter((probe) => !this.outputs.has(probe) && !this.isDeadly(probe));
      const isCramped = this.mostInPack < Infinity || this.misreadings.length > 0;
      const tier = isCramped ? tiers.find((one) => waiting.some((probe) => one.has(probe))) : undefined;
      const next = tier ? waiting.filter((probe) => tier.has(probe)) : waiting;
      const [first] = next;
      if (!first) return;
      const alike =
        first.group === undefined
          ? [first]
          : [...new Set([...next, ...waiting])].filter(({ group }) => group === first.group);
      const batch = alike.slice(0, this.pack(alike.slice(0, this.mostInPack)).size);
      const lost = (yield* this.play(batch)) ? [] : yield* this.isolateCrash(batch);
      waiting = waiting.filter((probe) => !lost.includes(probe));
    }
  }

  /** Plays cases again in shapes that the program can read. Its shape is not to blame for one that ends the same. */
  *replay(cases: readonly unknown[]): Asking<void> {
    const { catalogue, misreadings } = this;
    const shapes = misreadings.map(({ shape }) => shape);
    let waiting = cases.filter((script) => shapes.some((shape) => shape.isIn(script)));
    for (let left = MOST_REPLAYS; left > 0 && waiting.length > 0 && this.runs.hasRoomForPack; left--) {
      const alike = waiting.filter((script) => catalogue.groupOf(script) === catalogue.groupOf(waiting[0]));
      const pack = catalogue.pack(alike, shapes);
      (yield* this.outputsOf(pack))?.forEach((output, at) =>
        this.replays.set(alike[at], { pack: pack.script, output }),
      );
      waiting = waiting.filter((script) => !alike.slice(0, pack.size).includes(script));
    }
  }

  *replayInSmallPacks(): Asking<void> {
    const packed = this.catalogue.probes.filter(
      (probe) => probe.group !== undefined && this.outputs.delete(probe),
    );
    this.mostInPack = Math.min(this.mostInPack, SMALL_PACK);
    yield* this.playAll(packed, this.urgent);
  }

  private *firstMisread(trials: readonly Pack[], usual: string): Asking<Example | undefined> {
    const { assignment } = this.problem;
    const [home] = this.catalogue.home.unpack(usual)!;
    for (const pack of trials) {
      const reply = yield* this.runs.replyTo(assignment.print(pack.script));
      if (reply && ('fault' in reply || pack.unpack(reply.output)?.[0] !== home))
        return { script: pack.script, reply };
    }
    return undefined;
  }

  private pack(probes: readonly Probe[]): Pack {
    return this.catalogue.pack(
      probes.map(({ script }) => script),
      this.misreadings.map(({ shape }) => shape),
    );
  }

  private *outputsOf(pack: Pack): Asking<string[] | undefined> {
    const reply = yield* this.runs.replyTo(this.problem.assignment.print(pack.script));
    return reply && 'output' in reply ? pack.unpack(reply.output) : undefined;
  }

  private *play(batch: readonly Probe[]): Asking<boolean> {
    if (batch.length === 1) return yield* this.playAlone(batch[0]!);
    const outputs = yield* this.outputsOf(this.pack(batch));
    outputs?.forEach((output, at) => this.record(batch[at]!, output));
    return outputs !== undefined;
  }

  /** Halves a batch down to its first probe that fails. Returns the probes that are not worth another try. */
  private *isolateCrash(batch: readonly Probe[]): Asking<readonly Probe[]> {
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
      // No probe is to blame, so the size of the pack is.
      this.mostInPack = Math.max(1, smallestFailed >> 1);
      return [];
    }
    const example = yield* this.runAlone(probe);
    const events = this.lastEventsOf(probe);
    const event = probe.openRule ?? events.find((one) => !this.survived.has(one)) ?? events.at(-1)!;
    // After a number that is too high, a higher one says nothing new.
    const detail = /\d/.test(event) ? event : events.at(-1)!;
    if (example) this.crashes.push({ ...example, event, detail, probe });
    this.deadly.add(event);
    return [probe];
  }

  /** The commonest first. */
  private lastEventsOf(probe: Probe): string[] {
    const counts = new Map(
      this.right
        .traceOf(probe)
        .events.at(-1)!
        .map((event) => [event, 0]),
    );
    for (const other of this.catalogue.probes)
      for (const event of this.right.traceOf(other).events.at(-1)!)
        if (counts.has(event)) counts.set(event, counts.get(event)! + 1);
    return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  }

  private record(probe: Probe, output: string): void {
    this.outputs.set(probe, output);
    for (const event of this.right.traceOf(probe).allEvents) this.survived.add(event);
  }

  private isDeadly(probe: Probe): boolean {
    if (this.deadly.size === 0) return false;
    return [probe.openRule ?? '', ...this.right.traceOf(probe).allEvents].some((event) =>
      this.deadly.has(event),
    );
  }
}
