import type { Interaction } from '../../../../core/diagnosis.ts';
import { distinct } from '../../../../core/lists.ts';
import { Shrinker, type Cut } from '../../../../core/shrinker.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { Probe, ProbeCatalogue } from '../catalogue/catalogue.ts';
import {
  buildPack,
  packAlone,
  packGames,
  placeGames,
  type Pack,
  type PlacedGame,
} from '../catalogue/packs.ts';
import type { ProgramModel } from './model.ts';
import type { GameRun, Runs } from './runs.ts';
import { OFF_DIAGONAL, UNEQUAL_COUNTS, type ShapeFailure } from './shapes.ts';

/** Packs stop at this many runs, so that the rest are left for examples and failed cases. */
const MOST_RUNS = 300;
const MOST_CRASHES = 3;
const MOST_RUNS_TO_THIN_A_PACK = 30;
const SPREAD = 8;

const GAMES_CUT: Cut<PlacedGame[]> = {
  count: ({ length }) => length,
  without: (games, start, end) => games.toSpliced(start, end - start),
};

/** A probe on which the program gives no whole output. */
export interface Crash {
  readonly probe: Probe;
  readonly run: GameRun;
  /** What happens in the probe's last part that the program does not survive, if that is known. */
  readonly event: string | undefined;
}

const listScripts = (probes: readonly Probe[]): LeagueInput[] => probes.map(({ script }) => script);

function withAncestors(probes: readonly Probe[]): Set<Probe> {
  const all = new Set(probes);
  for (const { parents } of all) for (const parent of parents) all.add(parent);
  return all;
}

/** Has a program play the probes, in packs that it can read. */
export class Survey {
  readonly outputs = new Map<Probe, string>();
  readonly crashes: Crash[] = [];
  /** The smallest pack on which the program gave no whole output, though it plays that pack's probes alone. */
  oversized: LeagueInput | undefined;
  /** The games of the pack that held each probe. A probe that was played alone has none. */
  private readonly packMates = new Map<Probe, readonly PlacedGame[]>();
  /** The events of the probes that the program has played to the end, and the events on which it has crashed. */
  private readonly survivedEvents = new Set<string>();
  private readonly crashEvents = new Set<string>();
  private mostInPack = Infinity;

  constructor(
    private readonly catalogue: ProbeCatalogue,
    private readonly right: ProgramModel,
    private readonly runs: Runs,
  ) {}

  /** Plays as many of the probes as the runs allow, and none that has a shape on which the program fails. */
  *playAll(shapeFailures: readonly ShapeFailure[]): Interaction<void> {
    const { probes } = this.catalogue;
    const shapes = shapeFailures.map(({ shape }) => shape).filter((shape) => shape !== OFF_DIAGONAL);
    if (shapes.includes(UNEQUAL_COUNTS)) this.mostInPack = 1;
    const isPlayable = ({ script, parents }: Probe): boolean =>
      shapes.every((shape) => !shape.isIn(packAlone(script, this.runs.layout).script)) &&
      parents.every(isPlayable);

    let waiting = shapes.length === 0 ? probes : probes.filter(isPlayable);
    let varied: ReadonlySet<Probe> | undefined;
    while (this.hasRoom) {
      waiting = waiting.filter((probe) => !this.outputs.has(probe) && !this.isKnownToCrash(probe));
      if (waiting.length === 0) return;
      // With small packs the runs may give out, so some probes of every kind go first.
      if (this.mostInPack < Infinity || shapeFailures.length > 0) varied ??= this.pickVaried(waiting);
      const batch = this.chooseBatch(waiting, varied);
      const lost = (yield* this.play(batch)) ? [] : yield* this.isolateCrash(batch);
      waiting = waiting.filter((probe) => !lost.includes(probe));
    }
  }

  /**
   * Finds the event that a game crashes on, among those of its last part that the program has never survived. The
   * commonest is tried first, in a probe with as few of the others as there can be.
   */
  *findFatalEvent(events: readonly string[]): Interaction<string | undefined> {
    const { catalogue, right, survivedEvents } = this;
    const suspects = events.filter((one) => !survivedEvents.has(one));
    const listProbes = (event: string): Probe[] =>
      catalogue.probes.filter((probe) => right.trace(probe).events.at(-1)!.includes(event));
    const countSuspects = (probe: Probe): number =>
      suspects.filter((one) => right.trace(probe).allEvents.has(one)).length;
    const trials = suspects.map((event) => ({ event, probes: listProbes(event) }));
    for (const { event, probes } of trials.sort((a, b) => b.probes.length - a.probes.length)) {
      if (survivedEvents.has(event)) continue;
      const [plainest] = probes.sort((a, b) => countSuspects(a) - countSuspects(b));
      if (!plainest || !this.runs.haveSpare || !(yield* this.play([plainest]))) return event;
    }
    return undefined;
  }

  /** Leaves out the other games of a probe's pack, for as long as the probe goes otherwise than alone. */
  *thinPack(probe: Probe): Interaction<LeagueInput | undefined> {
    const { runs } = this;
    const places = this.packMates.get(probe) ?? [];
    const own = places.find(({ script }) => script === probe.script);
    const [alone] = (own && (yield* runs.playPack(packAlone(probe.script, runs.layout)))) ?? [];
    if (!own || alone === undefined || alone === this.outputs.get(probe)) return undefined;

    const packWith = (others: readonly PlacedGame[]): Pack =>
      buildPack(
        places.filter((place) => place === own || others.includes(place)),
        { ...runs.layout, isSquare: true },
      );
    const shrinker = new Shrinker(
      places.filter((place) => place !== own),
      [GAMES_CUT],
    );
    const lastRun = runs.count + MOST_RUNS_TO_THIN_A_PACK;
    for (const others of shrinker.offers()) {
      if (runs.count >= lastRun || !runs.areLeft) break;
      const smaller = packWith(others);
      const output = (yield* runs.playPack(smaller))?.[smaller.places.indexOf(own)];
      if (output !== undefined && output !== alone) shrinker.keep(others);
    }
    return packWith(shrinker.smallest).script;
  }

  private get hasRoom(): boolean {
    return this.runs.count < MOST_RUNS && this.runs.haveSpare;
  }

  /** Picks the first probe with each kind of event, the probes that cannot be packed, and a share of the others. */
  private pickVaried(probes: readonly Probe[]): Set<Probe> {
    const met = new Set<string>();
    const isFirstOfKind = (probe: Probe): boolean => {
      const known = met.size;
      for (const event of this.right.trace(probe).allEvents) met.add(event);
      return met.size > known;
    };
    return withAncestors(
      probes.filter((probe, at) => isFirstOfKind(probe) || probe.group === undefined || at % SPREAD === 0),
    );
  }

  /** Chooses the probes of the next run, with those that are `preferred` first. */
  private chooseBatch(waiting: readonly Probe[], preferred: ReadonlySet<Probe> | undefined): Probe[] {
    const ordered = preferred
      ? distinct([...waiting.filter((probe) => preferred.has(probe)), ...waiting])
      : waiting;
    const first = ordered[0]!;
    if (first.group === undefined) return [first];
    const alike = ordered.filter(({ group }) => group === first.group).slice(0, this.mostInPack);
    return alike.slice(0, placeGames(listScripts(alike), this.runs.layout).length);
  }

  private pack(probes: readonly Probe[]): Pack {
    return packGames(listScripts(probes), this.runs.layout);
  }

  /** Tells whether the program gave a whole output. */
  private *play(batch: readonly Probe[]): Interaction<boolean> {
    const pack = batch.length > 1 ? this.pack(batch) : undefined;
    const outputs = pack
      ? yield* this.runs.playPack(pack)
      : [(yield* this.runs.playAlone(batch[0]!.script))?.output];
    if (outputs?.[0] === undefined) return false;
    for (const [at, probe] of batch.entries()) {
      this.outputs.set(probe, outputs[at]!);
      if (pack) this.packMates.set(probe, pack.places);
      for (const event of this.right.trace(probe).allEvents) this.survivedEvents.add(event);
    }
    return true;
  }

  /** Halves a batch down to its first probe that fails. Returns the probes that are not worth another try. */
  private *isolateCrash(batch: readonly Probe[]): Interaction<readonly Probe[]> {
    if (this.crashes.length === MOST_CRASHES) return batch;
    let [suspects, smallestFailed] = [batch, batch];
    while (suspects.length > 1) {
      if (!this.hasRoom) return batch;
      const half = suspects.slice(0, suspects.length >> 1);
      if (yield* this.play(half)) suspects = suspects.slice(half.length);
      else suspects = smallestFailed = half;
    }
    if (yield* this.play(suspects)) {
      this.oversized = this.pack(smallestFailed).script;
      this.mostInPack = Math.max(1, smallestFailed.length >> 1);
      return [];
    }
    const probe = suspects[0]!;
    const run = yield* this.runs.playAlone(probe.script);
    const event = yield* this.findFatalEvent(this.right.trace(probe).events.at(-1)!);
    if (run) this.crashes.push({ probe, run, event });
    if (event !== undefined) this.crashEvents.add(event);
    return suspects;
  }

  private isKnownToCrash(probe: Probe): boolean {
    return [...this.crashEvents].some((event) => this.right.trace(probe).allEvents.has(event));
  }
}
