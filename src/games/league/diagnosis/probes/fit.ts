import { remember, spread } from '../../../../core/lists.ts';
import type { RuleValue } from '../../../../core/rule-table.ts';
import type { Candidates, NumberCandidates, RuleChange } from '../candidates.ts';
import type { Probe } from '../catalogue/catalogue.ts';
import { readEndStates, readResults } from '../trace/output.ts';
import type { OutputFault } from '../trace/trace.ts';
import { findTrigger } from '../triggers.ts';
import { endsAlike, type Judgement, type ProbeFault } from './judgement.ts';
import type { ProgramModel } from './model.ts';

/** A change must mend this share of the faults. It need not mend all, as other mistakes may show in the same probes. */
const SHARE_MENDED = 0.6;
const MOST_TRIED = 12;
const MOST_SIMILAR = 60;
const MOST_VALUES_OF_A_KEY = 4;
/** A number that fits fewer probes may do so by chance. */
const FEWEST_AGREEING = 3;

/** The changes of the rule table that fit a program best, and equally well. */
export interface RuleFit {
  readonly changes: readonly RuleChange[];
  /** How many probes the first change alters to just what the program printed. */
  readonly agreeing: number;
}

export interface FittedModel {
  readonly fit: RuleFit;
  /** The model with the first change. */
  readonly model: ProgramModel;
}

/** Gives the change that a finding may name: one that has no rival, and is a reading or agrees with enough probes. */
export function findSoleChange(fit: RuleFit | undefined): RuleChange | undefined {
  const [change, rival] = fit?.changes ?? [];
  return !rival && (typeof change?.value === 'string' || (fit?.agreeing ?? 0) >= FEWEST_AGREEING)
    ? change
    : undefined;
}

/** What is known of a program so far. */
export interface FitEvidence extends Pick<Judgement, 'model' | 'outputs' | 'judged'> {
  /** The faults that no mistake accounts for yet. */
  readonly unexplained: readonly ProbeFault[];
  /**
   * For each key and side of its value, how many of the nearest values no passed probe rules out. `Fitter` updates it.
   */
  readonly unrefuted: Map<string, number>;
}

const countDigits = (value: RuleValue): number => String(value).replace(/^[-0.]+|0+$/g, '').length;

/** Looks for one change of the rule table that accounts for some faults, and spoils no probe that the program passes. */
export class Fitter {
  private readonly passed: readonly Probe[];
  /** The passed probes most like the faulty one, which are the likeliest to rule a change out. */
  private readonly similarPassed: readonly Probe[];
  /** The probes that the program got wrong, and those that follow one of them. */
  private readonly doubtful: readonly Probe[];
  private readonly tried: readonly ProbeFault[];
  /** The models of the changes that have passed the first tests. Each remembers the probes that it has played. */
  private readonly models = new Map<RuleChange, ProgramModel>();
  /** For each hero of a faulty probe, the end state that the program printed, if that is wrong. */
  private readonly wrongEnds = new Map<Probe, (string | undefined)[]>();

  constructor(
    private readonly known: FitEvidence,
    faults: readonly ProbeFault[],
  ) {
    this.tried = spread(faults, MOST_TRIED);
    this.passed = [...known.judged.keys()].filter((probe) => known.judged.get(probe)!.isOnTrack);
    const withFaults = (probe: Probe): boolean =>
      known.judged.get(probe)?.faults.some(({ key }) => key === faults[0]!.fault.key) ?? false;
    this.doubtful = [...known.outputs.keys()].filter(
      (probe) => !known.judged.get(probe)?.isOnTrack || withFaults(probe),
    );
    const events = known.model.trace(faults[0]!.probe).allEvents;
    const rateLikeness = (probe: Probe): number => {
      const own = known.model.trace(probe).allEvents;
      let likeness = -own.size / 4;
      for (const event of events) if (own.has(event)) likeness++;
      return likeness;
    };
    this.similarPassed = this.passed
      .map((probe) => ({ probe, likeness: rateLikeness(probe) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_SIMILAR)
      .map(({ probe }) => probe);
  }

  fit(all: Candidates): FittedModel | undefined {
    const candidates = this.listChanges(all);
    const scored = this.keepMendingMost(candidates).map((change) => ({
      change,
      agreeing: this.countAgreeing(this.buildModel(change)),
    }));
    const harmless = scored.filter(({ agreeing }) => agreeing > 0).sort((a, b) => b.agreeing - a.agreeing);
    // Only the winner is tried on every probe. A rival that might fail there merely adds a doubt.
    const at = harmless.findIndex(({ change }) => !this.spoils(this.buildModel(change), this.passed));
    if (at === -1) return undefined;
    const { change, agreeing } = harmless[at]!;
    const rivals = harmless
      .slice(at + 1)
      .filter((other) => other.agreeing === agreeing)
      .map((other) => other.change);
    const [rival] = rivals;
    const isAlone = rivals.length === 1 && this.spoils(this.buildModel(rival!), this.passed);
    const further = this.listFurther(change, all).filter(
      (next) => this.countAgreeing(this.buildModel(next)) >= agreeing,
    );
    const changes = [change, ...(isAlone ? [] : rivals), ...further];
    return { fit: { changes, agreeing }, model: this.buildModel(change) };
  }

  /** Gives the next value beyond a number's. If the program never applies a rule, every value from some point on fits. */
  private listFurther({ key, value }: RuleChange, { numbers }: Candidates): RuleChange[] {
    const side = numbers
      .find((one) => one.key === key)
      ?.sides.find((values) => values.includes(Number(value)));
    const next = side?.[side.indexOf(Number(value)) + 1];
    return next === undefined ? [] : [{ key, value: next }];
  }

  /** Keeps the changes that mend the most faults. Of one key's values, only the few with the fewest digits are kept. */
  private keepMendingMost(changes: readonly RuleChange[]): RuleChange[] {
    let most = Math.ceil(SHARE_MENDED * this.tried.length);
    let best: RuleChange[] = [];
    for (const change of changes.toSorted((a, b) => countDigits(a.value) - countDigits(b.value))) {
      const isFull = best.filter(({ key }) => key === change.key).length === MOST_VALUES_OF_A_KEY;
      const count = this.countMended(this.known.model.with(change), this.tried, isFull ? most + 1 : most);
      if (count > most) [most, best] = [count, []];
      if (count === most) best.push(change);
    }
    return best;
  }

  private buildModel(change: RuleChange): ProgramModel {
    return remember(this.models, change, () => this.known.model.with(change));
  }

  /** Lists the changes worth trying on all the faults: every reading, as they are few, and the numbers that mend the first. */
  private listChanges({ readings, numbers }: Candidates): RuleChange[] {
    const { probe } = this.tried[0]!;
    const { model } = this.known;
    const isOpen = ({ key }: { key: string }): boolean => !(key in model.mistake);
    const mayApply = (number: NumberCandidates): boolean =>
      isOpen(number) && model.hasTrigger(probe, findTrigger(number.key));
    // A game that ends in the right state is wrong only in its text, which no number accounts for.
    const suspects = this.known.judged.get(probe)!.isOnTrack ? [] : numbers.filter(mayApply);
    return [...suspects.flatMap((number) => this.findMendingValues(number)), ...readings.filter(isOpen)];
  }

  private findMendingValues({ key, isCount, shortSides }: NumberCandidates): RuleChange[] {
    const first = this.tried[0]!;
    const { unrefuted, model: base } = this.known;
    return shortSides.flatMap((values, sign) => {
      const side = values.slice(0, unrefuted.get(`${key} ${sign}`));
      const found: RuleChange[] = [];
      if (side.length === 0 || !this.alters(base.with({ key, value: side.at(-1)! }), first.probe))
        return found;
      for (const [at, value] of side.entries()) {
        const change = { key, value };
        const model = base.with(change);
        // Except in a count, a larger error shows wherever a smaller one does. So a refuted value ends its side.
        const isCheckpoint = Number.isInteger(Math.log2(at + 1)) && !isCount;
        if (isCheckpoint && this.spoils(model, this.similarPassed)) {
          unrefuted.set(`${key} ${sign}`, at);
          break;
        }
        if (this.mayMend(model, first) && this.mends(model, first)) found.push(change);
      }
      return found;
    });
  }

  private alters(model: ProgramModel, probe: Probe): boolean {
    return model.play(probe) !== this.known.model.play(probe);
  }

  /** Whether a model brings a fault into one of these probes, all of which the program has passed. */
  private spoils(model: ProgramModel, probes: readonly Probe[]): boolean {
    return probes.some(
      (probe) =>
        this.alters(model, probe) &&
        model.canJudge(probe) &&
        (!endsAlike(model, probe, this.known.outputs) || this.faultsUnder(model, probe).added.length > 0),
    );
  }

  /** A quick test that rules out most values, at far less cost than `mends`, which traces the game. */
  private mayMend(model: ProgramModel, { probe, fault }: ProbeFault): boolean {
    if (!this.alters(model, probe) || model.play(probe) === undefined) return false;
    if (fault.steps[0]?.kind !== 'rule') return true;
    const readEnds = (text: string): string[] => readEndStates(text, probe.script)!;
    const wrongEnds = remember(this.wrongEnds, probe, () => {
      const before = readEnds(this.known.model.play(probe)!);
      return readEnds(this.known.outputs.get(probe)!).map((end, at) =>
        end === before[at] ? undefined : end,
      );
    });
    return readEnds(model.play(probe)!).some((end, at) => end === wrongEnds[at]);
  }

  private faultsUnder(
    model: ProgramModel,
    probe: Probe,
  ): { all: readonly OutputFault[]; added: OutputFault[] } {
    const { faults } = model.trace(probe).examine(this.known.outputs.get(probe)!);
    const before = this.known.judged.get(probe)!.faults;
    return { all: faults, added: faults.filter(({ key }) => before.every((other) => other.key !== key)) };
  }

  private mends(model: ProgramModel, { probe, fault }: ProbeFault): boolean {
    const isOfState = fault.steps[0]?.kind === 'rule';
    if (isOfState && endsAlike(model, probe, this.known.outputs)) return true;
    const { all, added } = this.faultsUnder(model, probe);
    // A fault of the state that is mended may uncover one of the text.
    return (
      all.every(({ key }) => key !== fault.key) &&
      added.every(({ steps }) => isOfState && steps[0]?.kind === 'text')
    );
  }

  /** Whether a model expects something else in the place of a fault. */
  private touches(model: ProgramModel, { probe, fault }: ProbeFault): boolean {
    const { hero, key, expected } = fault;
    if (hero !== undefined && readResults(model.play(probe)!, probe.script)![hero] !== expected) return true;
    return this.faultsUnder(model, probe).all.every(
      (other) => other.key !== key || other.expected !== expected,
    );
  }

  /** Counts the faults that a model mends. It gives 0 as soon as the count cannot reach `fewest`. */
  private countMended(model: ProgramModel, faults: readonly ProbeFault[], fewest: number): number {
    const left = new Set(faults);
    for (const test of ['mayMend', 'mends'] as const)
      for (const one of left) {
        if (left.size < fewest) return 0;
        if (!this[test](model, one)) left.delete(one);
      }
    return left.size < fewest ? 0 : left.size;
  }

  /**
   * Counts the probes that a change alters to just what the program printed. It gives 0 if the change spoils a passed
   * probe, or leaves too many of the faults that it touches still wrong.
   */
  private countAgreeing(model: ProgramModel): number {
    const { unexplained } = this.known;
    if (this.spoils(model, this.similarPassed)) return 0;
    const altered = new Set(
      this.doubtful.filter((probe) => this.alters(model, probe) && model.canJudge(probe)),
    );
    const touched = unexplained.filter((one) => altered.has(one.probe) && this.touches(model, one));
    const fewest = SHARE_MENDED * touched.length;
    if (this.countMended(model, touched, fewest) < fewest) return 0;
    return [...altered].filter((probe) => endsAlike(model, probe, this.known.outputs)).length;
  }
}
