import type { OutputComparison, ProgramReply } from '../../../../core/diagnosis.ts';
import { signFault } from '../../../../core/fault-signature.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import { distinct, given } from '../../../../core/lists.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { RuleChange } from '../candidates.ts';
import { counts } from '../probes/judgement.ts';
import { matches, type Pattern } from '../probes/patterns.ts';
import type { Shape } from '../probes/shapes.ts';
import { splitEvenly } from '../trace/output.ts';
import type { HeroStep, TraceStep } from '../trace/recorder.ts';
import { traceWholeGame, type Deviation, type Trace } from '../trace/trace.ts';
import type { Description } from './wording.ts';

/** How one of a program's mistakes is recognised in a game. */
export interface Signs {
  readonly changes?: readonly RuleChange[];
  /** Steps that the program nearly always gets wrong. A game that has one needs no run to show it. */
  readonly reliable?: readonly Pattern[];
  /** Steps that the program gets wrong only now and then. */
  readonly loose?: readonly Pattern[];
  /** True if the faults are as small as errors of rounding. */
  readonly isSlight?: boolean;
  readonly shape?: Shape;
  /** How the program ends as it crashes, and the event that it has never survived. */
  readonly crash?: { readonly ending: string; readonly event?: string | undefined };
}

/** One mistake of a program: its description, how to recognise it in a game, and the cases found to show it so far. */
export interface Cause extends Signs {
  readonly description: Description;
  readonly cases: Set<string>;
  /** True if the cause is reported only if it has cost a case, as a choice on an open rule is. */
  readonly needsCase?: boolean;
}

/** Heroes whose state is already known to be wrong from `part` on, so that their later faults need no other cause. */
export interface Spoilt {
  readonly heroes: readonly number[];
  readonly part: number;
  /** True if a hero is on the wrong cell, where it can meet any other. */
  readonly isOfCell: boolean;
  /** The subject of the wrong line, if the fault is in the log and not in a result. */
  readonly line: string | undefined;
}

/** What the known causes account for in one output. */
export interface Attribution {
  /** The causes that show in it. */
  readonly shown: readonly Cause[];
  readonly unexplained: readonly Deviation[];
}

/** The same for two runs that give no whole output in the same way. */
export const signEnding = (reply: ProgramReply): string =>
  'fault' in reply ? signFault(reply) : 'cut short';

export const hasStep = (patterns: readonly Pattern[] = [], steps: readonly TraceStep[]): boolean =>
  patterns.some((pattern) => steps.some((step) => matches(pattern, step)));

/** False if an output has just the right lines wherever a mistake would change them. */
function bearsOut(output: string, right: string, mistaken: string): boolean {
  const [printed, rightLines, wrongLines] = [output, right, mistaken].map(
    (text) => new Set(splitEvenly(text)),
  );
  const changed = [...rightLines!, ...wrongLines!].filter(
    (line) => rightLines!.has(line) !== wrongLines!.has(line),
  );
  return changed.length === 0 || changed.some((line) => printed!.has(line) !== rightLines!.has(line));
}

export const hasConditions = ({ conditions }: Pattern): boolean => conditions.length > 0;

/** Lists the steps that lead to a deviation. Any step can displace a line that names no hero, such as a heading. */
const listOwnSteps = (trace: Trace, { heroes }: Deviation): readonly HeroStep[] =>
  heroes.length > 0 ? trace.listStepsLeadingTo(heroes) : trace.steps;

interface Blame {
  readonly deviation: Deviation;
  /** The causes with a step that leads to the deviation. */
  readonly behind: readonly Cause[];
  /** The causes in `behind` whose step is the wrong line itself, or sets a value that the wrong hero still has. */
  readonly near: readonly Cause[];
}

function findBlame(trace: Trace, deviation: Deviation, causes: readonly Cause[]): Blame {
  const { heroes, isSlip } = deviation;
  const line = given(deviation.lineStep);
  if (isSlip) {
    const slips = causes.filter(({ reliable = [], loose = [] }) => hasStep([...reliable, ...loose], line));
    return { deviation, behind: slips, near: slips };
  }
  const own = listOwnSteps(trace, deviation);
  const leading = [...line, ...own, ...trace.listStepsAround(heroes)];
  const behind = causes.filter(({ reliable }) => hasStep(reliable, leading));
  const isNear = ({ reliable }: Cause): boolean =>
    hasStep(reliable, line) ||
    own.some((step) => heroes.includes(step.hero) && hasStep(reliable, [step]) && !trace.isOverwritten(step));
  return { deviation, behind, near: behind.filter(isNear) };
}

/** Whether a deviation can come from a fault that has already been found in the same game. */
function followsFrom(trace: Trace, deviation: Deviation, spoilt: readonly Spoilt[]): boolean {
  const { lineStep, isSlip } = deviation;
  if (lineStep && spoilt.some(({ line }) => line === lineStep.subject.words)) return true;
  const isSpoilt = ({ hero, part }: HeroStep): boolean =>
    spoilt.some((one) => (one.isOfCell || one.heroes.includes(hero)) && part >= one.part);
  return !isSlip && spoilt.length > 0 && listOwnSteps(trace, deviation).some(isSpoilt);
}

/** Tells where a program's known mistakes are at work, without running it. */
export class KnownMistakes {
  /** Plays with all of the program's changes of the rules. */
  readonly model: LeagueReference;
  /** For each changed key, the model with that key right. */
  private readonly mended: ReadonlyMap<string, LeagueReference>;

  constructor(
    right: LeagueReference,
    changes: readonly RuleChange[],
    private readonly comparison: OutputComparison,
  ) {
    const mistake = Object.fromEntries(changes.map(({ key, value }) => [key, value]));
    this.model = right.withMistake(mistake);
    this.mended = new Map(
      Object.keys(mistake).map((key) => [
        key,
        right.withMistake({ ...mistake, [key]: right.findRule(key).right }),
      ]),
    );
  }

  /** Lists those of the mistakes that change how a game goes, or that have a step in it. */
  listAtWork<Some extends Signs>(all: readonly Some[], game: LeagueInput): Some[] {
    const { steps } = traceWholeGame(this.model, game);
    const changing = this.listChanging(all, game);
    return all.filter(
      (signs) =>
        changing.includes(signs) ||
        hasStep([...(signs.reliable ?? []), ...(signs.loose ?? []).filter(hasConditions)], steps),
    );
  }

  /** Lists the mistakes whose changes of the rules alter a game's output. Given the program's output, it must show that. */
  listChanging<Some extends Signs>(all: readonly Some[], game: LeagueInput, output?: string): Some[] {
    const mistaken = this.mended.size > 0 ? unlessRefused(() => this.model.play(game)) : undefined;
    const alters = ({ key }: RuleChange): boolean => {
      const right = unlessRefused(() => this.mended.get(key)!.play(game));
      if (right === undefined || mistaken === undefined || right === mistaken) return false;
      return output === undefined || bearsOut(output, right, mistaken);
    };
    return all.filter(({ changes = [] }) => changes.some(alters));
  }

  /** Follows each thing that is wrong in an output back to the steps that the program is known to get wrong. */
  assignBlame(
    causes: readonly Cause[],
    game: LeagueInput,
    output: string,
    spoilt: readonly Spoilt[] = [],
  ): Attribution {
    const trace = traceWholeGame(this.model, game);
    const blames = trace
      .listDeviations(output)
      .filter(({ lineStep, toFault }) => !lineStep || counts(toFault(), this.comparison))
      .map((deviation) => findBlame(trace, deviation, causes));
    const near = distinct(blames.flatMap((blame) => blame.near));
    const isExplained = ({ deviation, behind }: Blame): boolean =>
      behind.length > 0 || followsFrom(trace, deviation, spoilt);
    return {
      // A step whose value is lost again, or that is another hero's, is blamed only for want of a nearer one.
      shown: near.length > 0 ? near : distinct(blames.flatMap((blame) => blame.behind)),
      unexplained: blames.filter((blame) => !isExplained(blame)).map(({ deviation }) => deviation),
    };
  }
}
