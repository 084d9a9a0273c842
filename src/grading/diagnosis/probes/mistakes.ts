import type { Examination, Fault, Probe, Step, Tag, Trace } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import { firstDifference, type Comparison } from '../../suite/compare.ts';
import { sureOf } from './conditions.ts';
import { Fitter, type Fit, type Sighting } from './fit.ts';
import type { Model } from './model.ts';
import { matches, patternsFor, type Pattern } from './patterns.ts';
import type { Asking } from './runs.ts';
import type { Survey } from './survey.ts';

const MOST_MISTAKES = 20;
const MOST_UNCONFIRMED = 3;
const MOST_EXAMPLES_TRIED = 2;

/** A fault that the program makes again when its probe is run alone. */
export interface Confirmed extends Sighting {
  readonly script: unknown;
  readonly output: string;
  /** No change of the rules that was found earlier plays a part in it. */
  readonly isPure: boolean;
}

export interface Mistake {
  readonly pattern: Pattern;
  /** Those of its conditions that are more than chance. */
  readonly sure: readonly Tag[];
  readonly fit: Fit | undefined;
  readonly example: Confirmed;
  /** How many probes with this pattern the program got wrong, and how many right. */
  readonly wrong: number;
  readonly right: number;
  readonly isSlight: boolean;
}

export interface Setting {
  readonly problem: Problem;
  readonly probes: readonly Probe[];
  readonly twins: readonly Probe[];
  /** The keys of the rules that play a part. */
  readonly keys: readonly string[];
  readonly compare: Comparison;
}

/** The steps without the conditions that a pack takes away. */
const asPlayed = (steps: readonly Step[], { group }: Probe): Step[] =>
  steps.map((step) =>
    group === undefined || !step.conditions.some((tag) => tag.isLostInPack)
      ? step
      : { ...step, conditions: step.conditions.filter((tag) => !tag.isLostInPack) },
  );

/** Takes a program's faults one at a time, the simplest first, and sets aside all that each mistake accounts for. */
export class MistakeSearch {
  readonly mistakes: Mistake[] = [];
  private judged: Map<Probe, Examination>;
  /** Each tells the faults that a pattern accounts for, where no change of the rules stands for it. */
  private readonly settled: ((fault: Fault) => boolean)[] = [];
  private readonly examined = new Map<Trace, Examination>();
  private readonly unrefuted = new Map<string, number>();
  private unconfirmed = 0;
  private hasRetried = false;

  constructor(
    private readonly setting: Setting,
    private readonly survey: Survey,
    public model: Model,
  ) {
    this.judged = model.judge(setting.probes, survey.outputs, this.examined);
  }

  /** Whether every fault of a fair probe is accounted for. */
  get isComplete(): boolean {
    return this.unconfirmed === 0 && this.sightings().length === 0;
  }

  *findAll(): Asking<void> {
    while (this.mistakes.length < MOST_MISTAKES && this.unconfirmed < MOST_UNCONFIRMED) {
      const sightings = this.sightings();
      if (sightings.length === 0) return;
      yield* this.findFirst(sightings);
      if (this.unconfirmed > 0 && !this.hasRetried) yield* this.retry();
    }
  }

  /** Whether a probe begins as it should, so that its last part is to blame for what goes wrong in it. */
  isReached({ parents }: Probe): boolean {
    return parents.every((parent) => this.judged.get(parent)?.isOnTrack);
  }

  /** A probe that leans on an open rule, and on which the program makes another choice. */
  *otherChoiceOn(openRule: string): Asking<Confirmed | undefined> {
    return yield* this.confirm(this.sightings(openRule), () => true);
  }

  private counts({ expected, actual }: Fault): boolean {
    return (
      expected === undefined ||
      actual === undefined ||
      firstDifference(expected, actual, this.setting.compare) !== undefined
    );
  }

  private sightings(openRule?: string): Sighting[] {
    const isSettled = (fault: Fault): boolean => this.settled.some((accountsFor) => accountsFor(fault));
    return [...this.judged]
      .filter(([probe]) => probe.openRule === openRule)
      .flatMap(([probe, { faults }]) => faults.map((fault) => ({ probe, fault })))
      .filter(({ fault }) => fault.steps.length > 0 && this.counts(fault) && !isSettled(fault))
      .filter((sighting) => !this.isOfModel(sighting));
  }

  /** A change of the rules may only come close to a program's mistake, and then makes some right outputs look wrong. */
  private isOfModel({ probe, fault }: Sighting): boolean {
    if (this.model.playsRight(probe)) return false;
    const { faults, isOnTrack } = this.model.right.examine(
      probe,
      this.survey.outputs.get(probe)!,
      this.examined,
    );
    if (isOnTrack || fault.steps[0]!.kind === 'rule') return faults.every(({ key }) => key !== fault.key);
    return (
      fault.expected === undefined && this.model.right.textOf(probe)!.split('\n').includes(fault.actual!)
    );
  }

  private passedSteps(): Step[][] {
    return [...this.judged].map(([probe, { passed }]) => (probe.openRule ? [] : asPlayed(passed, probe)));
  }

  private *findFirst(sightings: readonly Sighting[]): Asking<void> {
    const passed = this.passedSteps();
    // A fault with few possible causes comes first, and a slight one last, since a larger mistake may have some of those.
    const plain = sightings.filter(({ fault }) => !fault.isSlight);
    const seed = (plain.length > 0 ? plain : sightings).reduce((best, next) =>
      next.fault.causes.length < best.fault.causes.length ? next : best,
    );
    const { blamed, isSlight = false } = seed.fault;
    const patternsOf = (faults: readonly Sighting[], mayUse: (tag: Tag) => boolean): [Pattern, Pattern] =>
      patternsFor(asPlayed(blamed, seed.probe), {
        wrong: faults.flatMap(({ probe, fault }) => asPlayed(fault.steps, probe)),
        right: passed.flat(),
        mayUse,
      });
    const within = (pattern: Pattern): Sighting[] =>
      sightings.filter(({ fault }) => fault.steps.some((step) => matches(pattern, step)));
    const [narrow, wide] = patternsOf(isSlight ? sightings : plain, () => true);
    const wideFit = this.fit(within(wide), sightings);
    const fit =
      wideFit ??
      (within(narrow).length < within(wide).length ? this.fit(within(narrow), sightings) : undefined);

    const isRounding = isSlight && !fit;
    const pattern = isRounding
      ? patternsOf(sightings, (tag) => tag.bearsOnRounding === true)[1]
      : fit && !wideFit
        ? narrow
        : wide;
    const seen = within(pattern);
    const countRight = (one: Pattern): number =>
      passed.filter((own) => own.some((step) => matches(one, step))).length;
    const right = countRight(pattern);
    const wrong = new Set(seen.map(({ probe }) => probe)).size;

    const [change] = fit?.changes ?? [];
    const changed = change && this.model.with(change);
    const example = yield* this.confirm(seen, ({ probe, fault }, output) =>
      changed
        ? changed.canJudge(probe) &&
          changed
            .traceOf(probe)
            .examine(output)
            .faults.every(({ key }) => key !== fault.key)
        : fault.steps.some((step) => matches(pattern, step)),
    );
    const alike = within({ ...pattern, conditions: [] }).filter(({ fault }) => !fault.isSlight);
    // Slips of rounding can add up, or decide a life, and so be met first as a larger fault.
    const isSlip =
      isRounding || (example?.fault.isSlight === true && pattern.conditions.some((tag) => tag.isOfRounding));
    const sure = isSlip
      ? pattern.conditions.filter((tag) => tag.bearsOnRounding)
      : sureOf(pattern, { wrong, countRight, alike });
    if (example) this.mistakes.push({ pattern, sure, fit, example, wrong, right, isSlight: isSlip });
    else this.unconfirmed++;

    if (example && changed) {
      this.model = changed;
      this.judged = changed.judge(this.setting.probes, this.survey.outputs, this.examined);
      return;
    }
    // A pattern that is mostly right is too weak to answer for a step whose result was never seen, and one without
    // conditions for any step that is not suspected.
    const stepsOf = (fault: Fault): readonly Step[] => {
      if (wrong >= right || isRounding) return fault.causes;
      if (pattern.conditions.length === 0) return fault.blamed;
      return [...fault.steps, ...fault.causes.filter(({ isMasked }) => !isMasked)];
    };
    this.settled.push(
      (fault) =>
        (!isRounding || fault.isSlight === true) && stepsOf(fault).some((step) => matches(pattern, step)),
    );
  }

  /** A fault that shows only in a pack comes of probes that affect each other, or else of the pack's size. */
  private *retry(): Asking<void> {
    const { survey, setting, model } = this;
    this.hasRetried = true;
    this.settled.pop();
    for (const probe of setting.twins) {
      const example = yield* survey.runAlone(probe);
      if (!example || 'fault' in example.reply) continue;
      const { output } = example.reply;
      const fault = model
        .traceOf(probe)
        .examine(output)
        .faults.find(({ blamed }) => blamed[0]?.conditions[0]?.isOfTwins);
      if (!fault || this.settled.some((accountsFor) => accountsFor(fault))) continue;
      const { subject, conditions } = fault.blamed[0]!;
      const confirmed = { probe, fault, script: example.script, output, isPure: model.playsRight(probe) };
      this.mistakes.push({
        pattern: { subject, conditions: conditions.slice(0, 1) },
        sure: conditions.slice(0, 1),
        fit: undefined,
        example: confirmed,
        wrong: 1,
        right: 0,
        isSlight: false,
      });
      // Until that is mended, no pack can be trusted.
      this.unconfirmed = MOST_UNCONFIRMED;
      return;
    }
    yield* survey.replayInSmallPacks();
    this.unconfirmed = 0;
    this.examined.clear();
    this.unrefuted.clear();
    this.judged = model.judge(setting.probes, survey.outputs, this.examined);
  }

  private fit(sightings: readonly Sighting[], unsettled: readonly Sighting[]): Fit | undefined {
    const { problem, keys } = this.setting;
    const { model, judged, survey, unrefuted } = this;
    const isOfText = judged.get(sightings[0]!.probe)!.isOnTrack;
    const free = keys.filter(
      (key) => !(key in model.mistake) && (!isOfText || problem.table.rules.get(key)!.kind === 'choice'),
    );
    return new Fitter(
      problem,
      { model, judged, unsettled, unrefuted, outputs: survey.outputs },
      sightings,
    ).fit(free);
  }

  /** Runs the plainest of these probes alone. `shows` has the last word on what the program then prints. */
  private *confirm(
    sightings: readonly Sighting[],
    shows: (sighting: Sighting, output: string) => boolean,
  ): Asking<Confirmed | undefined> {
    const { model, judged } = this;
    const candidates = sightings.filter((sighting) =>
      shows(sighting, this.survey.outputs.get(sighting.probe)!),
    );
    const isMixed = candidates.some(({ fault }) => !fault.isSlight);
    const clutterOf = ({ probe, fault }: Sighting): number =>
      (model.playsRight(probe) ? 0 : 1000) +
      (isMixed && fault.isSlight ? 500 : 0) +
      20 * (judged.get(probe)!.faults.length + fault.steps.length) +
      this.setting.problem.assignment.workOf(probe.script);
    for (const { probe, fault } of candidates
      .sort((a, b) => clutterOf(a) - clutterOf(b))
      .slice(0, MOST_EXAMPLES_TRIED)) {
      const example = yield* this.survey.runAlone(probe);
      if (!example || 'fault' in example.reply) continue;
      const { output } = example.reply;
      const again = model
        .traceOf(probe)
        .examine(output)
        .faults.find(({ key }) => key === fault.key);
      if (again && shows({ probe, fault: again }, output))
        return { probe, fault: again, script: example.script, output, isPure: model.playsRight(probe) };
    }
    return undefined;
  }
}
