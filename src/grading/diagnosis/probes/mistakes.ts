import type { Examination, Fault, Probe, Step } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import { firstDifference, type Comparison } from '../../suite/compare.ts';
import { Fitter, type Fit, type Sighting } from './fit.ts';
import type { Model } from './model.ts';
import { matches, patternsFor, type Pattern } from './patterns.ts';
import type { Asking } from './runs.ts';
import type { Survey } from './survey.ts';

const MOST_MISTAKES = 10;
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
  /** The keys of the rules that play a part. */
  readonly keys: readonly string[];
  readonly compare: Comparison;
}

/** Takes a program's faults one at a time, the simplest first, and sets aside all that each mistake accounts for. */
export class MistakeSearch {
  readonly mistakes: Mistake[] = [];
  private judged: Map<Probe, Examination>;
  /** Those of the mistakes that no change of the rules stands for, and those that were not confirmed. */
  private readonly settled: Pattern[] = [];
  private unconfirmed = 0;

  constructor(
    private readonly setting: Setting,
    private readonly survey: Survey,
    public model: Model,
  ) {
    this.judged = model.judge(setting.probes, survey.outputs);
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
    }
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
    const isSettled = ({ causes }: Fault): boolean =>
      this.settled.some((pattern) => causes.some((step) => matches(pattern, step)));
    return [...this.judged]
      .filter(([probe]) => probe.openRule === openRule)
      .flatMap(([probe, { faults }]) => faults.map((fault) => ({ probe, fault })))
      .filter(({ fault }) => fault.steps.length > 0 && this.counts(fault) && !isSettled(fault));
  }

  private passedSteps(): Step[][] {
    const holds = (step: Step, { group }: Probe): boolean =>
      group === undefined || !step.conditions.some((tag) => tag.isLostInPack);
    return [...this.judged].map(([probe, { passed }]) =>
      probe.openRule ? [] : passed.filter((step) => holds(step, probe)),
    );
  }

  private *findFirst(sightings: readonly Sighting[]): Asking<void> {
    const passed = this.passedSteps();
    const [narrow, wide] = patternsFor(
      sightings[0]!.fault.steps,
      sightings.flatMap(({ fault }) => fault.steps),
      passed.flat(),
    );
    const within = (pattern: Pattern): Sighting[] =>
      sightings.filter(({ fault }) => fault.steps.some((step) => matches(pattern, step)));
    const wideFit = this.fit(within(wide));
    const fit =
      wideFit ?? (within(narrow).length < within(wide).length ? this.fit(within(narrow)) : undefined);
    const pattern = fit && !wideFit ? narrow : wide;
    const seen = within(pattern);

    const [change] = fit?.changes ?? [];
    const changed = change && this.model.with({ [change.key]: change.value });
    const example = yield* this.confirm(seen, ({ probe, fault }, output) =>
      changed
        ? changed.canJudge(probe) &&
          changed
            .traceOf(probe)
            .examine(output)
            .faults.every(({ key }) => key !== fault.key)
        : fault.steps.some((step) => matches(pattern, step)),
    );
    if (example) {
      const right = passed.filter((steps) => steps.some((step) => matches(pattern, step))).length;
      const wrong = new Set(seen.map(({ probe }) => probe)).size;
      this.mistakes.push({
        pattern,
        fit,
        example,
        wrong,
        right,
        isSlight: seen.every(({ fault }) => fault.isSlight),
      });
    } else this.unconfirmed++;

    if (example && changed) {
      this.model = changed;
      this.judged = changed.judge(this.setting.probes, this.survey.outputs);
    } else this.settled.push(pattern);
  }

  private fit(sightings: readonly Sighting[]): Fit | undefined {
    const { problem, keys } = this.setting;
    const { model, judged, survey } = this;
    const isOfText = judged.get(sightings[0]!.probe)!.isOnTrack;
    const free = keys.filter(
      (key) => !(key in model.mistake) && (!isOfText || problem.table.rules.get(key)!.kind === 'choice'),
    );
    return new Fitter(problem, { model, judged, outputs: survey.outputs }, sightings).fit(free);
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
    const clutterOf = ({ probe, fault }: Sighting): number =>
      (model.playsRight(probe) ? 0 : 1000) +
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
