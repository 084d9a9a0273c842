import type { Interaction } from '../../../../core/diagnosis.ts';
import { given } from '../../../../core/lists.ts';
import type { OpenRuleName } from '../../assignment/fairness/detectors.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { hasUnmetRule, listNeededConditions } from '../probes/conditions.ts';
import type { ProbeContext } from '../probes/mistakes.ts';
import type { Pattern } from '../probes/patterns.ts';
import { RightSteps } from '../probes/right-steps.ts';
import { hasTimedOut, type GameRun, type Sighting } from '../probes/runs.ts';
import { LINE_ORDER } from '../trace/log.ts';
import { readEndStates } from '../trace/output.ts';
import { listKindred } from '../trace/record.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import { listHeroes, traceGame, traceWholeGame, type OutputFault } from '../trace/trace.ts';
import { ExampleShrinker, type SameMistake, type ShrunkSighting } from './examples.ts';
import { hasConditions, hasStep, signEnding, type Cause, type KnownMistakes } from './known.ts';
import { Locator } from './locator.ts';
import { findOpenRule } from './open-rules.ts';
import { describeCrashOn, describeOpenChoice, describeShrunk } from './wording.ts';

const MOST_RUNS_OF_A_SHRINK = 80;
/** After so many examples of one subject, a further fault is taken for one of those. */
const MOST_SHRINKS_OF_A_SUBJECT = 3;

const BYSTANDER: Tag = {
  words: 'the game has other heroes, which take no part',
  rule: 'A hero is affected only by the heroes that it fights and the angels that come to its cell.',
};

/** Tells the kind of a fault without its hero: the wrong field of a result, or else what is wrong with a line. */
const classifyFault = ({ key, hero, steps }: OutputFault): string =>
  hero === undefined ? steps[0]!.subject.words : key.split(' ')[0]!;

const toWidestPattern = ({ subject }: Pattern): Pattern => ({ subject, conditions: [] });

interface FaultSighting extends Sighting {
  readonly fault: OutputFault;
}

/** Finds the cause of a game that goes wrong in its last part. If no known cause fits, it shrinks the game into a new one. */
export class Isolator {
  readonly locator: Locator;
  private readonly shrinker: ExampleShrinker;
  /** The wrong step of each cause that was found by shrinking. */
  private readonly wrongSteps = new Map<Cause, TraceStep>();
  /** The mistake by which heroes that never meet affect each other. It can show in any subject, so only one is told. */
  private ofBystander: { readonly cause: Cause; readonly fewestHeroes: number } | undefined;
  private readonly shrinks = new Map<string, number>();
  private readonly openCauses = new Map<OpenRuleName, Cause>();

  /** `rightSteps` are those that the program has got right in the probes. */
  constructor(
    private readonly context: ProbeContext,
    private readonly known: KnownMistakes,
    private readonly causes: Cause[],
    private readonly rightSteps: RightSteps,
  ) {
    this.locator = new Locator(context.runs, known, causes);
    this.shrinker = new ExampleShrinker(context.runs, [context.reference, known.model], (game) =>
      known.listAtWork(causes, game),
    );
  }

  get knowsBystanders(): boolean {
    return this.ofBystander !== undefined;
  }

  *attribute({ run, fault }: Sighting): Interaction<Cause | undefined> {
    const openRule = findOpenRule(this.known.model, run, fault);
    if (openRule) return yield* this.attributeToOpenRule(openRule, { run, fault });
    const earlier = fault && this.findKnownCause({ run, fault });
    const ofShape = this.causes.find(({ shape }) => shape?.isIn(run.script));
    if (earlier ?? ofShape) return earlier ?? ofShape;
    return yield* fault ? this.isolateFault({ run, fault }) : this.isolateCrash(run);
  }

  /** Shrinks a game that is too large to trace, for as long as the program fails on it. */
  *cutDown(whole: GameRun): Interaction<GameRun> {
    const { runs, reference } = this.context;
    const { model } = this.known;
    const failsAlike = ({ game, output, reply }: GameRun): boolean =>
      whole.output === undefined
        ? output === undefined && signEnding(reply) === signEnding(whole.reply)
        : output !== undefined &&
          readEndStates(output, game)!.join() !== readEndStates(model.play(game), game)!.join();
    const { smallest } = yield* new ExampleShrinker(runs, [reference, model], () => []).shrink(
      { run: whole },
      { mayShow: () => true, findIn: (run) => (failsAlike(run) ? { run } : undefined) },
      MOST_RUNS_OF_A_SHRINK,
    );
    return smallest.run;
  }

  /** `event` is what the game is already known to crash on. */
  *isolateCrash(start: GameRun, event?: string): Interaction<Cause | undefined> {
    const { model } = this.known;
    const ending = signEnding(start.reply);
    if (event === undefined && !this.mayShrink(ending))
      return this.causes.find(({ crash }) => crash?.ending === ending);
    const same: SameMistake<Sighting> = {
      mayShow: (game) => event === undefined || traceGame(model, game).allEvents.has(event),
      findIn: (run) => (run.output === undefined && signEnding(run.reply) === ending ? { run } : undefined),
    };
    const foreseen = event === undefined ? undefined : yield* this.shrinker.tryForeseen({ run: start }, same);
    // Each cut that still times out would cost the whole time limit.
    const isSlow = hasTimedOut(start);
    const { run } =
      foreseen ??
      (yield* this.shrinker.shrink({ run: start }, same, isSlow ? 0 : MOST_RUNS_OF_A_SHRINK)).smallest;
    const openRule = findOpenRule(model, run, undefined);
    if (openRule) return yield* this.attributeToOpenRule(openRule, { run });
    const events = traceGame(model, run.game).events.at(-1)!;
    const fatal = event ?? (yield* this.context.survey.findFatalEvent(events));
    return this.add({
      description: describeCrashOn(this.context.reference, run, fatal),
      crash: { ending, event: fatal },
    });
  }

  private findKnownCause({ run, fault }: FaultSighting): Cause | undefined {
    const trace = traceWholeGame(this.known.model, run.game);
    // A mistake that a new level or a death has hidden can show again later, through a strategy or a kill that it led to.
    const heroes = listHeroes(fault);
    const near = [...trace.listStepsLeadingTo(heroes), ...trace.listStepsAround(heroes)].filter(
      (step) => step.part === trace.lastPart || trace.isOverwritten(step),
    );
    const findWith = (steps: readonly TraceStep[]): Cause | undefined =>
      this.causes.find((cause) => {
        const { reliable = [], loose = [] } = cause;
        const isOfBystander =
          cause === this.ofBystander?.cause && run.game.heroes.length >= this.ofBystander.fewestHeroes;
        return hasStep([...reliable, ...(isOfBystander ? loose : loose.filter(hasConditions))], steps);
      });
    return findWith(fault.steps) ?? findWith(near);
  }

  private mayShrink(subject: string): boolean {
    this.shrinks.set(subject, (this.shrinks.get(subject) ?? 0) + 1);
    return this.shrinks.get(subject)! <= MOST_SHRINKS_OF_A_SUBJECT;
  }

  private *isolateFault(start: FaultSighting): Interaction<Cause | undefined> {
    const vague = this.causes.find(({ loose }) => hasStep(loose, start.fault.steps));
    if (!this.mayShrink(start.fault.blamed[0]?.subject.words ?? '') && vague) return vague;

    const shrunk = yield* this.shrinker.shrink(start, this.showsSameKind(start.fault), MOST_RUNS_OF_A_SHRINK);
    const { run, fault } = shrunk.smallest;
    // A cut can move the first fault to an earlier part, where it is of another kind.
    const earlier = yield* this.locator.locate(run);
    if (earlier && earlier.run !== run) return yield* this.attribute(earlier);
    const openRule = findOpenRule(this.known.model, run, fault);
    if (openRule) return yield* this.attributeToOpenRule(openRule, shrunk.smallest);
    const step = fault.steps.find((one) => hasUnmetRule(one, this.rightSteps)) ?? fault.blamed.at(-1);
    return step && (this.findSharingRule(step) ?? this.addFault(step, shrunk));
  }

  /** A cut is worth a run only if its last part still has a step like one of those that may have gone wrong. */
  private showsSameKind(first: OutputFault): SameMistake<FaultSighting> {
    let latest = first;
    return {
      mayShow: (game) =>
        latest.hero === undefined ||
        latest.steps.length === 0 ||
        hasStep(latest.steps.map(toWidestPattern), traceGame(this.known.model, game).lastSteps),
      findIn: (run) => {
        const seen = this.findFault(
          run,
          (fault) => classifyFault(fault) === classifyFault(first) && !this.findKnownCause({ run, fault }),
        );
        latest = seen?.fault ?? latest;
        return seen;
      },
    };
  }

  /**
   * Finds an earlier shrunk cause whose wrong step involves the same rule as this one, or like this one involves none. A
   * shrunk example holds nothing by chance, so the two are taken for one mistake.
   */
  private findSharingRule(step: TraceStep): Cause | undefined {
    const listRules = ({ conditions }: TraceStep): string[] =>
      conditions.flatMap(({ rule, words }) => (rule ? words : []));
    const sharesRule = (other: TraceStep): boolean => {
      const [own, others] = [listRules(step), listRules(other)];
      if (own.length + others.length === 0) return step.subject.words === other.subject.words;
      return listKindred(step.subject).includes(other.subject) && own.some((words) => others.includes(words));
    };
    return [...this.wrongSteps].find(([, other]) => sharesRule(other))?.[0];
  }

  private addFault(step: TraceStep, shrunk: ShrunkSighting<FaultSighting>): Cause {
    const { run, fault } = shrunk.smallest;
    const needsBystander = shrunk.isFinished && this.hasBystander(run.game, fault);
    if (needsBystander && this.ofBystander) return this.ofBystander.cause;
    const conditions = this.nameConditions(step, shrunk, needsBystander);
    // A fault with no condition of its own may come from a known cause that has the same subject.
    const alike = conditions.length === 0 ? this.findWithSubject(fault.causes) : undefined;
    // An effect's damage is rounded like that of its hit, so one error of rounding shows in both.
    if (alike?.isSlight && fault.isSlight) return alike;

    const example = { run, fault, model: this.known.model };
    const notes = { isSmallest: shrunk.isFinished, alike: alike?.description.title };
    const tags = conditions.filter((tag) => tag !== BYSTANDER);
    const cause = this.add({
      description: describeShrunk(
        this.context.reference,
        example,
        { subject: step.subject, conditions },
        notes,
      ),
      loose: listKindred(step.subject).map((subject) => ({ subject, conditions: tags })),
      isSlight: fault.isSlight === true,
      needsCase: conditions.length === 0 && this.causes.some(({ needsCase }) => !needsCase),
    });
    this.wrongSteps.set(cause, step);
    if (needsBystander) this.ofBystander = { cause, fewestHeroes: run.game.heroes.length };
    return cause;
  }

  private findWithSubject(steps: readonly TraceStep[]): Cause | undefined {
    const has = (patterns: readonly Pattern[]): boolean => hasStep(patterns.map(toWidestPattern), steps);
    return this.causes.findLast(({ reliable = [], loose = [] }) => has([...reliable, ...loose]));
  }

  private findFault(run: GameRun, isSought: (fault: OutputFault) => boolean): FaultSighting | undefined {
    const fault = this.locator.findWrong(run)?.fault;
    return fault && isSought(fault) ? { run, fault } : undefined;
  }

  /** Names what the smallest example has, and the smaller games that the program played right lack. */
  private nameConditions(
    step: TraceStep,
    { others }: ShrunkSighting<FaultSighting>,
    needsBystander: boolean,
  ): Tag[] {
    const { model } = this.known;
    const rightAlone = others.flatMap(({ game: other, output }) => {
      const examined = output === undefined ? undefined : traceGame(model, other).examine(output);
      return examined?.isOnTrack ? examined : [];
    });
    if (!needsBystander)
      return listNeededConditions(step, new RightSteps([...rightAlone, ...this.rightSteps.games]));
    // Most probes had bystanders in their pack, so they say nothing of a mistake that needs one.
    const named = listNeededConditions(step, new RightSteps(rightAlone)).filter(({ rule }) => rule);
    return named.length > 0 ? named : [BYSTANDER];
  }

  private hasBystander(game: LeagueInput, fault: OutputFault): boolean {
    if (fault.steps[0] === LINE_ORDER) return false;
    const heroes = listHeroes(fault);
    const leading = traceWholeGame(this.known.model, game).listStepsLeadingTo(heroes);
    const involved = new Set([...heroes, ...leading.flatMap(({ source }) => given(source?.hero))]);
    return involved.size > 0 && involved.size < game.heroes.length;
  }

  private *attributeToOpenRule(rule: OpenRuleName, start: Sighting): Interaction<Cause> {
    const { model } = this.known;
    const earlier = this.openCauses.get(rule);
    if (earlier) return earlier;
    const findIn = (run: GameRun): Sighting | undefined => {
      if (start.fault) return this.findFault(run, (fault) => findOpenRule(model, run, fault) === rule);
      return run.output === undefined && findOpenRule(model, run, undefined) === rule ? { run } : undefined;
    };
    const mayShow = (game: LeagueInput): boolean =>
      model.findAmbiguities(game).some((one) => one.rule === rule);
    const example =
      (yield* this.shrinker.tryForeseen(start, { mayShow, findIn })) ??
      (yield* this.shrinker.shrink(start, { mayShow, findIn }, MOST_RUNS_OF_A_SHRINK / 4)).smallest;
    const cause = this.add({
      description: describeOpenChoice(this.context.reference, model, example, rule),
      needsCase: true,
    });
    this.openCauses.set(rule, cause);
    return cause;
  }

  /** Two examples that shrink to the same words have one cause. */
  private add(found: Omit<Cause, 'cases'>): Cause {
    const same = this.causes.find(
      ({ description, crash }) =>
        description.topic === found.description.topic && crash?.ending === found.crash?.ending,
    );
    if (same) return same;
    this.causes.push({ ...found, cases: new Set() });
    return this.causes.at(-1)!;
  }
}
