import { spread } from '../../../core/lists.ts';
import type { Fault, Probe } from '../../../core/probing.ts';
import type { RuleValue } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';
import { isCount, valuesAround } from '../suspects.ts';
import type { Judgement, Sighting } from './judgement.ts';
import type { Change, Model } from './model.ts';

/** Other mistakes may spoil some of the probes that a change should mend. */
const SHARE_MENDED = 0.6;
const MOST_TRIED = 12;
const MOST_WITNESSES = 60;
const MOST_VALUES_OF_A_KEY = 4;
/** A number that fits fewer probes may do so by chance. */
const FEWEST_AGREEING = 3;

/** The changes of the rule table that fit a program best, and equally well. */
export interface Fit {
  readonly changes: readonly Change[];
  /** How many probes the first one alters, to just what the program printed. */
  readonly agreeing: number;
}

/** The one change that the probes bear out, if no other does as well. */
export function soleChangeOf(fit: Fit | undefined): Change | undefined {
  const [change, rival] = fit?.changes ?? [];
  return !rival && (typeof change?.value === 'string' || (fit?.agreeing ?? 0) >= FEWEST_AGREEING)
    ? change
    : undefined;
}

/** What is known of a program so far. */
export interface Knowledge extends Pick<Judgement, 'model' | 'outputs' | 'judged'> {
  /** The faults that no mistake accounts for yet. */
  readonly unsettled: readonly Sighting[];
  /** By a key and a side of its value, how many of the nearest values no passed probe has ruled out. Fitting adds to it. */
  readonly unrefuted: Map<string, number>;
}

const digitsOf = (value: RuleValue): number => String(value).replace(/^[-0.]+|0+$/g, '').length;

/** Looks for one change of the rule table that accounts for some faults, and spoils no probe that the program passes. */
export class Fitter {
  private readonly passed: readonly Probe[];
  /** The passed probes most like the faulty one, which are the likeliest to rule a change out. */
  private readonly witnesses: readonly Probe[];
  /** Those that the program got wrong, or that follow one that it did. */
  private readonly doubtful: readonly Probe[];
  private readonly tried: readonly Sighting[];

  constructor(
    private readonly problem: Problem,
    private readonly known: Knowledge,
    sightings: readonly Sighting[],
  ) {
    this.tried = spread(sightings, MOST_TRIED);
    this.passed = [...known.judged].flatMap(([probe, { isOnTrack }]) =>
      isOnTrack && !probe.openRule ? probe : [],
    );
    const withFaults = (probe: Probe): boolean =>
      known.judged.get(probe)?.faults.some(({ key }) => key === sightings[0]!.fault.key) ?? false;
    this.doubtful = [...known.outputs.keys()].filter(
      (probe) => !known.judged.get(probe)?.isOnTrack || withFaults(probe),
    );
    const events = known.model.traceOf(sightings[0]!.probe).allEvents;
    const likeness = new Map(
      this.passed.map((probe) => {
        const own = known.model.traceOf(probe).allEvents;
        return [probe, [...own].filter((event) => events.has(event)).length - own.size / 4];
      }),
    );
    this.witnesses = this.passed
      .toSorted((a, b) => likeness.get(b)! - likeness.get(a)!)
      .slice(0, MOST_WITNESSES);
  }

  fit(keys: readonly string[]): Fit | undefined {
    const { script } = this.tried[0]!.probe;
    const candidates = keys
      .filter((key) => this.problem.right.probing.reachOf(key).has(script))
      .flatMap((key) => this.valuesFor(key).map((value) => ({ key, value })));
    const scored = this.mendingMost(candidates).map((change) => ({
      change,
      agreeing: this.countAgreeing(this.modelOf(change)),
    }));
    const harmless = scored.filter(({ agreeing }) => agreeing > 0).sort((a, b) => b.agreeing - a.agreeing);
    // Only the winner is tried on every probe. A rival that might fail there merely adds a doubt.
    const at = harmless.findIndex(({ change }) => !this.spoils(this.modelOf(change), this.passed));
    if (at === -1) return undefined;
    const { change, agreeing } = harmless[at]!;
    const rivals = harmless
      .slice(at + 1)
      .filter((other) => other.agreeing === agreeing)
      .map((other) => other.change);
    const [rival] = rivals;
    const isAlone = rivals.length === 1 && this.spoils(this.modelOf(rival!), this.passed);
    return { changes: isAlone ? [change] : [change, ...rivals], agreeing };
  }

  /** The changes that mend most of the faults tried, and of one key only the few with the fewest digits. */
  private mendingMost(changes: readonly Change[]): Change[] {
    let most = Math.ceil(SHARE_MENDED * this.tried.length);
    let best: Change[] = [];
    for (const change of changes.toSorted((a, b) => digitsOf(a.value) - digitsOf(b.value))) {
      const isFull = best.filter(({ key }) => key === change.key).length === MOST_VALUES_OF_A_KEY;
      const count = this.countMended(this.modelOf(change), this.tried, isFull ? most + 1 : most);
      if (count > most) [most, best] = [count, []];
      if (count === most) best.push(change);
    }
    return best;
  }

  private modelOf(change: Change): Model {
    return this.known.model.with(change);
  }

  /** The numbers that mend the first fault. Readings are few, so each is tried on all the faults. */
  private valuesFor(key: string): RuleValue[] {
    const { table, rules } = this.problem;
    const rule = table.rules.get(key)!;
    const first = this.tried[0]!;
    if (rule.kind === 'choice') return rule.choices.filter((value) => value !== rules[key]);

    const right = Number(rules[key]);
    const { unrefuted } = this.known;
    return valuesAround(rule, right).flatMap((values, sign) => {
      const side = values.slice(0, unrefuted.get(`${key} ${sign}`));
      const found: number[] = [];
      if (side.length === 0 || !this.alters(this.modelOf({ key, value: side.at(-1)! }), first.probe))
        return found;
      for (const [at, value] of side.entries()) {
        const model = this.modelOf({ key, value });
        // A larger error shows wherever a smaller one does, except in a count.
        const isCheckpoint = Number.isInteger(Math.log2(at + 1)) && !isCount(rule, right);
        if (isCheckpoint && this.spoils(model, this.witnesses)) {
          unrefuted.set(`${key} ${sign}`, at);
          break;
        }
        if (this.mayMend(model, first) && this.mends(model, first)) found.push(value);
      }
      return found;
    });
  }

  private alters(model: Model, probe: Probe): boolean {
    return model.textOf(probe) !== this.known.model.textOf(probe);
  }

  private spoils(model: Model, probes: readonly Probe[]): boolean {
    return probes.some(
      (probe) =>
        this.alters(model, probe) && model.canJudge(probe) && this.faultsUnder(model, probe).added.length > 0,
    );
  }

  /** Whether each player ends as in the program's output. */
  private agreementOf(model: Model, probe: Probe): boolean[] {
    const [own, printed] = [model.textOf(probe)!, this.known.outputs.get(probe)!].map((text) =>
      this.problem.right.probing.endOf(text, probe.script)!,
    );
    return own!.map((end, at) => end === printed![at]);
  }

  /** Far cheaper than tracing the game, and it rules out most values. */
  private mayMend(model: Model, { probe, fault }: Sighting): boolean {
    if (!this.alters(model, probe) || model.textOf(probe) === undefined) return false;
    if (fault.steps[0]?.kind !== 'rule') return true;
    const before = this.agreementOf(this.known.model, probe);
    return this.agreementOf(model, probe).some((agrees, at) => agrees && !before[at]);
  }

  private faultsUnder(model: Model, probe: Probe): { all: readonly Fault[]; added: Fault[] } {
    const { faults } = model.traceOf(probe).examine(this.known.outputs.get(probe)!);
    const before = this.known.judged.get(probe)!.faults;
    return { all: faults, added: faults.filter(({ key }) => before.every((other) => other.key !== key)) };
  }

  private mends(model: Model, { probe, fault }: Sighting): boolean {
    const isOfState = fault.steps[0]?.kind === 'rule';
    const { all, added } = this.faultsUnder(model, probe);
    // A fault of the state that is mended may uncover one of the text.
    return (
      all.every(({ key }) => key !== fault.key) &&
      added.every(({ steps }) => isOfState && steps[0]?.kind === 'text')
    );
  }

  /** 0 as soon as it cannot come to `fewest`. */
  private countMended(model: Model, sightings: readonly Sighting[], fewest: number): number {
    const left = new Set(sightings);
    for (const test of ['mayMend', 'mends'] as const)
      for (const one of left) {
        if (left.size < fewest) return 0;
        if (!this[test](model, one)) left.delete(one);
      }
    return left.size < fewest ? 0 : left.size;
  }

  /** 0 if the change spoils a witness, or leaves too many of the faults that it touches still wrong. */
  private countAgreeing(model: Model): number {
    const { unsettled } = this.known;
    if (this.spoils(model, this.witnesses)) return 0;
    const altered = new Set(
      this.doubtful.filter((probe) => !probe.openRule && this.alters(model, probe) && model.canJudge(probe)),
    );
    const touched = unsettled.filter(
      ({ probe, fault }) =>
        altered.has(probe) &&
        this.faultsUnder(model, probe).all.every(
          ({ key, expected }) => key !== fault.key || expected !== fault.expected,
        ),
    );
    const fewest = SHARE_MENDED * touched.length;
    if (this.countMended(model, touched, fewest) < fewest) return 0;
    return [...altered].filter((probe) => this.agreementOf(model, probe).every(Boolean)).length;
  }
}
