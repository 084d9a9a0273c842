import type { Catalogue, Fault, Step, Tag } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Comparison } from '../../suite/compare.ts';
import { sureOf } from './conditions.ts';
import { confirm, confirmAlone, type Confirmed } from './examples.ts';
import { Fitter, type Fit } from './fit.ts';
import { asPlayed, Judgement, type Sighting } from './judgement.ts';
import type { Model } from './model.ts';
import { matches, patternsFor, type Pattern } from './patterns.ts';
import type { Asking } from './runs.ts';
import type { Survey } from './survey.ts';

const MOST_MISTAKES = 20;
const MOST_UNCONFIRMED = 3;

export interface Mistake {
  readonly pattern: Pattern;
  /** Those of its conditions that are more than chance. */
  readonly sure: readonly Tag[];
  readonly fit?: Fit | undefined;
  readonly example: Confirmed;
  /** How many probes with this pattern the program got wrong, and how many right. */
  readonly wrong: number;
  readonly right: number;
  /** How many probes try its subject at all. */
  readonly tried: number;
  readonly isSlight: boolean;
}

export interface SearchContext {
  readonly problem: Problem;
  readonly catalogue: Catalogue;
  readonly survey: Survey;
  /** The keys of the rules that play a part. */
  readonly keys: readonly string[];
  readonly compare: Comparison;
}

/** Takes a program's faults one at a time, the simplest first, and sets aside all that each mistake accounts for. */
export class MistakeSearch {
  readonly mistakes: Mistake[] = [];
  /** Under all the changes of the rules that have been found. */
  judgement: Judgement;
  /** Each tells the faults that a pattern accounts for, where no change of the rules stands for it. */
  private readonly settled: ((fault: Fault) => boolean)[] = [];
  private readonly unrefuted = new Map<string, number>();
  private unconfirmed = 0;
  private hasRetried = false;

  constructor(
    private readonly context: SearchContext,
    model: Model,
  ) {
    this.judgement = new Judgement(model, context.catalogue.probes, context.survey.outputs);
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

  /** A probe that leans on an open rule, and on which the program makes another choice. */
  *otherChoiceOn(openRule: string): Asking<Confirmed | undefined> {
    return yield* confirm(this.sightings(openRule), () => true, this.judgement, this.context);
  }

  private sightings(openRule?: string): Sighting[] {
    return this.judgement
      .sightings(this.context.compare, openRule)
      .filter(({ fault }) => !this.isSettled(fault));
  }

  private isSettled(fault: Fault): boolean {
    return this.settled.some((accountsFor) => accountsFor(fault));
  }

  private *findFirst(sightings: readonly Sighting[]): Asking<void> {
    const { judgement, context } = this;
    const passed = judgement.passedSteps();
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
    const changed = change && judgement.model.with(change);
    const shows = ({ probe, fault }: Sighting, output: string): boolean => {
      if (!changed) return fault.steps.some((step) => matches(pattern, step));
      if (!changed.canJudge(probe)) return false;
      const { faults } = changed.traceOf(probe).examine(output);
      return faults.every(({ key }) => key !== fault.key);
    };
    const example = yield* confirm(seen, shows, judgement, context);
    const alike = within({ ...pattern, conditions: [] }).filter(({ fault }) => !fault.isSlight);
    // Slips of rounding can add up, or decide a life, and so be met first as a larger fault.
    const isSlip =
      isRounding || (example?.fault.isSlight === true && pattern.conditions.some((tag) => tag.isOfRounding));
    const sure = isSlip
      ? pattern.conditions.filter((tag) => tag.bearsOnRounding)
      : sureOf(pattern, { wrong, countRight, alike });
    const tried = judgement.countTrying(pattern.subject);
    if (example) this.mistakes.push({ pattern, sure, fit, example, wrong, right, tried, isSlight: isSlip });
    else this.unconfirmed++;

    if (example && changed) {
      this.judgement = judgement.under(changed);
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
    const { survey, catalogue } = this.context;
    const { model } = this.judgement;
    const isOfTwins = ({ blamed }: Fault): boolean => blamed[0]?.conditions[0]?.isOfTwins === true;
    this.hasRetried = true;
    this.settled.pop();
    for (const probe of catalogue.twins) {
      const example = yield* confirmAlone(probe, isOfTwins, model, survey);
      if (!example || this.isSettled(example.fault)) continue;
      const { subject, conditions } = example.fault.blamed[0]!;
      const sure = conditions.slice(0, 1);
      this.mistakes.push({
        pattern: { subject, conditions: sure },
        sure,
        example,
        wrong: 1,
        right: 0,
        tried: 1,
        isSlight: false,
      });
      // Until that is mended, no pack can be trusted.
      this.unconfirmed = MOST_UNCONFIRMED;
      return;
    }
    yield* survey.replayInSmallPacks();
    this.unconfirmed = 0;
    this.unrefuted.clear();
    this.judgement = new Judgement(model, catalogue.probes, survey.outputs);
  }

  private fit(sightings: readonly Sighting[], unsettled: readonly Sighting[]): Fit | undefined {
    const { problem, keys } = this.context;
    const { model, judged, outputs } = this.judgement;
    const isOfText = judged.get(sightings[0]!.probe)!.isOnTrack;
    const free = keys.filter(
      (key) => !(key in model.mistake) && (!isOfText || problem.table.rules.get(key)!.kind === 'choice'),
    );
    const known = { model, judged, outputs, unsettled, unrefuted: this.unrefuted };
    return new Fitter(problem, known, sightings).fit(free);
  }
}
