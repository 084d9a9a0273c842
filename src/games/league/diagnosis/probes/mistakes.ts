import type { Interaction, OutputComparison } from '../../../../core/diagnosis.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { Candidates } from '../candidates.ts';
import type { ProbeCatalogue, Probe } from '../catalogue/catalogue.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import type { OutputFault } from '../trace/trace.ts';
import { Fitter, type RuleFit } from './fit.ts';
import { asPlayed, Judgement, type ProgramModel, type ProbeFault } from './judgement.ts';
import { findPatterns, listSureConditions, matches, type Pattern } from './patterns.ts';
import type { Survey } from './survey.ts';

const MOST_MISTAKES = 20;
const MOST_UNCONFIRMED = 3;
const MOST_EXAMPLES_TRIED = 2;

/** What every step of probing one program needs. */
export interface ProbeContext {
  readonly reference: LeagueReference;
  readonly catalogue: ProbeCatalogue;
  readonly survey: Survey;
  readonly candidates: Candidates;
  readonly comparison: OutputComparison;
}

/** A fault that the program made again when its probe was run alone. */
export interface ConfirmedFault extends ProbeFault {
  readonly script: LeagueInput;
  readonly output: string;
  /** True if no change of the rules that was found earlier plays a part in the probe. */
  readonly isPure: boolean;
}

/** Faults that have one pattern, before they are put into words. */
export interface Mistake {
  readonly pattern: Pattern;
  /** The pattern's conditions that go with the faults too often for chance. */
  readonly sure: readonly Tag[];
  readonly fit?: RuleFit | undefined;
  readonly example: ConfirmedFault;
  /** How many probes with this pattern the program got wrong, and how many right. */
  readonly wrong: number;
  readonly right: number;
  /** How many probes test the pattern's subject at all. */
  readonly tried: number;
  /** True if the faults are as small as errors of rounding. */
  readonly isSlight: boolean;
}

/** A guess at the mistake behind one fault, which an example has yet to confirm. */
interface Suspicion extends Pick<Mistake, 'pattern' | 'fit' | 'wrong' | 'right'> {
  /** True if the first fault is slight, and no change of the rules accounts for it. */
  readonly isRounding: boolean;
}

const hasPattern = (fault: OutputFault, pattern: Pattern): boolean =>
  fault.steps.some((step) => matches(pattern, step));

const listWithPattern = (faults: readonly ProbeFault[], pattern: Pattern): ProbeFault[] =>
  faults.filter(({ fault }) => hasPattern(fault, pattern));

const dropSlight = (faults: readonly ProbeFault[]): ProbeFault[] =>
  faults.filter(({ fault }) => !fault.isSlight);

/** Picks the fault with the fewest possible causes. Slight faults wait, since a larger mistake may account for them. */
function pickSimplest(faults: readonly ProbeFault[]): ProbeFault {
  const large = dropSlight(faults);
  return (large.length > 0 ? large : faults).reduce((best, next) =>
    next.fault.causes.length < best.fault.causes.length ? next : best,
  );
}

/** Whether a mistake that no change of the rules stands for can have caused a fault. */
function accountsFor({ pattern, wrong, right, isRounding }: Suspicion, fault: OutputFault): boolean {
  const isIn = (steps: readonly TraceStep[]): boolean => steps.some((step) => matches(pattern, step));
  if (isRounding) return fault.isSlight === true && isIn(fault.causes);
  if (wrong >= right) return isIn(fault.causes);
  // The program mostly gets this pattern right, so a step of it anywhere among the causes is too little evidence.
  if (pattern.conditions.length === 0) return isIn(fault.blamed);
  return isIn(fault.steps) || isIn(fault.causes.filter(({ isMasked }) => !isMasked));
}

/** Takes a program's faults one at a time, the simplest first, and sets aside all that each mistake accounts for. */
export class MistakeSearch {
  readonly mistakes: Mistake[] = [];
  /** The outputs, judged under all the changes of the rules that have been found so far. */
  judgement: Judgement;
  /** The suspicions that no change of the rules stands for. The faults that they account for are set aside. */
  private readonly setAside: Suspicion[] = [];
  private readonly unrefuted = new Map<string, number>();
  private unconfirmed = 0;
  private hasRetried = false;

  constructor(
    private readonly context: ProbeContext,
    model: ProgramModel,
  ) {
    this.judgement = new Judgement(model, context.catalogue.probes, context.survey.outputs);
  }

  /** Whether every fault of a fair probe is accounted for. */
  get isComplete(): boolean {
    return this.unconfirmed === 0 && this.listUnexplained().length === 0;
  }

  *findAll(): Interaction<void> {
    while (this.mistakes.length < MOST_MISTAKES && this.unconfirmed < MOST_UNCONFIRMED) {
      const faults = this.listUnexplained();
      if (faults.length === 0) return;
      yield* this.findNext(faults);
      if (this.unconfirmed > 0 && !this.hasRetried) yield* this.retryWithoutLargePacks();
    }
  }

  /** Finds a probe on which the program makes another choice than `sim` on this open rule. */
  *findOtherChoice(openRule: string): Interaction<ConfirmedFault | undefined> {
    return yield* this.confirmPlainest(this.listUnexplained(openRule), () => true);
  }

  private listUnexplained(openRule?: string): ProbeFault[] {
    return this.judgement
      .listFaults(this.context.comparison, openRule)
      .filter(({ fault }) => !this.isSetAside(fault));
  }

  private isSetAside(fault: OutputFault): boolean {
    return this.setAside.some((suspicion) => accountsFor(suspicion, fault));
  }

  /** Finds the mistake behind the simplest fault, and sees to it that its faults are not met again. */
  private *findNext(faults: readonly ProbeFault[]): Interaction<void> {
    const suspicion = this.suspectMistake(faults);
    const change = suspicion.fit?.changes[0];
    const changed = change && this.judgement.model.with(change);
    const example = yield* this.findExample(suspicion.pattern, changed, faults);

    if (example) this.mistakes.push(this.buildMistake(suspicion, example, faults));
    else this.unconfirmed++;

    if (example && changed) this.judgement = this.judgement.under(changed);
    else this.setAside.push(suspicion);
  }

  /** Finds the pattern that the simplest fault shares with others, and any change of the rules that mends those faults. */
  private suspectMistake(faults: readonly ProbeFault[]): Suspicion {
    const seed = pickSimplest(faults);
    const isSlight = seed.fault.isSlight === true;
    const { narrow, wide } = this.findPatternsAround(seed, isSlight ? faults : dropSlight(faults));
    const suspect = (pattern: Pattern, fit?: RuleFit): Suspicion => ({
      pattern,
      fit,
      wrong: new Set(listWithPattern(faults, pattern).map(({ probe }) => probe)).size,
      right: this.judgement.countRight(pattern),
      isRounding: isSlight && !fit,
    });

    const [inWide, inNarrow] = [listWithPattern(faults, wide), listWithPattern(faults, narrow)];
    const wideFit = this.fitRules(inWide, faults);
    if (wideFit) return suspect(wide, wideFit);
    const narrowFit = inNarrow.length < inWide.length ? this.fitRules(inNarrow, faults) : undefined;
    if (narrowFit) return suspect(narrow, narrowFit);
    if (!isSlight) return suspect(wide);
    return suspect(this.findPatternsAround(seed, faults, (tag) => tag.bearsOnRounding === true).wide);
  }

  private findPatternsAround(
    seed: ProbeFault,
    faults: readonly ProbeFault[],
    mayUse: (tag: Tag) => boolean = () => true,
  ): { narrow: Pattern; wide: Pattern } {
    return findPatterns(asPlayed(seed.fault.blamed, seed.probe), {
      wrong: faults.flatMap(({ probe, fault }) => asPlayed(fault.steps, probe)),
      right: this.judgement.listPassedSteps().flat(),
      mayUse,
    });
  }

  private fitRules(targets: readonly ProbeFault[], unexplained: readonly ProbeFault[]): RuleFit | undefined {
    const { model, judged, outputs } = this.judgement;
    const known = { model, judged, outputs, unexplained, unrefuted: this.unrefuted };
    return new Fitter(known, targets).fit(this.context.candidates);
  }

  /** An example must show the pattern. If a change of the rules is suspected, that change must mend the example. */
  private findExample(
    pattern: Pattern,
    changed: ProgramModel | undefined,
    faults: readonly ProbeFault[],
  ): Interaction<ConfirmedFault | undefined> {
    return this.confirmPlainest(listWithPattern(faults, pattern), ({ probe, fault }, output) => {
      if (!changed) return hasPattern(fault, pattern);
      if (!changed.canJudge(probe)) return false;
      const remaining = changed.trace(probe).examine(output).faults;
      return remaining.every(({ key }) => key !== fault.key);
    });
  }

  /** Runs the plainest faulty probes alone, until the program's output for one passes `showsMistake` again. */
  private *confirmPlainest(
    faults: readonly ProbeFault[],
    showsMistake: (fault: ProbeFault, output: string) => boolean,
  ): Interaction<ConfirmedFault | undefined> {
    const { model, judged, outputs } = this.judgement;
    const showing = faults.filter((one) => showsMistake(one, outputs.get(one.probe)!));
    const hasLarge = dropSlight(showing).length > 0;
    // The plainest example shows no other mistake, then has a large fault, then few faults, and then is small.
    const rateClutter = ({ probe, fault }: ProbeFault): number =>
      (model.playsRight(probe) ? 0 : 1000) +
      (hasLarge && fault.isSlight ? 500 : 0) +
      20 * (judged.get(probe)!.faults.length + fault.steps.length) +
      estimateWork(probe.script);
    showing.sort((a, b) => rateClutter(a) - rateClutter(b));
    for (const { probe, fault } of showing.slice(0, MOST_EXAMPLES_TRIED)) {
      const example = yield* this.confirmAlone(probe, ({ key }) => key === fault.key);
      if (example && showsMistake(example, example.output)) return example;
    }
    return undefined;
  }

  /** Runs a probe alone, and looks for a fault in what the program then prints. */
  private *confirmAlone(
    probe: Probe,
    isSought: (fault: OutputFault) => boolean,
  ): Interaction<ConfirmedFault | undefined> {
    const { model } = this.judgement;
    const run = yield* this.context.survey.runAlone(probe);
    if (!run || 'fault' in run.reply) return undefined;
    const { output } = run.reply;
    const fault = model.trace(probe).examine(output).faults.find(isSought);
    return fault && { probe, fault, script: run.script, output, isPure: model.playsRight(probe) };
  }

  private buildMistake(
    suspicion: Suspicion,
    example: ConfirmedFault,
    faults: readonly ProbeFault[],
  ): Mistake {
    const { pattern, fit, wrong, right, isRounding } = suspicion;
    // Errors of rounding can add up, or decide whether a hero lives, and so be met first as a large fault.
    const isSlight =
      isRounding || (example.fault.isSlight === true && pattern.conditions.some((tag) => tag.isOfRounding));
    const sure = isSlight
      ? pattern.conditions.filter((tag) => tag.bearsOnRounding)
      : listSureConditions(pattern, {
          wrong,
          countRight: (other) => this.judgement.countRight(other),
          alike: dropSlight(listWithPattern(faults, { ...pattern, conditions: [] })).map(
            ({ fault }) => fault,
          ),
        });
    const tried = this.judgement.countTesting(pattern.subject);
    return { pattern, sure, fit, example, wrong, right, tried, isSlight };
  }

  /** A fault showed in a pack but not alone. Either the pack's heroes share state by mistake, or the pack was too large. */
  private *retryWithoutLargePacks(): Interaction<void> {
    const { survey, catalogue } = this.context;
    this.hasRetried = true;
    this.setAside.pop();
    const sharedState = yield* this.findSharedState();
    if (sharedState) {
      this.mistakes.push(sharedState);
      // No pack can be trusted until the student has mended this, so the search ends.
      this.unconfirmed = MOST_UNCONFIRMED;
      return;
    }
    yield* survey.replayInSmallPacks();
    this.unconfirmed = 0;
    this.unrefuted.clear();
    this.judgement = new Judgement(this.judgement.model, catalogue.probes, survey.outputs);
  }

  private *findSharedState(): Interaction<Mistake | undefined> {
    const showsSharedState = ({ blamed }: OutputFault): boolean =>
      blamed[0]?.conditions[0]?.showsSharedState === true;
    for (const probe of this.context.catalogue.sharedStateProbes) {
      const example = yield* this.confirmAlone(probe, showsSharedState);
      if (!example || this.isSetAside(example.fault)) continue;
      const { subject, conditions } = example.fault.blamed[0]!;
      const sure = conditions.slice(0, 1);
      return {
        pattern: { subject, conditions: sure },
        sure,
        example,
        wrong: 1,
        right: 0,
        tried: 1,
        isSlight: false,
      };
    }
    return undefined;
  }
}
