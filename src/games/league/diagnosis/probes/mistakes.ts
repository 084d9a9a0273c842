import type { Interaction, OutputComparison } from '../../../../core/diagnosis.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { Candidates } from '../candidates.ts';
import type { ProbeCatalogue, Probe } from '../catalogue/catalogue.ts';
import { readEndStates } from '../trace/output.ts';
import { listKindred } from '../trace/record.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import type { OutputFault } from '../trace/trace.ts';
import { listSureConditions } from './conditions.ts';
import { findSoleChange, Fitter, type FittedModel, type RuleFit } from './fit.ts';
import { asPlayed, Judgement, type ProbeFault } from './judgement.ts';
import type { ProgramModel } from './model.ts';
import { findPatterns, matches, type Pattern } from './patterns.ts';
import type { Runs, Sighting } from './runs.ts';
import type { Survey } from './survey.ts';

const MOST_MISTAKES = 30;
const MOST_UNCONFIRMED = 8;
const MOST_STRAYS = 2;
const MOST_EXAMPLES_TRIED = 3;

/** What every step of probing one program needs. */
export interface ProbeContext {
  readonly reference: LeagueReference;
  readonly catalogue: ProbeCatalogue;
  readonly runs: Runs;
  readonly survey: Survey;
  readonly candidates: Candidates;
  readonly comparison: OutputComparison;
}

/** A fault that the program made in a game that was run alone. */
export interface ConfirmedFault extends Sighting {
  readonly fault: OutputFault;
  /** What the output was compared with: the right rules, but for the changes that were found earlier. */
  readonly model: LeagueReference;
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
  /** True if the faults are as small as errors of rounding. */
  readonly isSlight: boolean;
}

/** A guess at the mistake behind one fault, which an example has yet to confirm. */
interface Suspicion extends Pick<Mistake, 'pattern' | 'fit' | 'wrong' | 'right'> {
  /** True if the first fault is slight, and no change of the rules accounts for it. */
  readonly isRounding: boolean;
  /** The model with the first change of `fit`. */
  readonly changed: ProgramModel | undefined;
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
  private readonly found: Mistake[] = [];
  /** The mistakes whose number has turned out to come only close. */
  private readonly approximate = new Set<Mistake>();
  /** Probes that go otherwise alone than in their pack. Their faults are set aside, to be shrunk like failed cases. */
  readonly strays: Probe[] = [];
  /** The outputs, judged under all the changes of the rules that have been found so far. */
  judgement: Judgement;
  /** The suspicions that no change of the rules stands for. The faults that they account for are set aside. */
  private readonly setAside: Suspicion[] = [];
  private readonly unrefuted = new Map<string, number>();
  /** The subject of each suspicion that no example confirmed. */
  private readonly unconfirmed: Tag[] = [];

  constructor(
    private readonly context: ProbeContext,
    model: ProgramModel,
  ) {
    this.judgement = new Judgement(
      model,
      context.catalogue.probes,
      context.survey.outputs,
      context.comparison,
    );
  }

  /** If some probes of a subject went otherwise alone than in their pack, its mistakes are given without conditions. */
  get mistakes(): Mistake[] {
    const spoilt = this.unconfirmed.flatMap(listKindred);
    return this.found.map((mistake) => {
      if (this.approximate.has(mistake)) return { ...mistake, fit: undefined };
      const isSpoilt = !mistake.fit && !mistake.isSlight && spoilt.includes(mistake.pattern.subject);
      return isSpoilt ? { ...mistake, sure: [], right: Math.max(1, mistake.right) } : mistake;
    });
  }

  get suspects(): Set<string> {
    const fitted = this.found.flatMap(({ fit }) => fit?.changes.map(({ key }) => key) ?? []);
    return new Set([...Object.keys(this.judgement.model.mistake), ...fitted]);
  }

  *findAll(): Interaction<void> {
    while (this.found.length < MOST_MISTAKES && this.unconfirmed.length < MOST_UNCONFIRMED) {
      const faults = this.listUnexplained();
      if (faults.length === 0) return;
      yield* this.findNext(faults);
    }
  }

  private listUnexplained(): ProbeFault[] {
    return this.judgement.faults.filter(({ fault }) => !this.isSetAside(fault));
  }

  private isSetAside(fault: OutputFault): boolean {
    return this.setAside.some((suspicion) => accountsFor(suspicion, fault));
  }

  /** Finds the mistake behind the simplest fault, and removes all of that mistake's faults from the search. */
  private *findNext(faults: readonly ProbeFault[]): Interaction<void> {
    const suspicion = this.suspectMistake(faults);
    const { changed } = suspicion;
    const showing = this.sortPlainestFirst(listWithPattern(faults, suspicion.pattern));
    const example = yield* this.findExample(showing, suspicion.pattern, changed);

    if (example) this.add(this.buildMistake(suspicion, example, faults));
    else if (this.unconfirmed.push(suspicion.pattern.subject) <= MOST_STRAYS)
      this.strays.push(showing[0]!.probe);

    if (example && changed) this.judgement = this.judgement.under(changed);
    else this.setAside.push(suspicion);
  }

  /**
   * A wrong number can approximate a mistake of logic. The faults that the number leaves then look like a second mistake
   * of the same subject, whose example depends on that number. Such a pair is reported as one mistake, with no number.
   */
  private add(mistake: Mistake): void {
    const { right } = this.judgement.model;
    const { game } = mistake.example.run;
    const isApproximate = ({ fit, pattern }: Mistake): boolean =>
      typeof fit?.changes[0]!.value === 'number' &&
      pattern.subject.words === mistake.pattern.subject.words &&
      right.with(fit.changes[0]).reference.play(game) !== right.reference.play(game);
    const earlier = findSoleChange(mistake.fit) ? undefined : this.found.find(isApproximate);
    if (earlier) this.approximate.add(earlier);
    else this.found.push(mistake);
  }

  /** Finds the pattern that the simplest fault shares with others, and any change of the rules that mends those faults. */
  private suspectMistake(faults: readonly ProbeFault[]): Suspicion {
    const seed = pickSimplest(faults);
    const isSlight = seed.fault.isSlight === true;
    const { narrow, wide } = this.findPatternsAround(seed, isSlight ? faults : dropSlight(faults));
    const suspect = (pattern: Pattern, fitted?: FittedModel): Suspicion => ({
      pattern,
      fit: fitted?.fit,
      changed: fitted?.model,
      wrong: new Set(listWithPattern(faults, pattern).map(({ probe }) => probe)).size,
      right: this.judgement.rightSteps.countGames(pattern),
      isRounding: isSlight && !fitted,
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
      right: this.judgement.rightSteps,
      mayUse,
    });
  }

  private fitRules(
    targets: readonly ProbeFault[],
    unexplained: readonly ProbeFault[],
  ): FittedModel | undefined {
    const { model, judged, outputs } = this.judgement;
    const known = { model, judged, outputs, unexplained, unrefuted: this.unrefuted };
    return new Fitter(known, targets).fit(this.context.candidates);
  }

  /** The plainest example shows no other mistake, then has a large fault, then few faults, and then is small. */
  private sortPlainestFirst(faults: readonly ProbeFault[]): ProbeFault[] {
    const { model, judged } = this.judgement;
    const hasLarge = dropSlight(faults).length > 0;
    const rateClutter = ({ probe, fault }: ProbeFault): number =>
      (model.playsRight(probe) ? 0 : 1000) +
      (hasLarge && fault.isSlight ? 500 : 0) +
      20 * (judged.get(probe)!.faults.length + fault.steps.length) +
      estimateWork(probe.script);
    const clutter = new Map(faults.map((one) => [one, rateClutter(one)]));
    return faults.toSorted((a, b) => clutter.get(a)! - clutter.get(b)!);
  }

  /**
   * Runs the first faulty probes alone, until one ends as it did in its pack and shows the pattern. If a change of the
   * rules is suspected, that change must mend the example.
   */
  private *findExample(
    faults: readonly ProbeFault[],
    pattern: Pattern,
    changed: ProgramModel | undefined,
  ): Interaction<ConfirmedFault | undefined> {
    const { model, outputs } = this.judgement;
    const showsMistake = ({ probe, fault }: ProbeFault, output: string): boolean =>
      changed
        ? changed.canJudge(probe) &&
          changed
            .trace(probe)
            .examine(output)
            .faults.every(({ key }) => key !== fault.key)
        : hasPattern(fault, pattern);
    const showing = faults.filter((one) => showsMistake(one, outputs.get(one.probe)!));
    for (const { probe, fault: packed } of showing.slice(0, MOST_EXAMPLES_TRIED)) {
      const run = yield* this.context.runs.playAlone(probe.script);
      if (run?.output === undefined) continue;
      const [alone, inPack] = [run.output, outputs.get(probe)!].map((text) =>
        readEndStates(text, probe.script),
      );
      const fault = model
        .traceWithWorking(probe)
        .examine(run.output)
        .faults.find(({ key }) => key === packed.key);
      if (fault && alone!.join() === inPack!.join() && showsMistake({ probe, fault }, run.output))
        return { run, fault, model: model.reference };
    }
    return undefined;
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
          faults: dropSlight(listWithPattern(faults, { ...pattern, conditions: [] })).map(
            ({ probe, fault }) => asPlayed(fault.steps, probe),
          ),
          rightSteps: this.judgement.rightSteps,
        });
    return { pattern, sure, fit, example, wrong, right, isSlight };
  }
}
