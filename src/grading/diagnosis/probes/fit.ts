import { isInRange, tidy } from '../../../core/numbers.ts';
import type { Examination, Fault, Probe } from '../../../core/probing.ts';
import type { NumberRule, RuleValue } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Change, Model, Outputs } from './model.ts';

/** Other mistakes may spoil some of the probes that a change should mend. */
const SHARE_MENDED = 0.6;
const MOST_TRIED = 12;
const MOST_WITNESSES = 60;
const MOST_STEPS = 400;
const MOST_VALUES_OF_A_KEY = 4;
/** A number that fits fewer probes may do so by chance. */
const FEWEST_AGREEING = 3;

/** A fault, in its probe. */
export interface Sighting {
  readonly probe: Probe;
  readonly fault: Fault;
}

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
export interface Knowledge {
  readonly model: Model;
  readonly outputs: Outputs;
  readonly judged: ReadonlyMap<Probe, Examination>;
  /** The faults that no mistake accounts for yet. */
  readonly unsettled: readonly Sighting[];
}

const isCount = (rule: NumberRule, right: number): boolean => rule.kind === 'whole' && Math.abs(right) < 10;

/** The values below the right one and those above, the nearest first. The last of each may be a misplaced point. */
function valuesAround(rule: NumberRule, right: number): number[][] {
  const size = Math.abs(right);
  const step = rule.kind === 'whole' ? 1 : size < 0.1 ? 0.001 : 0.01;
  const length = isCount(rule, right)
    ? 12
    : Math.min(MOST_STEPS, Math.max(100, Math.ceil((2 * size) / step)));
  return [-step, step].map((stride) => {
    const near = Array.from({ length }, (_, at) => right + stride * (at + 1));
    const far = [right / 10, 0, -right, right * 10].filter((value) => (value - near.at(-1)!) * stride > 0);
    return [...near, ...far].map(tidy).filter((value) => isInRange(rule, value));
  });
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
    const stride = Math.ceil(sightings.length / MOST_TRIED);
    this.tried = sightings.filter((_, at) => at % stride === 0);
    this.passed = [...known.judged].flatMap(([probe, { isOnTrack }]) =>
      isOnTrack && !probe.openRule ? probe : [],
    );
    const withFaults = (probe: Probe): boolean =>
      known.judged.get(probe)?.faults.some(({ key }) => key === sightings[0]!.fault.key) ?? false;
    this.doubtful = [...known.outputs.keys()].filter(
      (probe) => !known.judged.get(probe)?.isOnTrack || withFaults(probe),
    );
    const events = new Set(known.model.traceOf(sightings[0]!.probe).events.flat());
    const likeness = new Map(
      this.passed.map((probe) => {
        const own = new Set(known.model.traceOf(probe).events.flat());
        return [probe, [...own].filter((event) => events.has(event)).length - own.size / 4];
      }),
    );
    this.witnesses = this.passed
      .toSorted((a, b) => likeness.get(b)! - likeness.get(a)!)
      .slice(0, MOST_WITNESSES);
  }

  fit(keys: readonly string[]): Fit | undefined {
    const { script } = this.tried[0]!.probe;
    const candidates = keys.filter((key) => this.problem.right.probing.reachOf(key).has(script)).flatMap((key) => this.valuesFor(key).map((value) => ({ key, value })));
    if (candidates.length === 0) return undefined;
    const mended = candidates.map((change) => this.countMended(this.modelOf(change), this.tried));
    const most = Math.max(...mended);
    if (most < SHARE_MENDED * this.tried.length) return undefined;

    const best = candidates
      .filter((_, at) => mended[at] === most)
      .sort((a, b) => digitsOf(a.value) - digitsOf(b.value));
    const scored = best
      .filter(
        ({ key }, at) => best.slice(0, at).filter((other) => other.key === key).length < MOST_VALUES_OF_A_KEY,
      )
      .map((change) => ({ change, agreeing: this.countAgreeing(this.modelOf(change)) }));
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

  private modelOf(change: Change): Model {
    return this.known.model.with(change);
  }

  /** Those that mend the first fault. */
  private valuesFor(key: string): RuleValue[] {
    const { table, rules } = this.problem;
    const rule = table.rules.get(key)!;
    const first = this.tried.slice(0, 1);
    const mends = (model: Model): boolean => this.countMended(model, first) > 0;
    if (rule.kind === 'choice')
      return rule.choices.filter((value) => value !== rules[key] && mends(this.modelOf({ key, value })));

    const right = Number(rules[key]);
    return valuesAround(rule, right).flatMap((side) => {
      const found: number[] = [];
      if (side.length === 0 || !this.alters(this.modelOf({ key, value: side.at(-1)! }), first[0]!.probe))
        return found;
      for (const [at, value] of side.entries()) {
        const model = this.modelOf({ key, value });
        // A larger error shows wherever a smaller one does, except in a count.
        const isCheckpoint = Number.isInteger(Math.log2(at + 1)) && !isCount(rule, right);
        if (isCheckpoint && this.spoils(model, this.witnesses)) break;
        if (mends(model)) found.push(value);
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
    const [own, printed] = [model.textOf(probe)!, this.known.outputs.get(probe)!].map(
      (text) => this.problem.right.probing.endOf(text, probe.script)!,
    );
    return own!.map((end, at) => end === printed![at]);
  }

  /** Far cheaper than tracing the game, and it rules out most values. */
  private comesCloser(model: Model, probe: Probe): boolean {
    const before = this.agreementOf(this.known.model, probe);
    return this.agreementOf(model, probe).some((agrees, at) => agrees && !before[at]);
  }

  private faultsUnder(model: Model, probe: Probe): { all: readonly Fault[]; added: Fault[] } {
    const { faults } = model.traceOf(probe).examine(this.known.outputs.get(probe)!);
    const before = this.known.judged.get(probe)!.faults;
    return { all: faults, added: faults.filter(({ key }) => before.every((other) => other.key !== key)) };
  }

  private countMended(model: Model, sightings: readonly Sighting[]): number {
    return sightings.filter(({ probe, fault }) => {
      if (!this.alters(model, probe) || model.textOf(probe) === undefined) return false;
      if (fault.steps[0]?.kind === 'rule' && !this.comesCloser(model, probe)) return false;
      const { all, added } = this.faultsUnder(model, probe);
      // A fault of the state that is mended may uncover one of the text.
      const isUncovered = ({ steps }: Fault): boolean =>
        steps[0]?.kind === 'text' && fault.steps[0]?.kind === 'rule';
      return all.every(({ key }) => key !== fault.key) && added.every(isUncovered);
    }).length;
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
    if (this.countMended(model, touched) < SHARE_MENDED * touched.length) return 0;
    return [...altered].filter((probe) => this.agreementOf(model, probe).every(Boolean)).length;
  }
}
